#pragma once

// Progress and cancellation for long work that runs with the GIL released.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "module.hpp"
#include "pliant/interruption.hpp"

namespace pliant::python {

/// Shared by the worker thread and the thread that waits for it, shows its progress and handles Ctrl-C.
class Monitor {
 public:
  /// Returns whether to carry on.
  bool report(std::int64_t done, std::int64_t total) {
    done_ = done;
    total_ = total;
    return !cancelled_;
  }
  /// For work that can only be stopped by an exception.
  void report_or_throw(std::int64_t done, std::int64_t total) {
    if (!report(done, total)) throw Interrupted();
  }
  std::function<bool(const BatchProgress&)> as_carry_on() {
    return [this](const BatchProgress& now) { return report(now.steps, now.total_steps); };
  }

  /// Calls work() in a scope in which cancel() interrupts the library.
  py::object guard(const py::function& work) const {
    const Interruptible scope(cancelled_);
    return work();
  }

  void cancel() { cancelled_ = true; }
  [[nodiscard]] std::int64_t done() const { return done_; }
  [[nodiscard]] std::int64_t total() const { return total_; }

 private:
  std::atomic<std::int64_t> done_ = 0;
  std::atomic<std::int64_t> total_ = 0;
  std::atomic<bool> cancelled_ = false;
};

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release release;
  return work();
}

// Python handles signals only between bytecodes, so C++ work on its main thread has to catch SIGINT itself.

/// Call it as the module is loaded.
void find_main_thread();

/// Calls `work` with the GIL released. Ctrl-C interrupts it, and then Python's handler raises
/// KeyboardInterrupt. If a handler raises nothing, `work` is called again, and must go on from where it was.
void interruptibly(const std::function<void()>& work);

/// The same for work that has a result, and starts afresh.
template <class Work>
auto make_interruptibly(const Work& work) {
  std::optional<decltype(work())> result;
  interruptibly([&] { result.emplace(work()); });
  return std::move(*result);
}

/// Takes `count` steps on the calling thread, in short bursts, between which Python handles any signal. Ctrl-C also
/// interrupts a burst: see interruptibly.
inline void step_in_bursts(int count, const std::function<void(int)>& step) {
  using Clock = std::chrono::steady_clock;
  constexpr auto brief = std::chrono::milliseconds(25);
  constexpr int longest = 256;  // steps may become much slower when contact begins
  if (count < 0) throw InputError("count must not be negative, but is " + std::to_string(count) + ".");
  for (int burst = 1; count > 0;) {
    const int taken = std::min(burst, count);
    const Clock::time_point start = Clock::now();
    interruptibly([&] { step(taken); });
    count -= taken;
    burst = Clock::now() - start < brief ? std::min(4 * burst, longest) : (burst + 1) / 2;
  }
}

}  // namespace pliant::python
