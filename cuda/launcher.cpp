#include "cuda/launcher.hpp"

#include <algorithm>

namespace pliant::cuda {

/// One warp leaves the fewest lanes idle on the narrow levels of the factorisation. More lanes pay on a large mesh, or
/// where the batch is too small to fill the device.
int Launcher::choose_lanes(int jobs, int elements) const {
  if (tuning_.lanes > 0) return tuning_.lanes;
  int lanes = warp_lanes;
  const auto has_much_work = [&] { return elements > 32 * lanes; };
  const auto has_lanes_to_spare = [&] { return elements >= 2 * lanes && jobs <= device_.resident_blocks(2 * lanes); };
  while (lanes < max_lanes && (has_much_work() || has_lanes_to_spare())) lanes *= 2;
  return lanes;
}

int Launcher::reserve_scratch(int blocks, std::size_t bytes_per_block) {
  const std::size_t wanted = blocks * bytes_per_block;
  if (wanted > capacity(scratch_)) {
    // Contact makes workspaces grow, so this allocates double, but leaves half of the free memory to environments.
    const std::size_t bytes = std::max(bytes_per_block, std::min(2 * wanted, device_.free_memory() / 2));
    if (bytes > capacity(scratch_)) scratch_ = heap_.allocate(bytes);
  }
  return static_cast<int>(std::min<std::size_t>(blocks, capacity(scratch_) / bytes_per_block));
}

void Launcher::run(std::vector<Job>& jobs, const Needs& needs) {
  const int count = static_cast<int>(jobs.size());
  const int lanes = choose_lanes(count, needs.elements);
  const int blocks = reserve_scratch(std::min(count, device_.resident_blocks(lanes)), needs.scratch_bytes);

  const std::size_t bytes = jobs.size() * sizeof(Job);
  if (line_bytes + bytes > capacity(queue_)) queue_ = heap_.allocate(line_bytes + bytes);
  std::byte* device_jobs = queue_.get() + line_bytes;
  device_.upload(queue_.get(), &blocks, sizeof(blocks));
  device_.upload(device_jobs, jobs.data(), bytes);
  device_.run({.jobs = reinterpret_cast<Job*>(device_jobs),
               .job_count = count,
               .next_job = reinterpret_cast<int*>(queue_.get()),
               .scratch = scratch_.get(),
               .scratch_per_block = needs.scratch_bytes,
               .nanoseconds = tuning_.launch_time.count()},
              blocks, lanes);
  device_.download(jobs.data(), device_jobs, bytes);
}

}  // namespace pliant::cuda
