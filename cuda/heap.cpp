#include "cuda/heap.hpp"

#include <algorithm>
#include <string>

#include "pliant/error.hpp"

namespace pliant::cuda {

void Heap::GiveBack::operator()(std::byte* memory) const { heap->spare_.emplace(bytes, memory); }

Buffer Heap::take(std::size_t bytes) {
  bytes = whole_lines(std::max<std::size_t>(bytes, 1));
  const auto best = spare_.lower_bound(bytes);
  if (best == spare_.end() || best->first > 2 * bytes) return {cut(bytes), {this, bytes}};
  Buffer buffer(best->second, {this, best->first});
  spare_.erase(best);
  return buffer;
}

std::byte* Heap::cut(std::size_t bytes) {
  constexpr std::size_t slab_bytes = 16 << 20;
  const auto allocate = [&](std::size_t size) {
    if (std::byte* memory = device_.allocate(size)) return memory;
    throw Error("the GPU is out of memory: it has no room for " + std::to_string((size >> 20) + 1) +
                " MiB more. Use fewer environments at a time, or the CPU.");
  };
  if (bytes > slab_bytes / 8) return allocate(bytes);
  if (bytes > left_in_slab_) {
    slab_ = allocate(slab_bytes);
    left_in_slab_ = slab_bytes;
  }
  left_in_slab_ -= bytes;
  return slab_ + left_in_slab_;
}

std::size_t Heap::free_memory() const {
  std::size_t total = device_.free_memory() + left_in_slab_;
  for (const auto& [bytes, memory] : spare_) total += bytes;
  return total;
}

}  // namespace pliant::cuda
