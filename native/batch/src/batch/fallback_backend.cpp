#include "batch/fallback_backend.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "batch/handover.hpp"
#include "batch/throttle.hpp"
#include "math/interruption.hpp"

namespace pliant::batch {

FallbackBackend::FallbackBackend(const Threads& threads, std::unique_ptr<core::Backend> gpu,
                                 std::int64_t longest_replay, std::function<void(const std::string&)> on_failure)
    : threads_(threads),
      cpu_(threads),
      gpu_(std::move(gpu)),
      gpu_memory_(gpu_->free_memory()),
      longest_replay_(longest_replay),
      on_failure_(std::move(on_failure)) {}

std::size_t FallbackBackend::free_memory() const {
  // With its checkpoint, an environment takes twice the room on the host.
  return gpu_ ? std::min(gpu_memory_, cpu_.free_memory() / 2) : cpu_.free_memory();
}

void FallbackBackend::advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) {
  Handover call(step_jobs, watcher);
  const core::Watcher relay = call.watcher();
  core::Watcher noting = relay;
  noting.finished = [&](int step_job, const core::Outcome& outcome) {
    if (!outcome.is_done()) journals_.at(step_jobs[step_job].engine)->note_failure();
    relay.finished(step_job, outcome);
  };
  const auto on_gpu = [&] {
    keep_journals(step_jobs);
    gpu_->advance(step_jobs, noting);
  };
  if (attempt(on_gpu, call.thrown())) return;
  if (call.thrown()) std::rethrow_exception(call.thrown());

  call.next_turn();
  std::vector<core::Engine*> engines;
  for (const core::StepJob& step_job : call.step_jobs()) engines.push_back(step_job.engine);
  recover(engines, [&] { return relay.carry_on(0); });
  cpu_.advance(call.step_jobs(), relay);
}

void FallbackBackend::fetch_motion(const std::vector<core::Engine*>& engines) {
  const core::Uninterruptible as_all_reading_is;
  if (!attempt([&] { gpu_->fetch_motion(engines); })) recover(engines);
}

void FallbackBackend::recall(const std::vector<core::Engine*>& engines) {
  const core::Uninterruptible as_all_reading_is;
  if (!attempt([&] { gpu_->recall(engines); })) recover(engines);
  drop_journals(engines);
}

void FallbackBackend::forget(const std::vector<core::Engine*>& engines) {
  drop_journals(engines);
  attempt([&] { gpu_->forget(engines); });
}

bool FallbackBackend::attempt(const std::function<void()>& work, const std::exception_ptr& not_its_fault) {
  if (!gpu_) return false;
  try {
    work();
    return true;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    if (std::current_exception() == not_its_fault) throw;
    gpu_.reset();
    on_failure_(error.what());
    return false;
  }
}

void FallbackBackend::keep_journals(const std::vector<core::StepJob>& step_jobs) {
  std::vector<core::Engine*> due(step_jobs.size());  // for a checkpoint
  threads_.for_each_brief(static_cast<int>(step_jobs.size()), [&](int i) {
    const auto found = journals_.find(step_jobs[i].engine);
    if (found == journals_.end() || found->second->is_longer_than(longest_replay_)) {
      due[i] = step_jobs[i].engine;
    } else {
      found->second->note_commands();
    }
  });
  std::erase(due, nullptr);
  if (due.empty()) return;

  gpu_->recall(due);
  drop_journals(due);
  std::vector<std::unique_ptr<Journal>> made(due.size());
  threads_.for_each(static_cast<int>(due.size()), [&](int i) { made[i] = std::make_unique<Journal>(*due[i]); });
  for (std::size_t i = 0; i < due.size(); ++i) journals_.emplace(due[i], std::move(made[i]));
}

void FallbackBackend::drop_journals(const std::vector<core::Engine*>& engines) {
  std::vector<std::unique_ptr<Journal>> dropped;
  for (const core::Engine* engine : engines) {
    if (auto entry = journals_.extract(engine)) dropped.push_back(std::move(entry.mapped()));
  }
  threads_.for_each_brief(static_cast<int>(dropped.size()), [&](int i) { dropped[i].reset(); });
}

void FallbackBackend::recover(const std::vector<core::Engine*>& engines, const std::function<bool()>& carry_on) {
  std::vector<core::Engine*> lost = engines;
  std::erase_if(lost, [&](const core::Engine* engine) { return !journals_.contains(engine); });
  if (lost.empty()) return;

  std::mutex watching;
  Throttle throttle;
  const auto after_step = [&] {
    if (!carry_on || !throttle.is_due()) return;
    const std::lock_guard lock(watching);
    if (!carry_on()) throw Interrupted();
  };
  threads_.for_each(static_cast<int>(lost.size()), [&](int i) { journals_.at(lost[i])->replay(after_step); });
  drop_journals(lost);
}

}  // namespace pliant::batch
