#pragma once

// Chooses the launch configuration: the lanes (threads) per environment, the number of blocks, and their scratch.

#include <vector>

#include "cuda/backend.hpp"
#include "cuda/heap.hpp"

namespace pliant::cuda {

class Launcher {
 public:
  /// The maximum over the jobs.
  struct Needs {
    int elements = 0;
    std::size_t scratch_bytes = 0;
  };

  Launcher(Device& device, Heap& heap, const Tuning& tuning) : device_(device), heap_(heap), tuning_(tuning) {}

  /// Works through the jobs in order until the time is up, and fills in how far each got.
  void run(std::vector<Job>& jobs, const Needs& needs);

 private:
  [[nodiscard]] int choose_lanes(int jobs, int elements) const;
  /// Returns how many of the blocks got scratch memory.
  int reserve_scratch(int blocks, std::size_t bytes_per_block);

  Device& device_;
  Heap& heap_;
  Tuning tuning_;
  Buffer scratch_;
  Buffer queue_;  ///< the next job's index and, from the second cache line on, the jobs
};

}  // namespace pliant::cuda
