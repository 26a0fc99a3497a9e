#pragma once

// Checkpointing (Griewank, 1992): remembers the steps of a run, to go back through them.
//
// The run is cut into segments, each with a checkpoint at its start. Only the last one's waypoints are kept; the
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
  /// Resets the engine, to see how it starts. A segment starts with `memory` bytes of motion.
  Checkpoints(Engine& engine, std::size_t memory);

  int steps() const { return count_of(commands_); }
  /// Whether the engine is still where the last step left it.
  bool matches(const Engine& engine) const;

  /// The channels that have names, and the probes, after a step or at the start.
  const double* channels(int step) const { return channels_.data() + step * channel_count_; }
  const Vec2* readings(int step) const { return readings_.data() + step * probe_count_; }

  void step(Engine& engine);
  /// Visits each sub-step from the last to the first, and then the start.
  void go_back(const Engine& engine, const std::function<void(const StepRecord&)>& visit) const;

 private:
  /// The two waypoints that it starts from, and then those of its own sub-steps.
  using Segment = std::vector<Waypoint>;
  struct Checkpoint {
    int step = 0;
    Engine::Progress progress;
    Segment lead_in;
  };

  static SubstepWatcher recorder(const Engine& engine, Segment& segment, int step);
  void start_segment(const Engine& engine);
  void add_readings(const State& state);
  void go_back(const Segment& segment, const std::function<void(const StepRecord&)>& visit) const;

  int segment_length_;  ///< in waypoints
  std::ptrdiff_t channel_count_;
  std::ptrdiff_t probe_count_;
  std::vector<Checkpoint> checkpoints_;
  Segment start_;
  Segment last_segment_;

  // Per step
  std::vector<std::shared_ptr<const Commands>> commands_;  ///< shared while they do not change
  std::vector<double> channels_;
  std::vector<Vec2> readings_;
};

}  // namespace pliant::core
