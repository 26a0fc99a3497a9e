#pragma once

#include <functional>
#include <memory>

#include "driver/scratch.hpp"

namespace pliant::batch {

/// The host's threads, each with its workspace. Copies share them.
class Threads {
 public:
  /// 0 means one for each core. Throws InputError.
  explicit Threads(int count);

  [[nodiscard]] int count() const;
  /// Calls body(i) for each i below `end`, starting them in order. An exception from one call interrupts the
  /// others, and so does whatever interrupts the caller.
  void for_each(int end, const std::function<void(int)>& body) const;
  /// The calling thread's.
  [[nodiscard]] core::Scratch& scratch() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace pliant::batch
