#pragma once

#include <atomic>
#include <exception>

namespace pliant {

/// A call was stopped from outside. A simulation is left at its last whole step, and goes on from there with the bits
/// that it would have had anyway. It is no Error, so that no one takes it for a fault of the scene.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted."; }
};

/// While one lives, its thread's calls that build, step or differentiate throw Interrupted soon after `flag` is raised,
/// in the middle of a step too. Runs of batches and searches end as if their observer had cancelled them.
///
/// Any thread or signal handler may raise the flag. It must not be lowered while a call is under way.
class Interruptible {
 public:
  /// The flags of the scopes around this one still count.
  explicit Interruptible(const std::atomic<bool>& flag) : Interruptible(flag, innermost()) {}
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible();

  // Private to the library.

  /// Within `outer`, which may be another thread's, or null.
  Interruptible(const std::atomic<bool>& flag, const Interruptible* outer);
  /// The calling thread's, or null.
  static const Interruptible* innermost();
  /// Whether the flag of a scope, or of one around it, is raised.
  static bool is_raised(const Interruptible* scope);

 private:
  const std::atomic<bool>& flag_;
  const Interruptible* outer_;
  const Interruptible* hidden_;  // the thread's innermost before this one
};

}  // namespace pliant
