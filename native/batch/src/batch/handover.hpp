#pragma once

#include <exception>
#include <numeric>
#include <utility>
#include <vector>

#include "driver/backend.hpp"

namespace pliant::batch {

/// A call of Backend::advance that one back end may begin and another finish. Its caller sees one call.
class Handover {
 public:
  Handover(std::vector<core::StepJob> step_jobs, const core::Watcher& caller)
      : caller_(caller),
        step_jobs_(std::move(step_jobs)),
        origins_(step_jobs_.size()),
        running_(static_cast<int>(step_jobs_.size())) {
    std::iota(origins_.begin(), origins_.end(), 0);
  }

  // The arguments for the back end whose turn it is.
  [[nodiscard]] const std::vector<core::StepJob>& step_jobs() const { return step_jobs_; }
  [[nodiscard]] core::Watcher watcher() {
    const auto finished = [this](int step_job, const core::Outcome& outcome) {
      --running_;
      relay([&] { caller_.finished(std::exchange(origins_[step_job], ended), outcome); });
    };
    const auto carry_on = [this](std::int64_t steps) {
      steps_ = steps_before_ + steps;
      return relay([&] { return caller_.carry_on(steps_); });
    };
    return {finished, carry_on, caller_.reads_motion, caller_.steps_ahead};
  }

  /// Drops the jobs that have ended.
  void next_turn() {
    std::vector<core::StepJob> rest;
    for (std::size_t i = 0; i < step_jobs_.size(); ++i) {
      if (origins_[i] != ended) rest.push_back(step_jobs_[i]);
    }
    step_jobs_ = std::move(rest);
    std::erase(origins_, ended);
    steps_before_ = steps_;
  }

  [[nodiscard]] int running() const { return running_; }
  /// What the caller's watcher has thrown, which is no fault of a back end's.
  [[nodiscard]] const std::exception_ptr& thrown() const { return thrown_; }

 private:
  static constexpr int ended = -1;

  template <class Call>
  auto relay(const Call& call) -> decltype(call()) {
    try {
      return call();
    } catch (...) {
      thrown_ = std::current_exception();
      throw;
    }
  }

  const core::Watcher& caller_;
  std::vector<core::StepJob> step_jobs_;
  std::vector<int> origins_;  ///< per job, its index in the call
  int running_;
  std::int64_t steps_before_ = 0;
  std::int64_t steps_ = 0;
  std::exception_ptr thrown_;
};

}  // namespace pliant::batch
