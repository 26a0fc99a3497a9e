#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace pliant::server {

/// Bounds how many do something at once. It must outlive the seats that it gives.
class Seats {
 public:
  explicit Seats(int count) : free_(count) {}

  /// A seat, which is free again when its last copy goes. Null if none came free in time.
  std::shared_ptr<void> take(std::chrono::seconds longest_wait = {}) {
    std::unique_lock lock(mutex_);
    if (!freed_.wait_for(lock, longest_wait, [&] { return free_ > 0; })) return nullptr;
    --free_;
    lock.unlock();
    return {this, [](Seats* seats) { seats->give_back(); }};
  }

 private:
  void give_back() {
    const std::lock_guard lock(mutex_);
    ++free_;
    freed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

}  // namespace pliant::server
