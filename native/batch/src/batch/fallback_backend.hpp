#pragma once

#include <memory>
#include <unordered_map>

#include "batch/cpu_backend.hpp"
#include "batch/journal.hpp"

namespace pliant::batch {

/// A GPU until it fails in any way, and then the CPU, with no result lost or changed.
class FallbackBackend final : public core::Backend {
 public:
  /// `on_failure` is told why, once. A checkpoint is renewed between calls once it is `longest_replay` steps old.
  FallbackBackend(const Threads& threads, std::unique_ptr<core::Backend> gpu, std::int64_t longest_replay,
                  std::function<void(const std::string&)> on_failure);

  [[nodiscard]] std::string description() const override { return gpu_ ? gpu_->description() : cpu_.description(); }
  [[nodiscard]] std::size_t free_memory() const override;
  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override;
  void fetch_motion(const std::vector<core::Engine*>& engines) override;
  void recall(const std::vector<core::Engine*>& engines) override;
  void forget(const std::vector<core::Engine*>& engines) override;

 private:
  /// Does it on the GPU, if that is still there. Returns whether it is afterwards.
  bool attempt(const std::function<void()>& work, const std::exception_ptr& not_its_fault = {});
  void keep_journals(const std::vector<core::StepJob>& step_jobs);
  void drop_journals(const std::vector<core::Engine*>& engines);
  /// Replays those that the GPU took with it. The others wait until they are wanted, which they may never be.
  void recover(const std::vector<core::Engine*>& engines, const std::function<bool()>& carry_on = {});

  Threads threads_;
  CpuBackend cpu_;
  std::unique_ptr<core::Backend> gpu_;
  std::size_t gpu_memory_;  ///< that was free at the start
  std::int64_t longest_replay_;
  std::function<void(const std::string&)> on_failure_;
  /// Of the engines that the GPU has, or had.
  std::unordered_map<const core::Engine*, std::unique_ptr<Journal>> journals_;
};

}  // namespace pliant::batch
