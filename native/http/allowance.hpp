#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>

namespace pliant::http {

/// Bounds the bytes that all connections together hold of what they receive and send. When there is no room, the
/// transfer that has held the most for the longest gives way, so stalled clients cannot shut others out.
class Allowance {
 public:
  /// So much of each share is not counted, and so a small transfer is never refused.
  static constexpr std::size_t free_bytes = 64 << 10;

  /// It must outlive its shares.
  explicit Allowance(std::size_t bytes) : most_(bytes) {}

  /// The bytes of one transfer. One thread uses it.
  class Share {
   public:
    /// Another thread calls `break_off` when it is to give way, and then waits for the share to go.
    Share(Allowance& allowance, std::function<void()> break_off);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

    /// False if it has had to give way, or no other can.
    [[nodiscard]] bool grow_to(std::size_t bytes);
    /// The client has done its part, so from now on it never gives way. False if it already has.
    [[nodiscard]] bool settle();

   private:
    friend class Allowance;
    using Clock = std::chrono::steady_clock;
    enum class Stage { under_way, giving_way, settled };

    Allowance& allowance_;
    std::function<void()> break_off_;
    std::list<Share*>::iterator place_;
    Clock::time_point since_ = Clock::now();
    std::size_t counted_ = 0;
    Stage stage_ = Stage::under_way;
  };

 private:
  /// Sees to it that some share is about to go. False if none can.
  bool make_room();

  const std::size_t most_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Share*> shares_;
  std::size_t counted_ = 0;
};

}  // namespace pliant::http
