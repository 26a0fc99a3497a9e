#pragma once

#include "model/compile.hpp"
#include "solver/workspace.hpp"
#include "sparse/factor.hpp"

namespace pliant::core {

/// One scene on the CPU, with failures as exceptions.
class Engine {
 public:
  /// All that changes over time.
  struct Progress {
    State state;
    BlockFactor factor;
  };

  explicit Engine(CompiledScene scene);

  void step();
  void reset();
  void restore(const Progress& progress);
  /// Starts afresh from other positions and velocities of all points. Throws InputError if they cannot be.
  void place(Vectors positions, Vectors velocities, Vectors nearest_readings);

  [[nodiscard]] const CompiledScene& scene() const { return scene_; }
  [[nodiscard]] const Model& model() const { return scene_.model; }
  [[nodiscard]] const Topology& topology() const { return topology_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] const State& state() const { return progress_.state; }
  [[nodiscard]] Commands& commands() { return progress_.state.commands; }

 private:
  void start();

  CompiledScene scene_;
  Topology topology_;
  Progress progress_;
  Workspace work_;
};

}  // namespace pliant::core
