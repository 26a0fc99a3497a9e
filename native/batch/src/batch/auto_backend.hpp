#pragma once

// BackendKind::automatic. It starts on the CPU and times it. Once enough work lies ahead it tries the GPU on a sample,
// and moves there if that has the CPU's bits and is quicker.

#include <functional>
#include <memory>

#include "batch/cpu_backend.hpp"
#include "batch/handover.hpp"
#include "pliant/batch.hpp"

namespace pliant::batch {

struct AutoPolicy {
  int environments = 128;               ///< running at once; fewer leave a GPU mostly idle
  double seconds = 10;                  ///< of work ahead for the CPU, against which starting CUDA is small
  double sample_share = 0.1;            ///< the most of that work that a sample may add
  double least_gain = 1.25;             ///< in speed, since a sample is only roughly like the whole
  std::int64_t longest_replay = 10000;  ///< steps, if the GPU fails between calls
};

/// What all chunks of a batch have found out.
struct Selection {
  BackendChoice choice;
  AutoPolicy policy;
  std::function<void(const BackendChoice&)> reconsidered;
  bool has_tried_gpu = false;
  double cpu_seconds = 0;
  std::int64_t cpu_steps = 0;
};

class AutoBackend final : public core::Backend {
 public:
  using Open = std::function<std::unique_ptr<core::Backend>()>;

  AutoBackend(const Threads& threads, Open open_gpu, std::shared_ptr<Selection> selection);

  [[nodiscard]] std::string description() const override { return present_->description(); }
  [[nodiscard]] std::size_t free_memory() const override { return present_->free_memory(); }
  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override;
  void fetch_motion(const std::vector<core::Engine*>& engines) override { present_->fetch_motion(engines); }
  void recall(const std::vector<core::Engine*>& engines) override { present_->recall(engines); }
  void forget(const std::vector<core::Engine*>& engines) override { present_->forget(engines); }

 private:
  /// The work that is left.
  struct Outlook {
    int environments = 0;
    double steps = 0;
    double steps_each = 0;  ///< that an environment would take in its stay on the GPU
  };

  [[nodiscard]] bool repays_a_trial(const Outlook& outlook, double seconds, std::int64_t steps) const;
  /// Returns an outlook that repays a trial, or an empty one if the call has ended first.
  Outlook run_on_cpu(Handover& call);
  [[nodiscard]] std::vector<const core::Engine*> sample_of(const Handover& call, const Outlook& outlook) const;
  BackendChoice try_gpu(Handover& call, const Outlook& outlook);

  void move_to(std::unique_ptr<core::Backend> gpu);
  [[nodiscard]] BackendChoice on_cpu(std::string reason, bool is_fallback) const;
  void announce(BackendChoice choice);

  Threads threads_;
  Open open_gpu_;
  std::shared_ptr<Selection> selection_;
  std::unique_ptr<core::Backend> present_;
};

}  // namespace pliant::batch
