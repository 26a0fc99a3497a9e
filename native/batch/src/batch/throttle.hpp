#pragma once

#include <atomic>
#include <chrono>

namespace pliant::batch {

/// Limits progress reports: is_due() is true ten times a second, for one of the calling threads.
class Throttle {
 public:
  bool is_due() {
    const Clock::time_point now = Clock::now();
    Clock::time_point due = due_;
    return now >= due && due_.compare_exchange_strong(due, now + period);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds period{100};

  std::atomic<Clock::time_point> due_ = Clock::now() + period;
};

}  // namespace pliant::batch
