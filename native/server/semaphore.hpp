#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace pliant::server {

/// A counting semaphore with RAII permits. It must outlive them. In GCC 12, std::counting_semaphore can sleep
/// through a release.
class Semaphore {
 public:
  explicit Semaphore(int count) : free_(count) {}

  /// A permit, which is released when its last copy is destroyed. Null on timeout.
  std::shared_ptr<void> acquire(std::chrono::seconds timeout = {}) {
    std::unique_lock lock(mutex_);
    if (!freed_.wait_for(lock, timeout, [&] { return free_ > 0; })) return nullptr;
    --free_;
    lock.unlock();
    return {this, [](Semaphore* semaphore) { semaphore->release(); }};
  }

 private:
  void release() {
    const std::lock_guard lock(mutex_);
    ++free_;
    freed_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

}  // namespace pliant::server
