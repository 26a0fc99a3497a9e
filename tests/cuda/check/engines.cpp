#include "cuda/check/engines.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <thread>

namespace pliant::cuda {

void on_all_cores(int count, const std::function<void(int)>& body) {
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int i = next++; i < count; i = next++) body(i);
  };
  std::vector<std::future<void>> workers(std::min<unsigned>(count, std::max(2U, std::thread::hardware_concurrency())));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
}

Engines make_engines(const std::vector<Scene>& scenes) {
  const auto cache = std::make_shared<core::SharedCache>([]() -> core::Scratch& {
    thread_local core::Scratch scratch;
    return scratch;
  });
  Engines engines(scenes.size());
  on_all_cores(static_cast<int>(scenes.size()),
               [&](int i) { engines[i] = std::make_unique<core::Engine>(core::compile(scenes[i]), cache); });
  return engines;
}

std::vector<core::StepJob> whole_runs(const Engines& engines) {
  std::vector<core::StepJob> step_jobs;
  for (const auto& engine : engines) step_jobs.push_back({engine.get(), engine->scene().layout.steps});
  return step_jobs;
}

bool same_bits(const core::Engine& a, const core::Engine& b) {
  const auto same = [](const core::Vectors& p, const core::Vectors& q) {
    return p.size() == q.size() &&
           (p.empty() || std::memcmp(coordinates(p), coordinates(q), p.size() * sizeof(p[0])) == 0);
  };
  const core::State& p = a.state();
  const core::State& q = b.state();
  return same(p.positions, q.positions) && same(p.velocities, q.velocities) && same(p.readings, q.readings) &&
         std::memcmp(&p.counters, &q.counters, sizeof(core::Counters)) == 0;
}

}  // namespace pliant::cuda
