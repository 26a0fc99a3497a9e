#pragma once

// A caching sub-allocator of device memory: slabs, and a best-fit free list. Thousands of environments come and go, and
// cudaMalloc is slow and may synchronise with the device each time. Several threads may use it at once.

#include <map>
#include <memory>
#include <mutex>

#include "cuda/device.hpp"

namespace pliant::cuda {

class Heap {
 public:
  struct Deleter {
    Heap* heap = nullptr;
    std::size_t bytes = 0;
    void operator()(std::byte* memory) const;
  };
  using Buffer = std::unique_ptr<std::byte, Deleter>;

  explicit Heap(Device& device) : device_(device) {}

  /// Aligned to a cache line. Throws Error if the device is out of memory.
  [[nodiscard]] Buffer allocate(std::size_t bytes);
  /// The device's free bytes, less those that its driver will want for the lanes' stacks.
  [[nodiscard]] std::size_t room_to_grow() const;
  /// Those, plus the bytes that this heap holds unused.
  [[nodiscard]] std::size_t free_memory() const;

 private:
  std::byte* allocate_new(std::size_t bytes);

  Device& device_;
  mutable std::mutex mutex_;
  std::multimap<std::size_t, std::byte*> free_list_;  ///< by size
  std::byte* slab_ = nullptr;
  std::size_t left_in_slab_ = 0;
};

using Buffer = Heap::Buffer;

/// The buffer's real size, which may be more than was asked for.
inline std::size_t capacity(const Buffer& buffer) { return buffer ? buffer.get_deleter().bytes : 0; }

}  // namespace pliant::cuda
