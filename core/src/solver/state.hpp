#pragma once

// The State: all that outlives a step, so that a copy of it replays bit for bit.

#include <cstdint>

#include "assembly/topology.hpp"
#include "sparse/matrix.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// The last displacement and its backward differences, from which the next one is extrapolated.
struct History {
  static constexpr int depth = 4;

  Vectors differences[depth];
  int order = 1;  ///< how many of them to add up
};

/// The circumstances in which the factor was made, to tell when it no longer serves.
struct FactorRecord {
  bool valid = false;
  int debt = 0;                 ///< the iterations that a fresh factor would have saved since
  int convexity_level = 0;      ///< how far from the exact Hessian it had to go
  double damping = 0;           ///< how many times the inertia was added to it
  Vectors transient_stiffness;  ///< per point, if anything can touch
  Vectors headings;             ///< per rotor
  /// Per low-rank part, the term −weight · z zᵀ of the inverse.
  Array<Vectors> low_rank_columns;
  Array<double> low_rank_weights;
};

/// Where a step stood when it had to ask the driver for something.
struct Suspension {
  bool active = false;
  int iterations = 0;
  bool has_new_pattern = false;
  Vectors positions;  ///< may be empty between steps: see State::make_room_to_suspend
};

struct Counters {
  std::int64_t steps = 0;
  std::int64_t unconverged_steps = 0;
  std::int64_t iterations = 0;
  std::int64_t factorizations = 0;
  std::int64_t analyses = 0;
};

struct State {
  Vectors positions;
  Vectors velocities;
  Array<double> channels;  ///< as the last step had them
  Vectors readings;        ///< per probe; a number is in x
  Array<double> internal;  ///< the terms' internal variables
  Commands commands;
  Counters counters;

  History history;
  Vectors earlier_velocities;  ///< for BDF2 alone: those of the step before
  Phase phase = Phase::first;
  Flags stalled;         ///< per drive: it ended the last step short of its target
  double clearance = 0;  ///< no element is thinner than this
  NeighbourList near;
  Pattern pattern;
  FactorRecord record;
  Suspension suspension;

  /// At t = 0, with no pattern yet.
  State(const Model& model, const Topology& topology);

  /// A driver calls this before it steps.
  void make_room_to_suspend();
};

}  // namespace pliant::core
