#include "contenders.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "pliant/simulation.hpp"

namespace pliant::bench {
namespace {

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string script(const char* name) { return shell_word(std::string(PLIANT_SOURCE_DIR "/tests/benchmark/") + name); }

/// What a command prints, or nothing if it fails.
std::string output_of(const std::string& command) {
  std::string output;
  FILE* pipe = popen((command + " 2>/dev/null").c_str(), "r");
  if (pipe == nullptr) return output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) output += static_cast<char>(c);
  return pclose(pipe) == 0 ? output : "";
}

std::optional<double> number_at(const std::string& json, const std::string& key) {
  const size_t at = json.find('"' + key + "\":");
  if (at == std::string::npos) return std::nullopt;
  return std::strtod(json.c_str() + at + key.size() + 3, nullptr);
}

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
  const std::string output = output_of("node " + script("wasm_run.mjs") + " " + shell_word(scene_file) + " 5");
  const std::optional<double> steps = number_at(output, "steps");
  const std::optional<double> seconds = number_at(output, "seconds");
  return steps && seconds ? std::optional(*steps / *seconds) : std::nullopt;
}

std::optional<double> run_fenicsx(const std::string& python) {
  return number_at(output_of(shell_word(python) + " " + script("beam_fenicsx.py")), "steps_per_second");
}

}  // namespace pliant::bench
