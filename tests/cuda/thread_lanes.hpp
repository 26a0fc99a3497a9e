#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <typeinfo>
#include <vector>

namespace pliant::cuda {

/// One thread's view of its block: what cuda/team.hpp and cuda/block.hpp ask of the hardware.
class ThreadLanes {
 public:
  /// Calls work(lanes) on each lane of each block. Throws std::logic_error on barrier divergence.
  static void run(int blocks, int lanes, const std::function<void(const ThreadLanes&)>& work) {
    std::deque<Barrier> barriers;
    for (int i = 0; i < 2 * blocks; ++i) barriers.emplace_back(lanes);
    std::vector<std::string> faults(static_cast<std::size_t>(blocks) * lanes);
    const auto live = [&](int i) {
      Private own{i / lanes, i % lanes, {&barriers[i / lanes], &barriers[blocks + i / lanes]}};
      try {
        work(ThreadLanes(own));
        ThreadLanes(own).barrier<ThreadLanes>();
      } catch (const std::logic_error& error) {
        faults[i] = error.what();
      }
    };
    std::vector<std::thread> threads(faults.size());
    for (int i = 0; i < blocks * lanes; ++i) threads[i] = std::thread(live, i);
    for (std::thread& thread : threads) thread.join();
    for (const std::string& fault : faults) {
      if (!fault.empty()) throw std::logic_error(fault);
    }
  }

  [[nodiscard]] int block() const { return own_->block; }
  [[nodiscard]] int index() const { return own_->index; }
  [[nodiscard]] int count() const { return own_->barriers[0]->lanes; }
  [[nodiscard]] std::int64_t nanoseconds() const { return own_->ticks++; }
  /// Relaxed, as on a GPU: it orders nothing else.
  static int claim(int* counter) {  // NOLINT(readability-non-const-parameter): the builtin writes it
    return __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
  }

  /// Each lambda has a type of its own, which tells the barriers apart.
  template <class Site>
  void barrier() const {
    wait_at(typeid(Site));
  }

 private:
  struct Barrier {
    int lanes;
    const std::type_info* first_site = nullptr;
    std::string fault;
    std::mutex mutex;
    std::condition_variable all_here;
    std::size_t arrivals = 0;

    explicit Barrier(int count) : lanes(count) {}
  };
  struct Private {
    int block = 0;
    int index = 0;
    /// Two take turns. With one, a slow lane would be ordered after a fast lane's next arrival, which would hide races
    /// from ThreadSanitizer.
    Barrier* barriers[2] = {};
    int waits = 0;
    std::int64_t ticks = 0;
  };

  explicit ThreadLanes(Private& own) : own_(&own) {}

  void wait_at(const std::type_info& site) const {
    Barrier& barrier = *own_->barriers[own_->waits++ % 2];
    std::unique_lock lock(barrier.mutex);
    if (barrier.arrivals % count() == 0) barrier.first_site = &site;
    if (barrier.first_site != &site)
      barrier.fault = std::string("lanes part ways, to ") + site.name() + " and " + barrier.first_site->name();
    const std::size_t full = (barrier.arrivals / count() + 1) * count();
    if (++barrier.arrivals == full) barrier.all_here.notify_all();
    barrier.all_here.wait(lock, [&] { return barrier.arrivals >= full; });
    if (!barrier.fault.empty()) throw std::logic_error(barrier.fault);
  }

  Private* own_;
};

}  // namespace pliant::cuda
