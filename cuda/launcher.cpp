#include "cuda/launcher.hpp"

#include <algorithm>
#include <utility>

namespace pliant::cuda {

/// A lane for every eight points keeps a solve's rounds to a run or two each, and fewer environments then share the
/// cache. More lanes pay where the batch is too small to fill the device.
int Launcher::choose_lanes(int jobs, int points) const {
  if (tuning_.lanes > 0) return tuning_.lanes;
  int lanes = warp_lanes;
  const auto has_much_work = [&] { return points > 8 * lanes; };
  const auto has_lanes_to_spare = [&] { return points >= lanes && jobs <= device_.resident_blocks(2 * lanes); };
  while (lanes < max_lanes && (has_much_work() || has_lanes_to_spare())) lanes *= 2;
  return lanes;
}

int Launcher::reserve_scratch(int blocks, std::size_t bytes_per_block) {
  const std::size_t wanted = blocks * bytes_per_block;
  if (wanted > capacity(scratch_)) {
    // Contact makes workspaces grow, so this allocates double, but leaves half of the free memory to environments.
    const std::size_t bytes = std::max(bytes_per_block, std::min(2 * wanted, heap_.room_to_grow() / 2));
    if (bytes > capacity(scratch_)) scratch_ = heap_.allocate(bytes);
  }
  return static_cast<int>(std::min<std::size_t>(blocks, capacity(scratch_) / bytes_per_block));
}

std::vector<const std::byte*> Launcher::run(const std::vector<Order>& orders) {
  Needs all;
  for (const Order& order : orders) {
    all.points = std::max(all.points, order.needs.points);
    all.scratch_bytes = std::max(all.scratch_bytes, order.needs.scratch_bytes);
    all.report_bytes += order.needs.report_bytes;
  }
  const int count = static_cast<int>(orders.size());
  const std::size_t job_bytes = orders.size() * sizeof(Job);
  if (const std::size_t bytes = line_bytes + job_bytes + all.report_bytes; bytes > capacity(queue_))
    queue_ = heap_.allocate(bytes);
  std::byte* const device_jobs = queue_.get() + line_bytes;
  std::byte* const device_reports = device_jobs + job_bytes;
  const int lanes = choose_lanes(count, all.points);
  const int blocks = reserve_scratch(std::min(count, device_.resident_blocks(lanes)), all.scratch_bytes);

  std::vector<Job> jobs;
  jobs.reserve(count);
  std::byte* report = device_reports;
  for (const Order& order : orders)
    jobs.push_back({order.environment, order.goal, std::exchange(report, report + order.needs.report_bytes)});
  device_.upload(queue_.get(), &blocks, sizeof(blocks));
  device_.upload(device_jobs, jobs.data(), job_bytes);
  device_.run({.jobs = reinterpret_cast<Job*>(device_jobs),
               .job_count = count,
               .next_job = reinterpret_cast<int*>(queue_.get()),
               .scratch = scratch_.get(),
               .scratch_per_block = all.scratch_bytes,
               .nanoseconds = tuning_.launch_time.count()},
              blocks, lanes);

  int taken = 0;
  device_.download(&taken, queue_.get(), sizeof(taken));
  reports_.resize((taken < count ? jobs[taken].report : report) - device_reports);
  device_.download(reports_.data(), device_reports, reports_.size());
  std::vector<const std::byte*> reports(std::min(taken, count));
  for (std::size_t i = 0; i < reports.size(); ++i) reports[i] = &reports_[jobs[i].report - device_reports];
  return reports;
}

}  // namespace pliant::cuda
