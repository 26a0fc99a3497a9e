// Counts the heap by standing in for the global operator new.

#include <algorithm>
#include <cstdlib>
#include <new>

#include "contenders.hpp"

namespace {

std::size_t in_use = 0;
std::size_t peak = 0;

/// Each allocation starts with its size, padded to the strictest alignment that the library asks for.
constexpr std::size_t header = 64;

}  // namespace

void* operator new(std::size_t size) {
  void* block = std::aligned_alloc(header, (size / header + 2) * header);
  if (block == nullptr) throw std::bad_alloc();
  *static_cast<std::size_t*>(block) = size;
  in_use += size;
  peak = std::max(peak, in_use);
  return static_cast<char*>(block) + header;
}

void operator delete(void* pointer) noexcept {
  if (pointer == nullptr) return;
  void* block = static_cast<char*>(pointer) - header;
  in_use -= *static_cast<std::size_t*>(block);
  std::free(block);
}

void* operator new(std::size_t size, std::align_val_t /*alignment*/) { return operator new(size); }
void operator delete(void* pointer, std::align_val_t /*alignment*/) noexcept { operator delete(pointer); }
void operator delete(void* pointer, std::size_t /*size*/) noexcept { operator delete(pointer); }

std::size_t pliant::bench::peak_memory_of(const std::function<void()>& work) {
  const std::size_t before = peak = in_use;
  work();
  return peak - before;
}
