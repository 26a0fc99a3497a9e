#include "batch/threads.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <string>

#include "batch/stopwatch.hpp"
#include "math/interruption.hpp"
#include "pliant/error.hpp"

namespace pliant::batch {

struct Threads::Shared {
  std::optional<tbb::global_control> thread_limit;
  tbb::task_arena arena;
  tbb::enumerable_thread_specific<core::Scratch> scratches;
  std::atomic<double> parallel_seconds = 0;
};

Threads::Threads(int count) : shared_(std::make_shared<Shared>()) {
  const int cores = tbb::info::default_concurrency();
  const int most = std::max(256, cores);
  if (count < 0 || count > most) {
    throw InputError("the number of threads must be from 1 to " + std::to_string(most) +
                     ", or 0 for one on each core, but is " + std::to_string(count) + ".");
  }
  // Left to itself, oneTBB starts no more threads than there are cores.
  if (count > cores) shared_->thread_limit.emplace(tbb::global_control::max_allowed_parallelism, count);
  shared_->arena.initialize(count == 0 ? cores : count);
}

int Threads::count() const { return shared_->arena.max_concurrency(); }

void Threads::for_each(int end, const std::function<void(int)>& body) const {
  // Dynamic scheduling from one counter rather than ranges: the calls are few and long, and their lengths differ.
  std::atomic<int> next = 0;
  std::atomic<bool> is_stopped = false;
  std::once_flag first;
  std::exception_ptr fault;
  const auto work = [&, caller = Interruptible::innermost()] {
    const Interruptible scope(is_stopped, caller);
    try {
      for (int i = next++; i < end; i = next++) {
        core::heed_interruption();
        body(i);
      }
    } catch (const Interrupted&) {
      is_stopped = true;
    } catch (...) {
      std::call_once(first, [&] { fault = std::current_exception(); });
      is_stopped = true;
    }
  };
  const Stopwatch watch;
  shared_->arena.execute([&] {
    tbb::task_group group;
    for (int helper = 1; helper < std::min(count(), end); ++helper) group.run(work);
    group.run_and_wait(work);
  });
  shared_->parallel_seconds += watch.seconds();
  if (fault) std::rethrow_exception(fault);
  if (is_stopped) throw Interrupted();
}

void Threads::for_each_brief(int end, const std::function<void(int)>& body) const {
  constexpr int grain = 128;
  const auto run = [&](int stretch) {
    for (int i = stretch * grain; i < std::min(end, (stretch + 1) * grain); ++i) body(i);
  };
  if (end <= grain) return run(0);
  const core::Uninterruptible to_the_end;
  for_each((end + grain - 1) / grain, run);
}

double Threads::parallel_seconds() const { return shared_->parallel_seconds; }

core::Scratch& Threads::scratch() const { return shared_->scratches.local(); }

}  // namespace pliant::batch
