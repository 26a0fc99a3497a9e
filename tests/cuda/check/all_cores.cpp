#include "cuda/check/all_cores.hpp"

#include <sched.h>

#include <atomic>
#include <barrier>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace pliant::cuda {
namespace {

class Crew {
 public:
  explicit Crew(int size) : gate_(size) {
    for (int i = 1; i < size; ++i) {
      helpers_.emplace_back([this] {
        for (gate_.arrive_and_wait(); body_ != nullptr; gate_.arrive_and_wait()) work();
      });
    }
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    body_ = nullptr;
    gate_.arrive_and_wait();
  }

  void run(int count, const std::function<void(int)>& body) {
    body_ = &body;
    count_ = count;
    next_ = 0;
    gate_.arrive_and_wait();
    work();
    if (fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
  }

 private:
  void work() {
    try {
      for (int i = next_++; i < count_; i = next_++) (*body_)(i);
    } catch (...) {
      const std::lock_guard lock(failing_);
      fault_ = std::current_exception();
    }
    gate_.arrive_and_wait();
  }

  std::barrier<> gate_;
  const std::function<void(int)>* body_ = nullptr;
  int count_ = 0;
  std::atomic<int> next_ = 0;
  std::mutex failing_;
  std::exception_ptr fault_;
  std::vector<std::jthread> helpers_;  // last, so that they end first
};

class AllCores final : public core::Backend {
 public:
  [[nodiscard]] std::string description() const override { return "CPU"; }
  [[nodiscard]] std::size_t free_memory() const override { return 0; }
  void fetch_motion(const std::vector<core::Engine*>& /*engines*/) override {}
  void recall(const std::vector<core::Engine*>& /*engines*/) override {}
  void forget(const std::vector<core::Engine*>& /*engines*/) override {}

  /// It asks whether to carry on only between engines.
  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override {
    std::mutex watching;
    std::int64_t steps = 0;
    std::atomic<bool> carries_on = watcher.carry_on(0);
    on_all_cores(static_cast<int>(step_jobs.size()), [&](int i) {
      if (!carries_on) return;
      const auto [engine, goal] = step_jobs[i];
      const std::int64_t before = engine->state().counters.steps;
      core::Outcome outcome;
      while (outcome.is_done() && engine->state().counters.steps < goal) outcome = engine->try_step();
      const std::lock_guard lock(watching);
      steps += engine->state().counters.steps - before;
      watcher.finished(i, outcome);
      carries_on = watcher.carry_on(steps);
    });
  }
};

}  // namespace

int core_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::thread::hardware_concurrency());
}

void on_all_cores(int count, const std::function<void(int)>& body) {
  static Crew crew(core_count());
  if (count == 1) return body(0);
  crew.run(count, body);
}

std::unique_ptr<core::Backend> open_cpu() { return std::make_unique<AllCores>(); }

}  // namespace pliant::cuda
