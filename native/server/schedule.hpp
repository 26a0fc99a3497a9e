#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace pliant::server {

/// Tells a running job whose work says nothing of its time, as when a step of it does not end. Time uses up its credit,
/// and steps earn that back.
class Pace {
 public:
  /// `elements` are those of one design.
  explicit Pace(double elements) : step_worth_(elements / slowest), credit_(grace + step_worth_) {}

  /// Both count from its start.
  bool is_lagging_at(double seconds, std::int64_t steps) {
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

struct Claim {
  double work = 0;
  int designs_left = 0;
  bool is_running = false;
  bool is_lagging = false;
};

/// Which jobs of the queue, oldest first, are to start. One starts if the older ones that run leave a thread idle, or
/// if it has under a quarter of the work of each of them. So the oldest always runs, a small job never waits for a
/// large one, and few run at once. No job waits for one that is lagging.
inline std::vector<std::size_t> due_to_start(const std::vector<Claim>& queue, int threads) {
  std::vector<std::size_t> due;
  double least_work = std::numeric_limits<double>::infinity();
  int idle = threads;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Claim& claim = queue[i];
    if (claim.is_lagging) continue;
    if (!claim.is_running && idle == 0 && 4 * claim.work >= least_work) continue;
    if (!claim.is_running) due.push_back(i);
    least_work = std::min(least_work, claim.work);
    idle -= std::min(idle, claim.designs_left);
  }
  return due;
}

}  // namespace pliant::server
