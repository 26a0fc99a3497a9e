#include "contenders.hpp"

#include <chrono>

#include "pliant/simulation.hpp"
#include "programs.hpp"

namespace pliant::bench {
namespace {

std::string script(const char* name) { return shell_word(std::string(PLIANT_SOURCE_DIR "/tests/benchmark/") + name); }

}  // namespace

Run run_pliant(const Scene& scene) {
  Simulation simulation(scene);
  const auto start = std::chrono::steady_clock::now();
  simulation.run();
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  const Layout& layout = simulation.layout();
  Run run{layout.steps / seconds.count(), static_cast<double>(simulation.statistics().iterations) / layout.steps};
  for (const Layout::Body& body : layout.bodies) {
    const Points positions = simulation.positions(body.name);
    run.elements += static_cast<int>(body.triangles.size());
    run.coordinates.insert(run.coordinates.end(), positions.data(), positions.data() + positions.size());
  }
  return run;
}

std::optional<double> run_wasm(const std::string& scene_file) {
  // The first runs only warm the JavaScript engine's compiler up.
  const Output output = run_program("node " + script("wasm_run.mjs") + " " + shell_word(scene_file) + " 5");
  const std::optional<double> steps = output.number_at("steps");
  const std::optional<double> seconds = output.number_at("seconds");
  return steps && seconds ? std::optional(*steps / *seconds) : std::nullopt;
}

}  // namespace pliant::bench
