#pragma once

#include <functional>
#include <vector>

#include "cuda/command_watch.hpp"
#include "driver/engine.hpp"

namespace pliant::batch {

/// A checkpoint of an engine, and a log of its commands since. Steps have the same bits on any processor, so from these
/// the CPU can make again what a GPU has lost.
class Journal {
 public:
  explicit Journal(core::Engine& engine);

  /// Before each call that steps the engine.
  void note_commands();
  /// A step that fails still leaves its traces in the factor.
  void note_failure() { has_failed_ = true; }
  /// Whether the log has outgrown the checkpoint, or covers more than that many steps.
  [[nodiscard]] bool is_longer_than(std::int64_t steps) const;

  /// Brings all of the engine's progress up to its count of steps. If `after_step` throws, or it is interrupted,
  /// nothing has changed.
  void replay(const std::function<void()>& after_step) const;

 private:
  struct Entry {
    std::int64_t steps = 0;  ///< that had been taken
    cuda::CommandWatch::Change change;
  };

  core::Engine& engine_;
  cuda::CommandWatch commands_;
  std::vector<Entry> entries_;
  std::vector<std::byte> bytes_;  ///< of the entries, one after another
  bool has_failed_ = false;
  std::int64_t first_step_;
  std::size_t checkpoint_bytes_;
  core::Engine::Progress checkpoint_;
};

}  // namespace pliant::batch
