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

void Mirror::build(std::size_t bytes, const Arrays& arrays) {
  buffer_ = link_.heap.allocate(total_bytes(bytes, arrays));
  std::byte* free = buffer_.get();
  place(host_, bytes, arrays, free);
}

/// Uploads a block of host memory and, recursively, its Arrays, whose pointers are relocated to the device's copies.
std::byte* Mirror::place(const std::byte* host, std::size_t bytes, const Arrays& arrays, std::byte*& free) {
  std::byte* device = std::exchange(free, free + align_to_line(bytes));
  std::vector<std::byte> patched;
  if (!arrays.empty()) patched.assign(host, host + bytes);
  for (const core::FoundArray& array : arrays) {
    const core::Storage& storage = *array.storage;
    std::byte* items =
        storage.is_borrowed ? share(array) : place(bytes_of(storage.items), array.bytes, array.inner, free);
    if (!storage.is_borrowed) own_arrays_.emplace_back(&storage, items);
    std::memcpy(&patched[bytes_of(&storage.items) - host], &items, sizeof(items));
  }
  link_.staging.send(device, arrays.empty() ? host : patched.data(), bytes);
  return device;
}

std::byte* Mirror::share(const core::FoundArray& array) {
  std::weak_ptr<std::byte>& known = link_.constants[array.storage->items];
  std::shared_ptr<std::byte> copy = known.lock();
  if (!copy) {
    known = copy = link_.heap.allocate(array.bytes);
    link_.staging.send(copy.get(), array.storage->items, array.bytes);
  }
  return constants_.emplace_back(std::move(copy)).get();
}

/// Copies the plain members between the Arrays, and the items of the Arrays that are not shared constants.
void Mirror::transfer(Way way, const std::byte* host, std::byte* device, std::size_t bytes,
                      const Arrays& arrays) const {
  std::size_t done = 0;
  const auto move_up_to = [&](std::size_t end) {
    if (way == Way::upload) link_.staging.send(device + done, host + done, end - done);
    if (way == Way::download) link_.staging.fetch(const_cast<std::byte*>(host) + done, device + done, end - done);
  };
  for (const core::FoundArray& array : arrays) {
    const std::size_t start = bytes_of(array.storage) - host;
    move_up_to(start);
    done = start + sizeof(core::Storage);
    if (array.storage->is_borrowed) continue;
    const auto is_it = [&](const auto& own) { return own.first == array.storage; };
    std::byte* items = std::find_if(own_arrays_.begin(), own_arrays_.end(), is_it)->second;
    transfer(way, bytes_of(array.storage->items), items, array.bytes, array.inner);
  }
  move_up_to(bytes);
}

}  // namespace pliant::cuda
