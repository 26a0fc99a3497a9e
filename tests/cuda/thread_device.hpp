#pragma once

// A device made of real threads, one for each lane of each block, which runs the very code that the kernels run.

#include <map>
#include <memory>

#include "cuda/device.hpp"

namespace pliant::cuda {

/// Its memory starts poisoned, and so does the scratch of each launch. Its clock ticks once each time that it is
/// read. It throws std::logic_error for a transfer outside its memory, or if lanes do not all reach the same barrier.
class ThreadDevice final : public Device {
 public:
  explicit ThreadDevice(int blocks = 2, std::size_t memory = 1 << 30) : blocks_(blocks), free_(memory) {}

  [[nodiscard]] std::string name() const override { return "threads"; }
  [[nodiscard]] std::size_t free_memory() const override { return free_; }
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
  std::size_t free_;
  int launches_ = 0;
  std::map<const std::byte*, Allocation> allocations_;
};

}  // namespace pliant::cuda
