#pragma once

#include <atomic>
#include <exception>

namespace pliant {

/// Thrown when a call is cancelled. A simulation is left at its last whole step, and resumes with the same bits as an
/// uninterrupted run. It does not derive from Error, so that it is not mistaken for a fault of the scene.
class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted."; }
};

/// A cancellation scope. Within it, this thread's calls that build, step or differentiate throw Interrupted soon after
/// `flag` is set, even within a step. Batch runs and searches end as if their observer had cancelled them.
///
/// Any thread or signal handler may set the flag. It must not be cleared while a call is under way.
class Interruptible {
 public:
  /// The flags of the scopes around this one still count.
  explicit Interruptible(const std::atomic<bool>& flag) : Interruptible(flag, innermost()) {}
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible();

  // Private to the library.

  /// Nests within `outer`, which may be another thread's scope, or null.
  Interruptible(const std::atomic<bool>& flag, const Interruptible* outer);
  /// The calling thread's innermost scope, or null.
  static const Interruptible* innermost();
  /// Whether the flag of a scope, or of one around it, is raised.
  static bool is_raised(const Interruptible* scope);

 private:
  const std::atomic<bool>& flag_;
  const Interruptible* outer_;
  const Interruptible* hidden_;  // the thread's innermost before this one
};

}  // namespace pliant
