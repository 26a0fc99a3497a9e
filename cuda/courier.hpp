#pragma once

// Carries many small things between host and device in a few large transfers. A call of cudaMemcpy costs microseconds
// whatever its size, and a step of a batch moves tens of thousands of arrays.

#include <vector>

#include "cuda/heap.hpp"

namespace pliant::cuda {

class Courier {
 public:
  /// `load` is the bytes of one transfer.
  Courier(Device& device, Heap& heap, std::size_t load);

  /// Reads `from` at once. What is sent between two deliveries must not overlap.
  void send(std::byte* to, const void* from, std::size_t bytes);
  /// Writes `to` by the next delivery, with all that was sent before it in place.
  void fetch(void* to, const std::byte* from, std::size_t bytes);
  void deliver();

 private:
  template <class Pack>
  void load(bool is_outbound, std::size_t bytes, const Pack& pack);

  Device& device_;
  Buffer depot_;     ///< the cargo's place on the device
  Buffer manifest_;  ///< the parcels' place there
  std::vector<std::byte> cargo_;
  std::size_t loaded_ = 0;
  bool is_outbound_ = true;
  std::vector<Parcel> parcels_;
  std::vector<std::byte*> recipients_;  ///< per parcel that is fetched
};

}  // namespace pliant::cuda
