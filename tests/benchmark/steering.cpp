// The native side of steering.py, which has the same loop. Usage: pliant_bench_steering SCENE ENVIRONMENTS STEPS

#include <chrono>
#include <iostream>
#include <string>

#include "pliant/batch.hpp"

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int count = std::stoi(argv[2]);
  const int steps = std::stoi(argv[3]);
  pliant::Batch batch(std::vector(count, pliant::Scene::load(argv[1])), {pliant::BackendKind::cpu});
  pliant::Rows tensions(count, 1);

  const auto start = std::chrono::steady_clock::now();
  for (int step = 1; step <= steps; ++step) {
    const pliant::Rows tips = batch.probe("tip");
    for (int i = 0; i < count; ++i) tensions(i, 0) = step * (0.25 + i / 1024.0) - 100 * tips(i, 1);
    batch.command("cable", "tension", tensions);
    batch.step();
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::cout << seconds.count() << ' ' << batch.result(count - 1).state_hash << '\n';
}
