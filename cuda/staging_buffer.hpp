#pragma once

// Batches many small copies between host and device into a few large transfers. A call of cudaMemcpy costs microseconds
// whatever its size, and a step of a batch moves tens of thousands of arrays.

#include <memory>
#include <mutex>
#include <vector>

#include "cuda/heap.hpp"

namespace pliant::cuda {

/// The device's end of all staging buffers, which take turns at it.
struct Bus {
  /// `bytes` is the size of the largest transfer.
  Bus(Device& to, Heap& heap, std::size_t bytes);

  Device& device;
  std::size_t transfer_bytes;
  Buffer data;
  Buffer regions;
  std::mutex mutex;
};

/// Each thread packs and unpacks one of its own.
class StagingBuffer {
 public:
  explicit StagingBuffer(Bus& bus) : bus_(bus) {}

  /// Reads `from` at once. Destinations must not overlap between two flushes.
  void send(std::byte* to, const void* from, std::size_t bytes);
  /// Writes `to` by the next flush. It sees everything that was sent before it.
  void fetch(void* to, const std::byte* from, std::size_t bytes);
  void flush();

 private:
  template <class Pack>
  void append(bool is_upload, std::size_t bytes, const Pack& pack);

  Bus& bus_;
  std::unique_ptr<std::byte[]> data_;
  std::size_t used_ = 0;
  bool is_upload_ = true;
  std::vector<CopyRegion> regions_;
  std::vector<std::byte*> destinations_;  ///< on the host, per fetched region
};

}  // namespace pliant::cuda
