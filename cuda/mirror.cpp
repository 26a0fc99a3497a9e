#include "cuda/mirror.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pliant::cuda {
namespace {

std::size_t total_bytes(std::size_t bytes, const std::vector<core::FoundArray>& arrays) {
  std::size_t total = align_to_line(bytes);
  for (const core::FoundArray& array : arrays) {
    if (!array.storage->is_borrowed) total += total_bytes(array.bytes, array.inner);
  }
  return total;
}

}  // namespace

void Mirror::build(StagingBuffer& staging, std::size_t bytes, const Arrays& arrays) {
  buffer_ = link_.heap.allocate(total_bytes(bytes, arrays));
  std::byte* free = buffer_.get();
  place(staging, host_, bytes, arrays, free);
}

/// Uploads a block of host memory and, recursively, its Arrays, whose pointers are relocated to the device's copies.
std::byte* Mirror::place(StagingBuffer& staging, const std::byte* host, std::size_t bytes, const Arrays& arrays,
                         std::byte*& free) {
  std::byte* device = std::exchange(free, free + align_to_line(bytes));
  std::vector<std::byte> patched;
  if (!arrays.empty()) patched.assign(host, host + bytes);
  for (const core::FoundArray& array : arrays) {
    const core::Storage& storage = *array.storage;
    std::byte* items = storage.is_borrowed ? share(staging, array)
                                           : place(staging, bytes_of(storage.items), array.bytes, array.inner, free);
    if (!storage.is_borrowed) own_arrays_.emplace_back(&storage, items);
    std::memcpy(&patched[bytes_of(&storage.items) - host], &items, sizeof(items));
  }
  staging.send(device, arrays.empty() ? host : patched.data(), bytes);
  return device;
}

std::byte* Mirror::share(StagingBuffer& staging, const core::FoundArray& array) {
  const auto upload = [&] {
    std::shared_ptr<std::byte> copy = link_.heap.allocate(array.bytes);
    staging.send(copy.get(), array.storage->items, array.bytes);
    return copy;
  };
  return constants_.emplace_back(link_.constants.find_or(array.storage->items, upload)).get();
}

std::byte* Mirror::items_of(const core::Storage* array) const {
  const auto found =
      std::find_if(own_arrays_.begin(), own_arrays_.end(), [&](const auto& own) { return own.first == array; });
  return found == own_arrays_.end() ? nullptr : found->second;
}

void Mirror::leave_to_host(const core::Storage* array) {
  std::erase_if(own_arrays_, [&](const auto& own) { return own.first == array; });
}

/// Copies the plain members between the Arrays, and the items of the Arrays that are the device's to change.
void Mirror::fetch(StagingBuffer& staging, std::byte* host, const std::byte* device, std::size_t bytes,
                   const Arrays& arrays) const {
  std::size_t done = 0;
  const auto fetch_up_to = [&](std::size_t end) { staging.fetch(host + done, device + done, end - done); };
  for (const core::FoundArray& array : arrays) {
    const std::size_t start = bytes_of(array.storage) - host;
    fetch_up_to(start);
    done = start + sizeof(core::Storage);
    if (const std::byte* items = items_of(array.storage))
      fetch(staging, static_cast<std::byte*>(array.storage->items), items, array.bytes, array.inner);
  }
  fetch_up_to(bytes);
}

}  // namespace pliant::cuda
