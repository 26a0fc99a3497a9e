#pragma once

#include <atomic>
#include <chrono>

namespace pliant::batch {

/// Tells one of the threads that ask, ten times a second, that it is time to report.
class Pulse {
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
