#include "cuda/heap.hpp"

#include <algorithm>
#include <string>

#include "pliant/error.hpp"

namespace pliant::cuda {

void Heap::Deleter::operator()(std::byte* memory) const {
  const std::lock_guard lock(heap->mutex_);
  heap->free_list_.emplace(bytes, memory);
}

Buffer Heap::allocate(std::size_t bytes) {
  bytes = align_to_line(std::max<std::size_t>(bytes, 1));
  const std::lock_guard lock(mutex_);
  const auto best = free_list_.lower_bound(bytes);
  if (best == free_list_.end() || best->first > 2 * bytes) return {allocate_new(bytes), {this, bytes}};
  Buffer buffer(best->second, {this, best->first});
  free_list_.erase(best);
  return buffer;
}

std::byte* Heap::allocate_new(std::size_t bytes) {
  constexpr std::size_t slab_bytes = 16 << 20;
  const auto from_device = [&](std::size_t size) {
    if (std::byte* memory = size <= room_to_grow() ? device_.allocate(size) : nullptr) return memory;
    throw Error("the GPU is out of memory: it has no room for " + std::to_string((size >> 20) + 1) +
                " MiB more. Use fewer environments at a time, or the CPU.");
  };
  if (bytes > slab_bytes / 8) return from_device(bytes);
  if (bytes > left_in_slab_) {
    slab_ = from_device(slab_bytes);
    left_in_slab_ = slab_bytes;
  }
  left_in_slab_ -= bytes;
  return slab_ + left_in_slab_;
}

std::size_t Heap::room_to_grow() const {
  const std::size_t free = device_.free_memory();
  return free - std::min(free, device_.stack_to_reserve());
}

std::size_t Heap::free_memory() const {
  const std::lock_guard lock(mutex_);
  std::size_t total = room_to_grow() + left_in_slab_;
  for (const auto& [bytes, memory] : free_list_) total += bytes;
  return total;
}

}  // namespace pliant::cuda
