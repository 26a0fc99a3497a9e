#include "cuda/staging_buffer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pliant::cuda {
namespace {

constexpr std::size_t max_regions = 1 << 16;
/// One block copies each region, so a large array is split over many blocks.
constexpr std::size_t max_region_bytes = 1 << 15;

}  // namespace

Bus::Bus(Device& to, Heap& heap, std::size_t bytes)
    : device(to),
      transfer_bytes(bytes),
      data(heap.allocate(bytes)),
      regions(heap.allocate(max_regions * sizeof(CopyRegion))) {}

/// pack(done, size) adds a region for the next `size` bytes.
template <class Pack>
void StagingBuffer::append(bool is_upload, std::size_t bytes, const Pack& pack) {
  if (!data_) data_.reset(new std::byte[bus_.transfer_bytes]);  // not cleared, as most of it may never be used
  for (std::size_t done = 0; done < bytes;) {
    if (is_upload != is_upload_ || used_ == bus_.transfer_bytes || regions_.size() == max_regions) flush();
    is_upload_ = is_upload;
    const std::size_t size = std::min({bytes - done, bus_.transfer_bytes - used_, max_region_bytes});
    pack(done, size);
    used_ += size;
    done += size;
  }
}

void StagingBuffer::send(std::byte* to, const void* from, std::size_t bytes) {
  append(true, bytes, [&](std::size_t done, std::size_t size) {
    std::memcpy(&data_[used_], static_cast<const std::byte*>(from) + done, size);
    regions_.push_back({to + done, bus_.data.get() + used_, size});
  });
}

void StagingBuffer::fetch(void* to, const std::byte* from, std::size_t bytes) {
  append(false, bytes, [&](std::size_t done, std::size_t size) {
    regions_.push_back({bus_.data.get() + used_, from + done, size});
    destinations_.push_back(static_cast<std::byte*>(to) + done);
  });
}

void StagingBuffer::flush() {
  // Cleared first, because the destinations may be freed after a failure.
  const std::vector<CopyRegion> regions = std::exchange(regions_, {});
  const std::vector<std::byte*> destinations = std::exchange(destinations_, {});
  const std::size_t bytes = std::exchange(used_, 0);
  if (regions.empty()) return;

  std::unique_lock lock(bus_.mutex);
  bus_.device.upload(bus_.regions.get(), regions.data(), regions.size() * sizeof(CopyRegion));
  if (is_upload_) bus_.device.upload(bus_.data.get(), data_.get(), bytes);
  bus_.device.copy(reinterpret_cast<const CopyRegion*>(bus_.regions.get()), static_cast<int>(regions.size()));
  if (is_upload_) return;

  bus_.device.download(data_.get(), bus_.data.get(), bytes);
  lock.unlock();
  for (std::size_t i = 0; i < regions.size(); ++i) {
    std::memcpy(destinations[i], &data_[regions[i].to - bus_.data.get()], regions[i].bytes);
  }
}

}  // namespace pliant::cuda
