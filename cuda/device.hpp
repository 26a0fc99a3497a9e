#pragma once

// The back end's interface to CUDA. The tests implement it with threads, so the code above it runs without a GPU.

#include <cstddef>
#include <memory>
#include <string>

#include "cuda/launch.hpp"
#include "pliant/error.hpp"

namespace pliant::cuda {

/// Calls take effect in the order in which they are made, and throw Error if the device fails. One thread may
/// allocate while another transfers.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::size_t free_memory() const = 0;
  /// How much of that the driver will take at the first launch: a stack for every thread that the device can hold.
  [[nodiscard]] virtual std::size_t stack_to_reserve() const = 0;
  /// How many blocks of that many lanes run at once.
  [[nodiscard]] virtual int resident_blocks(int lanes) const = 0;

  /// Aligned to 256 bytes, and kept until the device is closed. Null if there is not that much.
  virtual std::byte* allocate(std::size_t bytes) = 0;
  virtual void upload(std::byte* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const std::byte* from, std::size_t bytes) = 0;
  /// Copies regions within the device, in any order. The list is on the device too.
  virtual void copy(const CopyRegion* regions, int count) = 0;
  /// Calls run_block on every lane of every block.
  virtual void run(const Launch& launch, int blocks, int lanes) = 0;
};

/// The machine or the build has no GPU at all, as opposed to one that is out of order.
class NoGpu : public InputError {
 public:
  using InputError::InputError;
};

/// The first GPU that CUDA shows. Throws InputError, with the reason, if there is none that can run the kernels.
std::unique_ptr<Device> open_device();

}  // namespace pliant::cuda
