#include "server/runner.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>

#include <algorithm>
#include <utility>

#include "server/schedule.hpp"

namespace pliant::server {
namespace {

constexpr std::chrono::milliseconds saving_period{200};

}  // namespace

JobRunner::JobRunner(JobStore& store, const Settings& settings)
    : store_(store), settings_(settings), thread_([this] { run_loop(); }) {}

JobRunner::~JobRunner() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  wake();
  thread_.join();
}

void JobRunner::wake() {
  const std::lock_guard lock(mutex_);
  is_awake_ = true;
  woken_.notify_one();
}

std::optional<double> JobRunner::progress_of(const Job& job) {
  const std::lock_guard lock(mutex_);
  const auto found = runs_.find(job.number);
  return found == runs_.end() ? std::nullopt : std::optional(found->second.progress());
}

std::string JobRunner::trouble() {
  const std::lock_guard lock(mutex_);
  return trouble_;
}

void JobRunner::run_loop() {
  // Oversubscribes: a batch keeps its threads, so a small job beside a large one would otherwise get just one.
  const int threads = std::max(settings_.batch.threads, tbb::info::default_concurrency());
  const tbb::global_control thread_limit(tbb::global_control::max_allowed_parallelism, std::size_t{3} * threads);

  for (bool is_busy = false, is_last = false; !is_last;) {
    {
      std::unique_lock lock(mutex_);
      woken_.wait_for(lock, is_busy ? saving_period : std::chrono::hours(1), [&] { return is_awake_; });
      is_awake_ = false;
      is_last = is_closing_;
    }
    try {
      stop_unwanted();
      save_results();
      is_busy = !is_last && start_due();
      report("");
    } catch (const std::exception& error) {
      report(error.what());
      is_busy = true;
    }
  }
  for (auto& [number, run] : runs_) run.stop();
  runs_.clear();
}

void JobRunner::save_results() {
  for (auto next = runs_.begin(); next != runs_.end();) {
    const auto entry = next++;
    const bool has_ended = entry->second.has_ended();
    entry->second.save();
    if (!has_ended) continue;
    std::unique_lock lock(mutex_);
    const auto ended = runs_.extract(entry);
    lock.unlock();  // before the join, since the run's thread takes the mutex in wake()
  }
}

void JobRunner::stop_unwanted() {
  if (runs_.empty()) return;
  const std::vector<Job> queue = store_.queue();
  for (auto& entry : runs_) {
    const auto is_its_job = [&](const Job& job) { return job.number == entry.first; };
    if (std::none_of(queue.begin(), queue.end(), is_its_job)) entry.second.stop();
  }
}

bool JobRunner::start_due() {
  const std::vector<Job> queue = store_.queue();
  std::vector<QueueEntry> entries;
  entries.reserve(queue.size());
  for (const Job& job : queue) {
    const auto run = runs_.find(job.number);
    const bool is_running = run != runs_.end();
    entries.push_back({job.size.work, job.size.designs - job.done, is_running, is_running && run->second.is_stalled()});
  }
  for (const std::size_t i : due_to_start(entries, thread_count(settings_.batch))) {
    const std::lock_guard lock(mutex_);
    runs_.try_emplace(queue[i].number, queue[i], store_, settings_.batch, settings_.limits.work, [this] { wake(); });
  }
  return !runs_.empty();
}

void JobRunner::report(const std::string& trouble) {
  std::unique_lock lock(mutex_);
  const bool was_ok = std::exchange(trouble_, trouble).empty();
  lock.unlock();
  if (was_ok == trouble.empty()) return;
  if (was_ok) {
    settings_.log("warning", "jobs are held up: " + trouble + ". Is the disk full? They will go on by themselves.");
  } else {
    settings_.log("note", "jobs are going on again.");
  }
}

}  // namespace pliant::server
