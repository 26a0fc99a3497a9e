// Measures one batch, and prints the figures as JSON. It is a process of its own so that its peak memory is too.

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "pliant/batch.hpp"

namespace {

using namespace pliant;

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Copies, or if a modulus is given, designs whose moduli span ±10 % about it.
std::vector<Scene> designs_of(const std::string& example, double modulus, int count) {
  std::vector<Scene> scenes(count, Scene::load(PLIANT_SOURCE_DIR "/examples/" + example + ".json"));
  for (int i = 0; modulus > 0 && i < count; ++i)
    scenes[i].set("materials.silicone.E", modulus * (0.9 + 0.2 * (i + 0.5) / count));
  return scenes;
}

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return static_cast<double>(usage.ru_maxrss);
#else
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
#endif
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 8) {
    std::fputs("usage: pliant_bench_batch EXAMPLE MODULUS|0 ENVIRONMENTS cpu|cuda THREADS MOST_STEPS STEPS_A_CALL\n",
               stderr);
    return 2;
  }
  const int count = std::stoi(argv[3]);
  const BatchOptions options{std::string(argv[4]) == "cuda" ? BackendKind::cuda : BackendKind::cpu, std::stoi(argv[5])};
  Batch batch(std::vector<Scene>{});
  const double set_up = seconds_for([&] { batch = Batch(designs_of(argv[1], std::stod(argv[2]), count), options); });

  const int steps = std::min(std::stoi(argv[6]), batch.environment(0).layout().steps);
  const int steps_a_call = std::max(1, std::stoi(argv[7]));
  double seconds = 0;
  double runs = 0;
  for (; steps > 0 && seconds < 0.5; ++runs) {
    if (runs > 0) batch.reset();
    seconds += seconds_for([&] {
      for (int left = steps; left > 0; left -= steps_a_call) batch.step(std::min(left, steps_a_call));
    });
  }
  for (int i = 0; i < count; ++i) {
    if (batch.status(i) != Status::ok) throw Error(batch.result(i).message);
  }
  std::printf(R"({"backend": "%s", "steps": %d, "steps_per_second": %g, "set_up": %g, "peak_bytes": %g})"
              "\n",
              batch.backend().description.c_str(), steps, steps > 0 ? runs * steps * count / seconds : 0, set_up,
              peak_bytes());
  return 0;
} catch (const std::exception& error) {
  std::printf("%s\n", error.what());
  return 1;
}
