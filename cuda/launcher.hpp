#pragma once

// Shapes one launch: how many lanes an environment gets, how many blocks run, and their scratch.

#include <vector>

#include "cuda/backend.hpp"
#include "cuda/heap.hpp"

namespace pliant::cuda {

class Launcher {
 public:
  /// The most that any job asks for.
  struct Needs {
    int elements = 0;
    std::size_t scratch_bytes = 0;
  };

  Launcher(Device& device, Heap& heap, const Tuning& tuning) : device_(device), heap_(heap), tuning_(tuning) {}

  /// Works through the jobs in order until the time is up, and fills in how far each got.
  void run(std::vector<Job>& jobs, const Needs& needs);

 private:
  [[nodiscard]] int choose_lanes(int jobs, int elements) const;
  /// Returns for how many of the blocks there is room.
  int reserve_scratch(int blocks, std::size_t bytes_per_block);

  Device& device_;
  Heap& heap_;
  Tuning tuning_;
  Buffer scratch_;
  Buffer queue_;  ///< the next job's number, and from the second line on the jobs
};

}  // namespace pliant::cuda
