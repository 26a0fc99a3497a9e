#include "math/storage.hpp"

#include <new>

namespace pliant::core {
namespace {

constexpr std::align_val_t cache_line{64};

thread_local Census* census_in_progress = nullptr;

}  // namespace

Storage::Storage(int count, std::size_t item_bytes) : size(count) {
  // Where size_t has 32 bits the product could wrap.
  if (count < 0 || static_cast<std::size_t>(count) > (~std::size_t{0} >> 1) / item_bytes) throw std::bad_alloc();
  if (count > 0) items = ::operator new(count* item_bytes, cache_line);
}

Storage::~Storage() {
  if (!is_borrowed) ::operator delete(items, cache_line);
}

Census::Census() : outer_(std::exchange(census_in_progress, this)) {}
Census::~Census() { census_in_progress = outer_; }
Census* Census::current() { return census_in_progress; }
void Census::add(FoundArray found) { found_.push_back(std::move(found)); }

std::size_t own_bytes(const std::vector<FoundArray>& arrays) {
  std::size_t total = 0;
  for (const FoundArray& array : arrays) {
    if (!array.storage->is_borrowed) total += array.bytes + own_bytes(array.inner);
  }
  return total;
}

}  // namespace pliant::core
