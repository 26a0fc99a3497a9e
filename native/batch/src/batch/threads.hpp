#pragma once

#include <functional>
#include <memory>

#include "driver/scratch.hpp"

namespace pliant::batch {

/// A oneTBB thread pool, with a workspace for each thread. Copies share the pool.
class Threads {
 public:
  /// 0 means one for each core. Throws InputError.
  explicit Threads(int count);

  [[nodiscard]] int count() const;
  /// A parallel for over [0, end), started in order. An exception, or an interruption of the caller, stops all calls.
  void for_each(int end, const std::function<void(int)>& body) const;
  /// The same for calls of a microsecond or so, which a thread takes many at a time. Nothing interrupts it.
  void for_each_brief(int end, const std::function<void(int)>& body) const;
  /// The time that callers have spent in parallel loops. The rest of theirs is serial.
  [[nodiscard]] double parallel_seconds() const;
  /// The calling thread's workspace.
  [[nodiscard]] core::Scratch& scratch() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace pliant::batch
