#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace pliant::server {

/// Detects a running job that is far slower than its estimated work, as when a step of it does not end. It is a token
/// bucket: time drains the credit, and steps refill it.
class StallDetector {
 public:
  /// `elements` are those of one design.
  explicit StallDetector(double elements) : step_worth_(elements / slowest), credit_(grace + step_worth_) {}

  /// Both arguments count from the job's start.
  bool is_stalled_at(double seconds, std::int64_t steps) {
    const double earned = step_worth_ * static_cast<double>(steps - steps_);
    credit_ = std::clamp(credit_ + earned - (seconds - seconds_), 0.0, grace + step_worth_);
    seconds_ = seconds;
    steps_ = steps;
    return credit_ == 0;
  }

 private:
  static constexpr double slowest = 1e4;  ///< elements × steps in a second; a usual job does a hundred times that
  static constexpr double grace = 2;      ///< s

  double step_worth_;
  double credit_;
  double seconds_ = 0;
  std::int64_t steps_ = 0;
};

struct QueueEntry {
  double work = 0;
  int designs_left = 0;
  bool is_running = false;
  bool is_stalled = false;
};

/// Which jobs of the queue, oldest first, are to start: first come, first served, but small jobs may pass. One starts
/// if the older ones that run leave a thread idle, or if it has under a quarter of the work of each of them. So the
/// oldest always runs, a small job never waits for a large one, and few run at once. No job waits for a stalled one.
inline std::vector<std::size_t> due_to_start(const std::vector<QueueEntry>& queue, int threads) {
  std::vector<std::size_t> due;
  double least_work = std::numeric_limits<double>::infinity();
  int idle = threads;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const QueueEntry& entry = queue[i];
    if (entry.is_stalled) continue;
    if (!entry.is_running && idle == 0 && 4 * entry.work >= least_work) continue;
    if (!entry.is_running) due.push_back(i);
    least_work = std::min(least_work, entry.work);
    idle -= std::min(idle, entry.designs_left);
  }
  return due;
}

}  // namespace pliant::server
