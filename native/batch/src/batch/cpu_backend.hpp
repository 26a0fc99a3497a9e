#pragma once

#include "batch/threads.hpp"
#include "driver/backend.hpp"

namespace pliant::batch {

/// A thread takes one environment all the way to its goal, so that it stays in that core's cache.
class CpuBackend : public core::Backend {
 public:
  explicit CpuBackend(Threads threads) : threads_(std::move(threads)) {}

  [[nodiscard]] std::string description() const override;
  [[nodiscard]] std::size_t free_memory() const override;
  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override;
  void fetch_motion(const std::vector<core::Engine*>& /*engines*/) override {}
  void recall(const std::vector<core::Engine*>& /*engines*/) override {}
  void forget(const std::vector<core::Engine*>& /*engines*/) override {}

 private:
  Threads threads_;
};

}  // namespace pliant::batch
