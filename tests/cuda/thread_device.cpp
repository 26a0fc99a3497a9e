#include "cuda/thread_device.hpp"

#include <cstring>
#include <iterator>
#include <utility>

#include "cuda/block.hpp"
#include "cuda/thread_lanes.hpp"

namespace pliant::cuda {

std::byte* ThreadDevice::allocate(std::size_t bytes) {
  if (bytes > free_) return nullptr;
  free_ -= bytes;
  std::unique_ptr<Page[]> pages(new Page[bytes / sizeof(Page) + 1]);
  auto* start = reinterpret_cast<std::byte*>(pages.get());
  std::memset(start, 0xFF, bytes);
  const std::lock_guard lock(allocating_);
  allocations_[start] = {std::move(pages), bytes};
  return start;
}

void ThreadDevice::check_inside(const void* start, std::size_t bytes) const {
  const auto* first = static_cast<const std::byte*>(start);
  const std::lock_guard lock(allocating_);
  const auto after = allocations_.upper_bound(first);
  if (after != allocations_.begin()) {
    const auto& [base, allocation] = *std::prev(after);
    if (first + bytes <= base + allocation.bytes) return;
  }
  throw std::logic_error("this is not the device's memory");
}

void ThreadDevice::upload(std::byte* to, const void* from, std::size_t bytes) {
  check_inside(to, bytes);
  std::memcpy(to, from, bytes);
}

void ThreadDevice::download(void* to, const std::byte* from, std::size_t bytes) {
  check_inside(from, bytes);
  std::memcpy(to, from, bytes);
}

void ThreadDevice::copy(const CopyRegion* regions, int count) {
  check_inside(regions, count * sizeof(CopyRegion));
  std::map<const std::byte*, std::size_t> written;
  for (const CopyRegion* region = regions; region != regions + count; ++region) {
    check_inside(region->from, region->bytes);
    ThreadDevice::upload(region->to, region->from, region->bytes);
    written[region->to] += region->bytes;
  }
  // A GPU copies them concurrently, so they must not overlap.
  const std::byte* end = nullptr;
  for (const auto& [start, bytes] : written) {
    if (start < end) throw std::logic_error("regions overlap");
    end = start + bytes;
  }
  if (static_cast<int>(written.size()) < count) throw std::logic_error("regions overlap");
}

void ThreadDevice::run(const Launch& launch, int blocks, int lanes) {
  if (stack_ > free_) throw Error("there is no room for the stack.");
  free_ -= std::exchange(stack_, 0);

  // A pointer to the host's memory would work here, but not on a GPU.
  const auto check_arrays = [&](const auto* object) {
    check_inside(object, sizeof(*object));
    for (const core::FoundArray& array : core::ArrayVisitor::arrays_of(object))
      check_inside(array.storage->items, array.bytes);
  };
  for (const Job* job = launch.jobs; job != launch.jobs + launch.job_count; ++job) {
    check_inside(job->environment, sizeof(Environment));
    check_arrays(job->environment->model);
    check_arrays(job->environment->topology);
    check_arrays(job->environment->state);
    check_arrays(job->environment->factor);
    check_arrays(job->environment->schedule);
    check_inside(job->report, report_bytes(*job->environment->state));
  }

  // Poisons the scratch with NaN or, since a maximum would ignore NaN, with a huge number in turn.
  check_inside(launch.scratch, blocks * launch.scratch_per_block);
  std::memset(launch.scratch, launches_++ % 2 == 0 ? 0xFF : 0x7E, blocks * launch.scratch_per_block);

  std::vector<std::vector<double>> shared(blocks);
  for (std::vector<double>& memory : shared) memory.resize(shared_bytes<ThreadLanes>(lanes) / sizeof(double));
  ThreadLanes::run(blocks, lanes, [&](const ThreadLanes& own) {
    run_block(own, launch, reinterpret_cast<std::byte*>(shared[own.block()].data()));
  });
}

}  // namespace pliant::cuda
