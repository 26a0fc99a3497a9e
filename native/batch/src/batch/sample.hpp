#pragma once

// Tries a GPU on copies of some environments, beside the CPU.

#include <functional>
#include <vector>

#include "batch/threads.hpp"
#include "driver/backend.hpp"

namespace pliant::batch {

struct Sample {
  /// The first is not timed, since it bears the cost of the first launch.
  static constexpr int steps = 8;

  bool has_same_bits = false;
  // Seconds for an environment-step, and to take an environment to the GPU.
  double cpu_pace = 0;
  double gpu_pace = 0;
  double admission = 0;
};

/// It gives the GPU up, with an infinite pace, once that is `patience` times slower. Throws Interrupted if `carry_on`
/// returns false, and whatever the GPU throws.
Sample take_sample(const std::vector<const core::Engine*>& engines, const Threads& threads, core::Backend& gpu,
                   double patience, const std::function<bool()>& carry_on);

}  // namespace pliant::batch
