#pragma once

// The State: all that outlives a step, so that a copy of it replays bit for bit.

#include <cstdint>

#include "contact/broad_phase.hpp"
#include "physics/grab.hpp"
#include "physics/inertia.hpp"
#include "solver/topology.hpp"
#include "sparse/matrix.hpp"

namespace pliant::core {

using Flags = Array<unsigned char>;

/// What the user has put in place of the scene's signals.
struct Commands {
  Array<double> values;  ///< per channel; the parameters are always taken from here
  Flags has_value;       ///< per channel
  Vectors targets;       ///< per entry of Model::driven
  Flags has_targets;     ///< per drive
  Vectors forces;        ///< per entry of Model::shares
  Flags has_forces;      ///< per load
  Array<Grab> grabs;     ///< one
};

/// The last displacement and its backward differences, from which the next one is extrapolated.
struct History {
  static constexpr int depth = 4;

  Vectors differences[depth];
  int order = 1;  ///< how many of them to add up
};

/// The circumstances in which the factor was made, to tell when it no longer serves.
struct FactorRecord {
  bool valid = false;
  int debt = 0;               ///< the iterations that a fresh factor would have saved since
  int convexity_level = 0;    ///< how far from the exact Hessian it had to go
  double drag = 0;            ///< how many times the inertia was added to it
  Vectors contact_stiffness;  ///< per point: normal and frictional
  Vectors headings;           ///< per rotor
  /// Per dense term, the rank-one term −weight · z zᵀ of the inverse. A slack tendon has weight 0.
  Array<Vectors> dense_columns;
  Array<double> dense_weights;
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
  Commands commands;
  Counters counters;

  History history;
  Vectors earlier_velocities;  ///< for BDF2 alone: those of the step before
  Phase phase = Phase::first;
  Flags stalled;         ///< per drive: it ended the last step short of its target
  double clearance = 0;  ///< no element is thinner than this
  NearPairs near;
  Pattern pattern;
  FactorRecord record;
  Suspension suspension;

  /// At t = 0, with no pattern yet.
  State(const Model& model, const Topology& topology);

  /// A driver calls this before it steps.
  void make_room_to_suspend();
};

}  // namespace pliant::core
