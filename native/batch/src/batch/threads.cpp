#include "batch/threads.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>

#include "pliant/error.hpp"

namespace pliant::batch {

struct Threads::Shared {
  std::optional<tbb::global_control> allowance;
  tbb::task_arena arena;
  tbb::enumerable_thread_specific<core::Scratch> scratches;
};

Threads::Threads(int count) : shared_(std::make_shared<Shared>()) {
  const int cores = tbb::info::default_concurrency();
  const int most = std::max(256, cores);
  if (count < 0 || count > most) {
    throw InputError("the number of threads must be from 1 to " + std::to_string(most) +
                     ", or 0 for one on each core, but is " + std::to_string(count) + ".");
  }
  // Left to itself, oneTBB starts no more threads than there are cores.
  if (count > cores) shared_->allowance.emplace(tbb::global_control::max_allowed_parallelism, count);
  shared_->arena.initialize(count == 0 ? cores : count);
}

int Threads::count() const { return shared_->arena.max_concurrency(); }

void Threads::for_each(int end, const std::function<void(int)>& body) const {
  // One queue rather than ranges: the calls are few and long, and their lengths differ.
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int i = next++; i < end && !tbb::is_current_task_group_canceling(); i = next++) body(i);
  };
  shared_->arena.execute([&] {
    tbb::task_group group;
    for (int helper = 1; helper < std::min(count(), end); ++helper) group.run(work);
    group.run_and_wait(work);
  });
}

core::Scratch& Threads::scratch() const { return shared_->scratches.local(); }

}  // namespace pliant::batch
