#include "cuda/check/engines.hpp"

namespace pliant::cuda {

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

std::vector<core::Engine*> pointers_to(const Engines& engines) {
  std::vector<core::Engine*> pointers;
  for (const auto& engine : engines) pointers.push_back(engine.get());
  return pointers;
}

std::vector<core::StepJob> whole_runs(const Engines& engines) {
  std::vector<core::StepJob> step_jobs;
  for (const auto& engine : engines) step_jobs.push_back({engine.get(), engine->scene().layout.steps});
  return step_jobs;
}

}  // namespace pliant::cuda
