#include "server/run.hpp"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "http/message.hpp"
#include "scene/wording.hpp"
#include "server/job_request.hpp"
#include "server/result_codec.hpp"

namespace pliant::server {
namespace {

/// Each design in memory has a copy of its scene's document, so those of a long one are made a few at a time.
BatchOptions with_few_copies(BatchOptions options, const study::Plan& plan) {
  constexpr std::size_t bytes_of_text = 16 << 20;
  std::size_t longest = 1;
  for (const study::Source& source : plan.sources()) longest = std::max(longest, source.scene.to_json().size());
  options.chunk = std::max(static_cast<int>(bytes_of_text / longest), 2 * thread_count(options));
  return options;
}

}  // namespace

int thread_count(const BatchOptions& options) {
  return options.threads > 0 ? options.threads : tbb::info::default_concurrency();
}

JobRun::JobRun(Job job, JobStore& store, const BatchOptions& options, double max_work,
               const std::function<void()>& on_end)
    : job_(std::move(job)), store_(store), detector_(job_.size.elements), thread_([=, this] {
        try {
          const Interruptible until(is_stopped_);
          compute(options, max_work);
        } catch (const Interrupted&) {
          // It has not failed: unless it was cancelled, it runs again after a restart.
        } catch (const StorageError& error) {
          error_ = error.what();
        } catch (const std::exception&) {
          error_ = http::Problem::current().what();
        }
        has_ended_ = true;
        on_end();
      }) {}

JobRun::~JobRun() {
  stop();
  thread_.join();
}

void JobRun::compute(const BatchOptions& options, double max_work) {
  std::vector<std::string> warnings;
  const study::Plan plan = read_job_request(core::read_json(store_.request(job_)), job_.size.designs, warnings);
  metadata_ = pack_metadata(plan);
  const std::vector<int> pending = store_.pending(job_);

  const auto gather = [&](const BatchResult& ended) {
    const int design = pending[ended.index];
    Row row = pack_result(plan, design, study::make_result(plan, design, ended));
    const std::lock_guard lock(gathering_);
    gathered_.push_back(std::move(row));
  };
  const auto carry_on = [&](const BatchProgress& now) {
    const auto steps = static_cast<double>(now.steps);
    // The estimate saw only some designs, and another may run far longer.
    if (steps * job_.size.elements > 2 * max_work) {
      throw Error("its work has passed twice this server's limit of " + core::number_text(max_work) + ".");
    }
    const double left = now.total_steps > 0 ? 1 - steps / static_cast<double>(now.total_steps) : 1;
    progress_ = 1 - left * static_cast<double>(pending.size()) / plan.size();
    steps_ = now.steps;
    return true;
  };
  run_batch(
      static_cast<int>(pending.size()), [&](int i) { return plan.scene_of(pending[i]); },
      {.finished = gather, .carry_on = carry_on}, with_few_copies(options, plan));
}

bool JobRun::is_stalled() { return detector_.is_stalled_at(watch_.seconds(), steps_); }

void JobRun::save() {
  const bool has_failed = has_ended_ && !error_.empty();
  {
    const std::lock_guard lock(gathering_);
    std::move(gathered_.begin(), gathered_.end(), std::back_inserter(unsaved_));
    gathered_.clear();
  }
  if (!unsaved_.empty() && !metadata_.empty()) {
    store_.add_metadata(job_, metadata_);
    std::string().swap(metadata_);
  }
  // A few at a time, so that a disk with a little room takes a little, and other writers get their turn.
  while (!unsaved_.empty()) {
    const auto end = unsaved_.begin() + std::min<std::ptrdiff_t>(std::ssize(unsaved_), 1024);
    store_.add_results(job_, {unsaved_.begin(), end});
    unsaved_.erase(unsaved_.begin(), end);
  }
  if (has_failed) store_.end(job_, "failed", error_);
}

}  // namespace pliant::server
