#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

namespace pliant::server {

struct Claim {
  double work = 0;
  int designs_left = 0;
  bool is_running = false;
};

/// Which jobs of the queue, oldest first, are to start. One starts if the older ones that run leave a thread idle, or
/// if it has under a quarter of the work of each of them. So the oldest always runs, a small job never waits for a
/// large one, and few run at once.
inline std::vector<std::size_t> due_to_start(const std::vector<Claim>& queue, int threads) {
  std::vector<std::size_t> due;
  double least_work = std::numeric_limits<double>::infinity();
  int idle = threads;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Claim& claim = queue[i];
    if (!claim.is_running && idle == 0 && 4 * claim.work >= least_work) continue;
    if (!claim.is_running) due.push_back(i);
    least_work = std::min(least_work, claim.work);
    idle -= std::min(idle, claim.designs_left);
  }
  return due;
}

}  // namespace pliant::server
