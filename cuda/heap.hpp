#pragma once

// Device memory in small pieces. Thousands of environments come and go, and CUDA's own allocator is slow and may wait
// for the device each time.

#include <map>
#include <memory>

#include "cuda/device.hpp"

namespace pliant::cuda {

class Heap {
 public:
  struct GiveBack {
    Heap* heap = nullptr;
    std::size_t bytes = 0;
    void operator()(std::byte* memory) const;
  };
  using Buffer = std::unique_ptr<std::byte, GiveBack>;

  explicit Heap(Device& device) : device_(device) {}

  /// Starts on a line of the cache. Throws Error if the device has no room.
  [[nodiscard]] Buffer take(std::size_t bytes);
  /// Of the device, and of buffers that were given back.
  [[nodiscard]] std::size_t free_memory() const;

 private:
  std::byte* cut(std::size_t bytes);

  Device& device_;
  std::multimap<std::size_t, std::byte*> spare_;  ///< by size
  std::byte* slab_ = nullptr;
  std::size_t left_in_slab_ = 0;
};

using Buffer = Heap::Buffer;

/// The size that it really has, which may be more than was asked for.
inline std::size_t capacity(const Buffer& buffer) { return buffer ? buffer.get_deleter().bytes : 0; }

}  // namespace pliant::cuda
