#pragma once

// Chooses the launch configuration: the lanes (threads) per environment, the number of blocks, and their scratch.

#include <vector>

#include "cuda/backend.hpp"
#include "cuda/heap.hpp"

namespace pliant::cuda {

class Launcher {
 public:
  struct Needs {
    int points = 0;
    std::size_t scratch_bytes = 0;
    std::size_t report_bytes = 0;
  };
  struct Order {
    const Environment* environment = nullptr;
    std::int64_t goal = 0;
    Needs needs;
  };

  Launcher(Device& device, Heap& heap, const Tuning& tuning) : device_(device), heap_(heap), tuning_(tuning) {}

  /// Works through the orders from the first until the time is up. Returns the reports of those that it took, which
  /// last until the next call.
  std::vector<const std::byte*> run(const std::vector<Order>& orders);
  [[nodiscard]] int choose_lanes(int jobs, int points) const;

 private:
  /// Returns how many of the blocks got scratch memory.
  int reserve_scratch(int blocks, std::size_t bytes_per_block);

  Device& device_;
  Heap& heap_;
  Tuning tuning_;
  Buffer scratch_;
  Buffer queue_;  ///< the next job's index and, from the second cache line on, the jobs and their reports
  std::vector<std::byte> reports_;
};

}  // namespace pliant::cuda
