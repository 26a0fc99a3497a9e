#pragma once

// A device made of real threads, one for each lane of each block, which runs the very code that the kernels run.

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "cuda/device.hpp"

namespace pliant::cuda {

/// Its memory starts poisoned, and so does the scratch of each launch. Its clock ticks once each time that it is
/// read. It throws std::logic_error for a transfer outside its memory, or if lanes do not all reach the same barrier.
/// Its first launch takes `stack` bytes, as a driver does, and fails if they are not free.
class ThreadDevice : public Device {
 public:
  explicit ThreadDevice(int blocks = 2, std::size_t memory = 1 << 30, std::size_t stack = 0)
      : blocks_(blocks), free_(memory), stack_(stack) {}

  [[nodiscard]] std::string name() const override { return "threads"; }
  [[nodiscard]] std::size_t free_memory() const override { return free_; }
  [[nodiscard]] std::size_t stack_to_reserve() const override { return stack_; }
  [[nodiscard]] int resident_blocks(int /*lanes*/) const override { return blocks_; }

  std::byte* allocate(std::size_t bytes) override;
  void upload(std::byte* to, const void* from, std::size_t bytes) override;
  void download(void* to, const std::byte* from, std::size_t bytes) override;
  void copy(const CopyRegion* regions, int count) override;
  void run(const Launch& launch, int blocks, int lanes) override;

 private:
  struct alignas(256) Page {
    std::byte bytes[256];
  };
  struct Allocation {
    std::unique_ptr<Page[]> pages;
    std::size_t bytes = 0;
  };

  void check_inside(const void* start, std::size_t bytes) const;

  int blocks_;
  std::atomic<std::size_t> free_;
  std::size_t stack_;
  int launches_ = 0;
  mutable std::mutex allocating_;
  std::map<const std::byte*, Allocation> allocations_;
};

}  // namespace pliant::cuda
