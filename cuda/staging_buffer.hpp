#pragma once

// Batches many small copies between host and device into a few large transfers. A call of cudaMemcpy costs microseconds
// whatever its size, and a step of a batch moves tens of thousands of arrays.

#include <vector>

#include "cuda/heap.hpp"

namespace pliant::cuda {

class StagingBuffer {
 public:
  /// `transfer_bytes` is the size of the buffer, and so of the largest transfer.
  StagingBuffer(Device& device, Heap& heap, std::size_t transfer_bytes);

  /// Reads `from` at once. Destinations must not overlap between two flushes.
  void send(std::byte* to, const void* from, std::size_t bytes);
  /// Writes `to` by the next flush. It sees everything that was sent before it.
  void fetch(void* to, const std::byte* from, std::size_t bytes);
  void flush();

 private:
  template <class Pack>
  void append(bool is_upload, std::size_t bytes, const Pack& pack);

  Device& device_;
  Buffer device_data_;     ///< the device's copy of host_data_
  Buffer device_regions_;  ///< the device's copy of regions_
  std::vector<std::byte> host_data_;
  std::size_t used_ = 0;
  bool is_upload_ = true;
  std::vector<CopyRegion> regions_;
  std::vector<std::byte*> destinations_;  ///< on the host, per fetched region
};

}  // namespace pliant::cuda
