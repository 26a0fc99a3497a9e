// Gradients and searches, for JavaScript. They are a module of their own, which only a page that optimises downloads.
// optimiser.d.ts gives its types.

#include <emscripten/bind.h>

#include <string>
#include <vector>

#include "guarded.hpp"
#include "search/driver.hpp"

namespace pliant::wasm {
namespace {

/// Steps a Simulation or a Rollout to its end, and returns the objective.
double run_to_end(auto& stepper, const Simulation& simulation, const std::string& expression) {
  Objective objective(simulation, expression);
  for (int steps = simulation.layout().steps; steps > 0; --steps) {
    stepper.step();
    objective.observe(simulation);
  }
  const double value = objective.value(simulation);
  if (!core::is_finite(value)) throw SolveError("the objective is not a finite number for this design.");
  return value;
}

/// Simulates one design at a time, and reports each, so that the page can show its progress.
class PageDriver : public search::Driver {
 public:
  PageDriver(search::Problem problem, val report) : Driver(std::move(problem)), report_(std::move(report)) {}

 private:
  void simulate(std::span<search::Candidate> generation, bool with_gradient) override {
    for (search::Candidate& candidate : generation) {
      search::Trial& trial = candidate.trial;
      try {
        if (candidate.scene) try_out(*candidate.scene, with_gradient, trial);
      } catch (const Error& error) {
        trial.failure = error.what();
      }
      count(candidate);
      const bool is_best = result_.best.evaluation == result_.evaluations - 1;
      report_(object(
          {{"value", core::is_finite(trial.value) ? val(trial.value) : val::undefined()},
           {"design", is_best ? typed_array(candidate.values.data(), candidate.values.size()) : val::undefined()}}));
    }
  }

  void try_out(const Scene& scene, bool with_gradient, search::Trial& trial) const {
    const std::string& objective = problem_.goal.objective;
    if (with_gradient) {
      Rollout rollout(scene);
      trial.value = run_to_end(rollout, rollout.simulation(), objective);
      trial.derivatives = problem_.derivatives_in(rollout.gradient(objective));
    } else {
      Simulation simulation(scene);
      trial.value = run_to_end(simulation, simulation, objective);
    }
  }

  /// The page has no NLopt.
  std::string descend(const search::Vector& start, const search::Evaluation& evaluation) override {
    drive(*search::descent(start, evaluation));
    return "";
  }

  val report_;
};

search::Problem problem_of(const Scene& scene, const val& task) {
  const Goal goal{task["objective"].as<std::string>(), task["maximize"].as<bool>()};
  if (task["method"].as<std::string>() == "fill") {
    const FillDesign design{task["body"].as<std::string>(), task["volume"].as<double>()};
    return search::fill_problem(scene, goal, design, task["evaluations"].as<int>());
  }
  std::vector<Variable> variables;
  for (const val& name : emscripten::vecFromJSArray<val>(task["vary"])) variables.push_back({name.as<std::string>()});
  return search::parameter_problem(scene, goal, variables);
}

val optimise(const std::string& scene, const val& task, const val& report) {
  return guarded([&] {
    const SearchMethod method = task["method"].as<std::string>() == "cmaes" ? SearchMethod::cmaes : SearchMethod::lbfgs;
    PageDriver(problem_of(Scene::parse(scene), task), report).run({method, task["evaluations"].as<int>()});
  });
}

val sensitivities(const std::string& scene, const std::string& objective) {
  return guarded([&] {
    Rollout rollout(Scene::parse(scene));
    rollout.run();
    const Gradient gradient = rollout.gradient(objective);
    val found = val::global("Map").new_();
    for (const auto& [name, derivative] : gradient.parameters) found.call<void>("set", name, derivative);
    for (const auto& [name, reason] : gradient.refused) found.call<void>("set", name, reason);
    return found;
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(optimiser) {
  emscripten::function("optimise", &optimise);
  emscripten::function("sensitivities", &sensitivities);
}

}  // namespace pliant::wasm
