#include "team/workers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>

namespace pliant::core {
namespace {

/// Worker i takes only task i, and so finds its part of each array in its own cache. The caller takes whatever is left,
/// so nothing depends on a worker being awake, or on its having survived a fork.
class Workers {
 public:
  void run(int count, void (*call)(const void*, int), const void* task) {
    const std::unique_lock lock(turn_, std::try_to_lock);
    if (!lock) {
      for (int i = 0; i < count; ++i) call(task, i);
      return;
    }
    hire(count);
    call_ = call;
    task_ = task;
    unfinished_ = count;
    unclaimed_ = ~0U >> (32 - count);
    unclaimed_.notify_all();
    for (int i = 0; i < count; ++i) try_task(i);
    for (int spins = 0; unfinished_ > 0; ++spins) {
      if (spins > 10000) std::this_thread::yield();
    }
  }

 private:
  void hire(int count) {
    try {
      for (; threads_ < count; ++threads_) std::thread(&Workers::serve, this, threads_).detach();
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the caller does their tasks
    }
  }

  bool try_task(int index) {
    const std::uint32_t own = 1U << index;
    if ((unclaimed_ & own) == 0 || (unclaimed_.fetch_and(~own) & own) == 0) return false;
    call_(task_, index);
    --unfinished_;
    return true;
  }

  [[noreturn]] void serve(int index) {
    using Clock = std::chrono::steady_clock;
    for (Clock::time_point last = Clock::now();;) {
      const std::uint32_t seen = unclaimed_;
      if (try_task(index)) last = Clock::now();
      const Clock::duration idle = Clock::now() - last;
      if (idle > std::chrono::milliseconds(2)) {
        unclaimed_.wait(seen);
      } else if (idle > std::chrono::microseconds(50)) {
        std::this_thread::yield();
      }
    }
  }

  std::mutex turn_;
  int threads_ = 1;
  void (*call_)(const void*, int) = nullptr;
  const void* task_ = nullptr;
  std::atomic<std::uint32_t> unclaimed_ = 0;
  std::atomic<int> unfinished_ = 0;
};

}  // namespace

int usable_cores() {
  static const int count = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 32);
  return count;
}

void detail::run_tasks(int count, void (*call)(const void*, int), const void* task) {
  static auto* const workers = new Workers;  // never destroyed, as its threads last until the process ends
  workers->run(count, call, task);
}

}  // namespace pliant::core
