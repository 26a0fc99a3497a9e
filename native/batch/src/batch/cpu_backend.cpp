#include "batch/cpu_backend.hpp"

#include <atomic>
#include <mutex>

#include "batch/free_memory.hpp"
#include "batch/throttle.hpp"
#include "pliant/interruption.hpp"

namespace pliant::batch {

std::string CpuBackend::description() const {
  return std::to_string(threads_.count()) + (threads_.count() == 1 ? " thread" : " threads");
}

std::size_t CpuBackend::free_memory() const { return batch::free_memory(); }

void CpuBackend::advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) {
  std::atomic<std::int64_t> steps = 0;
  std::mutex watching;
  Throttle throttle;

  threads_.for_each(static_cast<int>(step_jobs.size()), [&](int step_job) {
    core::Engine& engine = *step_jobs[step_job].engine;
    core::Outcome outcome;
    while (engine.state().counters.steps < step_jobs[step_job].goal) {
      if (throttle.is_due()) {
        const std::lock_guard lock(watching);
        if (!watcher.carry_on(steps)) throw Interrupted();
      }
      outcome = engine.try_step();
      if (!outcome.is_done()) break;
      ++steps;
    }
    const std::lock_guard lock(watching);
    watcher.finished(step_job, outcome);
  });
}

}  // namespace pliant::batch
