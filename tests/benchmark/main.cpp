// The benchmark. The solvers take turns, on one thread, and each keeps its best round.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <string>
#include <vector>

#include "batches.hpp"
#include "contenders.hpp"
#include "files.hpp"
#include "gradients.hpp"
#include "pliant/simulation.hpp"
#include "programs.hpp"

namespace pliant::bench {
namespace {

constexpr const char* usage = R"(usage: pliant_bench [--rounds N] [--whole] [--lockstep] [NAME...]

  NAME              only these examples, or the tables "scaling", "gradients", "batches", "gpu" and "files"
  --rounds N        how many turns each contender has (default 5)
  --whole           large batches run to the scene's end too
  --lockstep        batches take one step a call, as under a controller
)";

struct Options {
  int rounds = 5;
  BatchMethod batches;
  std::vector<std::string> names;

  [[nodiscard]] bool wants(const std::string& name) const {
    return names.empty() || std::find(names.begin(), names.end(), name) != names.end();
  }
};

void keep_best(Run& best, const Run& run) {
  if (run.steps_per_second > best.steps_per_second) best = run;
}

void keep_best(std::optional<double>& best, const std::optional<double>& speed) { best = std::max(best, speed); }

/// The largest difference between two runs' final positions, m.
double disagreement(const Run& a, const Run& b) {
  double worst = 0;
  for (size_t i = 0; i < a.coordinates.size(); ++i) {
    worst = std::max(worst, std::abs(a.coordinates[i] - b.coordinates[i]));
  }
  return worst;
}

void bench_scene(const std::filesystem::path& file, const Options& options) {
  const Scene scene = Scene::load(file);
  Run own;
  Run baseline;
  std::optional<double> wasm;
  for (int round = 0; round < options.rounds; ++round) {
    keep_best(baseline, run_baseline(scene));
    for (int repeat = 0; repeat < 3; ++repeat) keep_best(own, run_pliant(scene));  // as the other programs do
    keep_best(wasm, run_wasm(file.string()));
  }

  std::printf("%-16s %8d %9.0f %6.1f %9.0f %6.1f %6.1fx %8.0e", file.stem().c_str(), own.elements, own.steps_per_second,
              own.iterations_per_step, baseline.steps_per_second, baseline.iterations_per_step,
              own.steps_per_second / baseline.steps_per_second, disagreement(own, baseline));
  if (wasm) {
    std::printf(" %9.0f %6.2fx %9.1fx\n", *wasm, own.steps_per_second / *wasm, *wasm * Simulation(scene).layout().dt);
  } else {
    std::printf(" not built\n");
  }
  std::fflush(stdout);
}

std::vector<std::filesystem::path> examples_of(const Options& options) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(PLIANT_SOURCE_DIR "/examples")) {
    if (entry.path().extension() == ".json" && options.wants(entry.path().stem().string())) files.push_back(entry);
  }
  std::sort(files.begin(), files.end());
  return files;
}

void bench_examples(const Options& options) {
  const std::vector<std::filesystem::path> files = examples_of(options);
  if (files.empty()) return;
  std::printf("%-16s %8s %16s %16s %7s %8s %17s\n", "", "", "Pliant", "baseline", "", "nodes", "WASM");
  std::printf("%-16s %8s %9s %6s %9s %6s %7s %8s %9s %7s %10s\n", "example", "elements", "steps/s", "iter.", "steps/s",
              "iter.", "gain", "apart, m", "steps/s", "slower", "real time");
  for (const std::filesystem::path& file : files) bench_scene(file, options);
}

/// A soft square, thrown spinning at the ground.
Scene block_of(int pixels) {
  const std::string side = std::to_string(pixels);
  return Scene::parse(
      R"({"pliant": 2, "gravity": [0, -9.81], "dt": "1 ms", "duration": "60 ms", "contact": {"dhat": "20 um"},
    "materials": {"gel": {"E": "0.2 MPa"}}, "colliders": [{"name": "ground", "shape": "ground", "height": 0}],
    "bodies": [{"name": "block", "material": "gel", "velocity": [0, -0.3], "omega": 3,
                "pixels": {"size": ["40 mm", "40 mm"], "center": [0, "22 mm"], "grid": [)" +
      side + ", " + side + "]}}]}");
}

/// The tendon beam with other numbers of pixels.
Scene beam_of(int thickness) {
  Scene scene = Scene::load(PLIANT_SOURCE_DIR "/examples/tendon_beam.json");
  scene.set("bodies[0].pixels.grid[0]", 10.0 * thickness);
  scene.set("bodies[0].pixels.grid[1]", thickness);
  scene.set("actuators[1].eyelets", 10.0 * thickness + 1);
  return scene;
}

void compare_sizes(const char* name, const Scene& small, const Scene& large, const Options& options) {
  Run runs[2];
  for (int round = 0; round < options.rounds; ++round) {
    keep_best(runs[0], run_pliant(small));
    keep_best(runs[1], run_pliant(large));
  }
  const double megabytes[2] = {static_cast<double>(peak_memory_of([&] { run_pliant(small); })) / 1e6,
                               static_cast<double>(peak_memory_of([&] { run_pliant(large); })) / 1e6};
  std::printf("%-16s %7d %7d %5.1fx %8.0f %8.0f %5.1fx %7.1f %7.1f %5.1fx\n", name, runs[0].elements, runs[1].elements,
              static_cast<double>(runs[1].elements) / runs[0].elements, 1e6 / runs[0].steps_per_second,
              1e6 / runs[1].steps_per_second, runs[0].steps_per_second / runs[1].steps_per_second, megabytes[0],
              megabytes[1], megabytes[1] / megabytes[0]);
  std::fflush(stdout);
}

void bench_sizes(const Options& options) {
  if (!options.wants("scaling")) return;
  std::printf("\n%-16s %22s %24s %22s\n", "scaling", "elements", "microseconds a step", "peak heap, MB");
  compare_sizes("tendon beam", beam_of(12), beam_of(38), options);
  compare_sizes("dropped block", block_of(30), block_of(95), options);
}

}  // namespace
}  // namespace pliant::bench

int main(int argc, char** argv) try {
  using namespace pliant::bench;
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    const bool has_value = i + 1 < argc;
    if (word == "--rounds" && has_value && std::atoi(argv[i + 1]) > 0) {
      options.rounds = std::atoi(argv[++i]);
    } else if (word == "--whole") {
      options.batches.whole = true;
    } else if (word == "--lockstep") {
      options.batches.lockstep = true;
    } else if (word == "scaling" || word == "gradients" || word == "batches" || word == "gpu" || word == "files" ||
               std::filesystem::exists(PLIANT_SOURCE_DIR "/examples/" + word + ".json")) {
      options.names.push_back(word);
    } else {
      std::fputs(usage, word == "--help" ? stdout : stderr);
      return word == "--help" ? 0 : 2;
    }
  }
  bench_examples(options);
  bench_sizes(options);
  if (options.wants("gradients")) bench_gradients(examples_of({}), options.rounds);
  if (options.wants("batches")) bench_batches(options.batches);
  if (options.wants("gpu") && !show_program(shell_word(PLIANT_BENCH_GPU))) return 1;
  if (options.wants("files")) bench_files();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
