#pragma once

// The CUDA back end. Environments stay on the device between calls, and only commands and readings cross the bus.

#include <chrono>
#include <memory>

#include "driver/backend.hpp"

namespace pliant::cuda {

class Device;

/// None of these changes a result.
struct Tuning {
  int lanes = 0;  ///< per environment; 0 chooses by the size of the meshes and of the batch
  /// Short enough for progress, cancelling and the display driver's watchdog, yet long against launch overhead.
  std::chrono::nanoseconds launch_time = std::chrono::milliseconds(100);
  std::size_t transfer_bytes = 4 << 20;
};

/// On the GPU. Throws InputError, with the reason, if there is none that can be used.
std::unique_ptr<core::Backend> open(core::ParallelFor parallel_for);

std::unique_ptr<core::Backend> open_on(core::ParallelFor parallel_for, std::unique_ptr<Device> device,
                                       const Tuning& tuning);

}  // namespace pliant::cuda
