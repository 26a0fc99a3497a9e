#pragma once

#include <algorithm>
#include <cstdint>

#include "pliant/batch.hpp"
#include "pliant/interruption.hpp"

namespace pliant::batch {

/// Counts a run's steps and results, and notifies its observer. It is used by one thread at a time.
class Tracker {
 public:
  Tracker(const BatchObserver& observer, int count) : observer_(observer), count_(count) {}

  void start(const BackendChoice& choice) const {
    if (observer_.started) observer_.started(choice);
  }

  /// Adds an environment with this many steps to go.
  void expect(std::int64_t steps) {
    ++known_;
    expected_ += steps;
  }
  /// Removes steps that will not be taken from the total.
  void skip_steps(std::int64_t steps) { skipped_ += steps; }
  void skip_the_rest() { skipped_ = expected_ - progress_.steps; }
  void count_steps(std::int64_t steps) { progress_.steps += steps; }

  /// Calls result() only if the observer wants it.
  template <class Result>
  void finish(const Result& result) {
    ++progress_.finished;
    if (observer_.finished) observer_.finished(result());
  }

  /// `under_way` are the steps that have been taken but not yet counted.
  bool carry_on(std::int64_t under_way = 0) {
    if (cancelled_) return false;
    BatchProgress now = progress_;
    now.steps += under_way;
    now.total_steps = total_steps();
    cancelled_ = (observer_.carry_on && !observer_.carry_on(now)) || Interruptible::is_raised(caller_);
    return !cancelled_;
  }
  /// The work has been interrupted.
  void cancel() {
    carry_on();
    cancelled_ = true;
  }

  /// 0 if no steps were expected.
  [[nodiscard]] std::int64_t steps_left() const { return std::max<std::int64_t>(0, total_steps() - progress_.steps); }
  [[nodiscard]] bool wants_results() const { return static_cast<bool>(observer_.finished); }
  [[nodiscard]] bool is_cancelled() const { return cancelled_; }
  [[nodiscard]] bool is_complete() const { return progress_.finished == count_; }

 private:
  [[nodiscard]] std::int64_t total_steps() const {
    return expected_ - skipped_ + (known_ == 0 ? 0 : expected_ / known_ * (count_ - known_));
  }

  const BatchObserver& observer_;
  const Interruptible* caller_ = Interruptible::innermost();
  int count_;
  int known_ = 0;
  std::int64_t expected_ = 0;
  std::int64_t skipped_ = 0;
  BatchProgress progress_;
  bool cancelled_ = false;
};

}  // namespace pliant::batch
