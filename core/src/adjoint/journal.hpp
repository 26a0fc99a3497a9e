#pragma once

// Remembers the steps of a run, to go back through them.
//
// The run is cut into stretches, each with a checkpoint at its start. Only the last one's positions are kept; the
// others are simulated again, to the same bits. Stretches double whenever the checkpoints outweigh one, so memory goes
// as √steps.

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "adjoint/moment.hpp"
#include "driver/engine.hpp"

namespace pliant::core {

class Journal {
 public:
  /// A stretch starts with `memory` bytes of positions.
  Journal(const Engine& engine, std::size_t memory);

  [[nodiscard]] int steps() const { return static_cast<int>(commands_.size()); }
  /// Whether the engine is still where the last step left it.
  [[nodiscard]] bool matches(const Engine& engine) const;

  void step(Engine& engine);
  /// Visits each step, from the last to the first.
  void go_back(const Engine& engine, const std::function<void(const Moment&)>& visit) const;

 private:
  struct Checkpoint {
    int step = 0;
    Engine::Progress progress;
  };

  void start_stretch(const Engine& engine);

  int stretch_;
  std::vector<Checkpoint> checkpoints_;
  std::vector<std::shared_ptr<const Commands>> commands_;  ///< per step; shared while they do not change
  std::vector<Vectors> positions_;                         ///< from the last checkpoint on
  Vectors velocities_;                                     ///< after the last step
};

}  // namespace pliant::core
