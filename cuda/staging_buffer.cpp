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

StagingBuffer::StagingBuffer(Device& device, Heap& heap, std::size_t transfer_bytes)
    : device_(device),

      device_data_(heap.allocate(transfer_bytes)),
      device_regions_(heap.allocate(max_regions * sizeof(CopyRegion))),
      host_data_(transfer_bytes) {}

/// pack(done, size) adds a region for the next `size` bytes.
template <class Pack>
void StagingBuffer::append(bool is_upload, std::size_t bytes, const Pack& pack) {
  for (std::size_t done = 0; done < bytes;) {
    if (is_upload != is_upload_ || used_ == host_data_.size() || regions_.size() == max_regions) flush();
    is_upload_ = is_upload;
    const std::size_t size = std::min({bytes - done, host_data_.size() - used_, max_region_bytes});
    pack(done, size);
    used_ += size;
    done += size;
  }
}

void StagingBuffer::send(std::byte* to, const void* from, std::size_t bytes) {
  append(true, bytes, [&](std::size_t done, std::size_t size) {
    std::memcpy(&host_data_[used_], static_cast<const std::byte*>(from) + done, size);
    regions_.push_back({to + done, device_data_.get() + used_, size});
  });
}

void StagingBuffer::fetch(void* to, const std::byte* from, std::size_t bytes) {
  append(false, bytes, [&](std::size_t done, std::size_t size) {
    regions_.push_back({device_data_.get() + used_, from + done, size});
    destinations_.push_back(static_cast<std::byte*>(to) + done);
  });
}

void StagingBuffer::flush() {
  // Cleared first, because the destinations may be freed after a failure.
  const std::vector<CopyRegion> regions = std::exchange(regions_, {});
  const std::vector<std::byte*> destinations = std::exchange(destinations_, {});
  const std::size_t bytes = std::exchange(used_, 0);
  if (regions.empty()) return;

  device_.upload(device_regions_.get(), regions.data(), regions.size() * sizeof(CopyRegion));
  if (is_upload_) device_.upload(device_data_.get(), host_data_.data(), bytes);
  device_.copy(reinterpret_cast<const CopyRegion*>(device_regions_.get()), static_cast<int>(regions.size()));
  if (is_upload_) return;

  device_.download(host_data_.data(), device_data_.get(), bytes);
  for (std::size_t i = 0; i < regions.size(); ++i) {
    std::memcpy(destinations[i], &host_data_[regions[i].to - device_data_.get()], regions[i].bytes);
  }
}

}  // namespace pliant::cuda
