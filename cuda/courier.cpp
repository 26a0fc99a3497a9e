#include "cuda/courier.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace pliant::cuda {
namespace {

constexpr std::size_t most_parcels = 1 << 16;
/// One block copies each parcel, so a large array is split for many to share.
constexpr std::size_t largest_parcel = 1 << 15;

}  // namespace

Courier::Courier(Device& device, Heap& heap, std::size_t load)
    : device_(device),

      depot_(heap.take(load)),
      manifest_(heap.take(most_parcels * sizeof(Parcel))),
      cargo_(load) {}

/// pack(done, size) adds a parcel of the next `size` bytes.
template <class Pack>
void Courier::load(bool is_outbound, std::size_t bytes, const Pack& pack) {
  for (std::size_t done = 0; done < bytes;) {
    if (is_outbound != is_outbound_ || loaded_ == cargo_.size() || parcels_.size() == most_parcels) deliver();
    is_outbound_ = is_outbound;
    const std::size_t size = std::min({bytes - done, cargo_.size() - loaded_, largest_parcel});
    pack(done, size);
    loaded_ += size;
    done += size;
  }
}

void Courier::send(std::byte* to, const void* from, std::size_t bytes) {
  load(true, bytes, [&](std::size_t done, std::size_t size) {
    std::memcpy(&cargo_[loaded_], static_cast<const std::byte*>(from) + done, size);
    parcels_.push_back({to + done, depot_.get() + loaded_, size});
  });
}

void Courier::fetch(void* to, const std::byte* from, std::size_t bytes) {
  load(false, bytes, [&](std::size_t done, std::size_t size) {
    parcels_.push_back({depot_.get() + loaded_, from + done, size});
    recipients_.push_back(static_cast<std::byte*>(to) + done);
  });
}

void Courier::deliver() {
  // Emptied first: after a failure the recipients may be gone.
  const std::vector<Parcel> parcels = std::exchange(parcels_, {});
  const std::vector<std::byte*> recipients = std::exchange(recipients_, {});
  const std::size_t bytes = std::exchange(loaded_, 0);
  if (parcels.empty()) return;

  device_.upload(manifest_.get(), parcels.data(), parcels.size() * sizeof(Parcel));
  if (is_outbound_) device_.upload(depot_.get(), cargo_.data(), bytes);
  device_.copy(reinterpret_cast<const Parcel*>(manifest_.get()), static_cast<int>(parcels.size()));
  if (is_outbound_) return;

  device_.download(cargo_.data(), depot_.get(), bytes);
  for (std::size_t i = 0; i < parcels.size(); ++i) {
    std::memcpy(recipients[i], &cargo_[parcels[i].to - depot_.get()], parcels[i].bytes);
  }
}

}  // namespace pliant::cuda
