#pragma once

#include <chrono>
#include <functional>
#include <future>

#include "pliant/pliant.hpp"

namespace pliant::test {

/// Interrupts its thread's work after a while, or at once if that is zero.
class Alarm {
 public:
  explicit Alarm(std::chrono::microseconds delay) : is_due_(delay.count() == 0) {
    ringer_ = std::async(std::launch::async, [this, delay, left = leaving_.get_future()] {
      left.wait_for(delay);
      is_due_ = true;
    });
  }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;
  ~Alarm() { leaving_.set_value(); }

 private:
  std::atomic<bool> is_due_;
  Interruptible scope_{is_due_};
  std::promise<void> leaving_;
  std::future<void> ringer_;
};

/// Interrupts a call ever later, until it gets through. Returns how often it did not.
template <class Call>
int pester(
    const Call& call, const std::function<void()>& in_between = [] {}) {
  std::chrono::microseconds delay{0};
  for (int interruptions = 0;; ++interruptions, delay += delay / 4 + std::chrono::microseconds(10)) {
    try {
      const Alarm alarm(delay);
      call();
      return interruptions;
    } catch (const Interrupted&) {
      in_between();
    }
  }
}

inline Scene endless_step() { return Scene::load(PLIANT_SOURCE_DIR "/tests/core/simulation/endless_step.json"); }

}  // namespace pliant::test
