#include <chrono>

#include "contenders.hpp"
#include "driver/driver.hpp"
#include "eigen_factor.hpp"
#include "model/compile.hpp"
#include "model/midsides.hpp"
#include "pliant/error.hpp"
#include "team/solo.hpp"

namespace pliant::bench {

Run run_baseline(const Scene& scene) {
  using namespace core;
  CompiledScene compiled = compile(scene);
  Model& model = compiled.model;
  model.solver.method = Method::newton;
  const Solo team;
  const Topology topology(model);
  State state(model, topology);
  Workspace work(model, topology);
  EigenFactor factor;
  const Context<Solo> context{team, model, topology, state, work};
  drive_start(context, factor, [&] { serve(context, factor, {Outcome::needs_pattern}); });

  const int steps = compiled.layout.steps;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < steps; ++i) {
    if (!drive_step(context, factor).is_done()) throw SolveError("the baseline did not converge.");
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  Run run{steps / seconds.count(), static_cast<double>(state.counters.iterations) / steps};
  for (const Body& body : model.bodies) {
    const Range nodes = visible_nodes(body);
    const double* all = coordinates(state.positions);
    run.coordinates.insert(run.coordinates.end(), all + 2L * nodes.first, all + 2L * nodes.end());
  }
  return run;
}

}  // namespace pliant::bench
