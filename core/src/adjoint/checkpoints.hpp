#pragma once

// Checkpointing (Griewank, 1992): remembers the steps of a run, to go back through them.
//
// The run is cut into segments, each with a checkpoint at its start. Only the last one's positions are kept; the
// others are simulated again, to the same bits. Segments double whenever the checkpoints outweigh one, so memory goes
// as √steps.

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "adjoint/step_record.hpp"
#include "driver/engine.hpp"

namespace pliant::core {

class Checkpoints {
 public:
  /// A segment starts with `memory` bytes of positions.
  Checkpoints(const Engine& engine, std::size_t memory);

  int steps() const { return static_cast<int>(commands_.size()); }
  /// Whether the engine is still where the last step left it.
  bool matches(const Engine& engine) const;

  /// The channels that have names, and the probes, after a step or at the start.
  const double* channels(int step) const { return channels_.data() + step * channel_count_; }
  const Vec2* readings(int step) const { return readings_.data() + step * probe_count_; }

  void step(Engine& engine);
  /// Visits each step from the last to the first, and then the start.
  void go_back(const Engine& engine, const std::function<void(const StepRecord&)>& visit) const;

 private:
  struct Checkpoint {
    int step = 0;
    Engine::Progress progress;
  };
  /// The motion from a checkpoint on. Velocities are kept only where they do not follow from two positions.
  struct Segment {
    std::vector<Vectors> positions;
    std::vector<Vectors> velocities;
    std::vector<Array<double>> internal;

    void add(const State& state);
  };

  void start_segment(const Engine& engine);
  void add_readings(const State& state);
  StepRecord record(const Checkpoint& start, const Segment& segment, int step, double dt) const;

  int segment_length_;
  std::ptrdiff_t channel_count_;
  std::ptrdiff_t probe_count_;
  std::vector<Checkpoint> checkpoints_;
  Segment last_segment_;
  Vectors velocities_;  ///< after the last step

  // Per step
  std::vector<std::shared_ptr<const Commands>> commands_;  ///< shared while they do not change
  std::vector<double> channels_;
  std::vector<Vec2> readings_;
};

}  // namespace pliant::core
