#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>

namespace pliant::http {

/// Limits the bytes that all connections together buffer, in and out. When it is full, the transfer with the largest
/// product of bytes and age is evicted, so stalled clients cannot shut others out.
class TransferBudget {
 public:
  /// This much of each reservation is not counted, so a small transfer is never refused.
  static constexpr std::size_t free_bytes = 64 << 10;

  /// It must outlive its reservations.
  explicit TransferBudget(std::size_t bytes) : limit_(bytes) {}

  /// The bytes of one transfer. One thread uses it.
  class Reservation {
   public:
    /// To evict it, another thread calls `on_evict`, and then waits for the reservation to be destroyed.
    Reservation(TransferBudget& budget, std::function<void()> on_evict);
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation();

    /// False if it has been evicted, or if there is no room and nothing to evict.
    [[nodiscard]] bool grow_to(std::size_t bytes);
    /// Exempts it from eviction, once the client has sent everything. False if it has been evicted already.
    [[nodiscard]] bool pin();

   private:
    friend class TransferBudget;
    using Clock = std::chrono::steady_clock;
    enum class Stage { active, evicted, pinned };

    TransferBudget& budget_;
    std::function<void()> on_evict_;
    std::list<Reservation*>::iterator place_;
    Clock::time_point since_ = Clock::now();
    std::size_t counted_ = 0;
    Stage stage_ = Stage::active;
  };

 private:
  /// Makes sure that some reservation is being evicted. False if none can be.
  bool make_room();

  const std::size_t limit_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Reservation*> reservations_;
  std::size_t counted_ = 0;
};

}  // namespace pliant::http
