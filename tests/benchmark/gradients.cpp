#include "gradients.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <string>

#include "contenders.hpp"
#include "pliant/gradient.hpp"

namespace pliant::bench {
namespace {

/// The last part of the first probe.
std::string objective_of(const Layout& layout) {
  return layout.probes[0].name + (layout.probes[0].size == 2 ? ".y" : "");
}

void bench_backward(const std::filesystem::path& file, int rounds) {
  const Scene scene = Scene::load(file);
  Rollout rollout(scene);
  rollout.run();
  const Layout& layout = rollout.simulation().layout();
  double forward = std::numeric_limits<double>::infinity();
  double backward = forward;
  for (int round = 0; round < rounds; ++round) {
    forward = std::min(forward, layout.steps / run_pliant(scene).steps_per_second);
    const auto start = std::chrono::steady_clock::now();
    const Gradient gradient = rollout.gradient(objective_of(layout));
    backward = std::min(backward, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::printf("%-16s %11.1f %12.1f %6.1fx\n", file.stem().c_str(), 1e3 * forward, 1e3 * backward, backward / forward);
  std::fflush(stdout);
}

double megabytes_for(int steps) {
  const std::size_t bytes = peak_memory_of([&] {
    Rollout rollout(Scene::load(PLIANT_SOURCE_DIR "/examples/tendon_beam.json"), /*memory=*/1 << 20);
    for (int step = 0; step < steps; ++step) rollout.step();
    const Gradient gradient = rollout.gradient("mean(tip.y)");
  });
  return static_cast<double>(bytes) / 1e6;
}

}  // namespace

void bench_gradients(const std::vector<std::filesystem::path>& files, int rounds) {
  std::printf("\n%-16s %11s %12s %7s\n", "gradients", "forward, ms", "backward, ms", "ratio");
  for (const std::filesystem::path& file : files) bench_backward(file, rounds);
  std::printf("\npeak heap of a tendon_beam gradient that may keep 1 MiB of positions\n");
  for (const int steps : {200, 2'000, 20'000}) std::printf("%7d steps %7.1f MB\n", steps, megabytes_for(steps));
}

}  // namespace pliant::bench
