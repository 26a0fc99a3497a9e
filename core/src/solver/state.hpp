#pragma once

// The State: all that outlives a step, so that a copy of it replays bit for bit.

#include <cstdint>
#include <functional>

#include "assembly/topology.hpp"
#include "solver/pace.hpp"
#include "sparse/matrix.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// The last displacement and its backward differences, from which the next one is extrapolated.
struct History {
  static constexpr int depth = 4;

  Vectors differences[depth];
  int order = 1;      ///< how many of them to add up
  double length = 1;  ///< of the sub-steps that they are for
};

/// The most energy that the scene can have, while only fixed loads work on it.
struct EnergyBudget {
  double ceiling = infinity;  ///< on the kinetic and the stored energy
  double liveliest = 0;       ///< the greatest kinetic energy of late
};

struct Counters {
  std::int64_t steps = 0;
  std::int64_t unconverged_steps = 0;
  std::int64_t iterations = 0;
  std::int64_t factorizations = 0;
  std::int64_t analyses = 0;
  std::int64_t substeps = 0;
};

/// What each sub-step changes.
struct Motion {
  Vectors positions;
  Vectors velocities;
  Vectors earlier_velocities;  ///< for BDF2 alone: those of the sub-step before
  Array<double> channels;      ///< as the last sub-step had them; those with names, as the last step did
  Array<double> internal;      ///< the terms' internal variables
  Flags stalled;               ///< per drive: it ended the last sub-step short of its target
  History history;
  Pace pace;
  Counters counters;
  EnergyBudget budget;
  double clearance = 0;      ///< no element is thinner than this
  double watched_force = 0;  ///< in an element, above which to look for buckling again
};

/// The circumstances in which the factor was made, to tell when it no longer serves.
struct FactorRecord {
  bool valid = false;
  int debt = 0;                 ///< the iterations that a fresh factor would have saved since
  int convexity_level = 0;      ///< how far from the exact Hessian it had to go
  double damping = 0;           ///< how many times the inertia was added to it
  double inertia = 0;           ///< per unit of mass
  double regime = 0;            ///< the sum of the terms'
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
  bool has_backup = false;
  // These may be empty between steps: see State::make_room_to_suspend.
  Vectors positions;
  Motion backup;  ///< as the step started
};

struct State : Motion {
  Vectors readings;  ///< per probe; a number is in x
  Commands commands;
  Array<int> first_stalls;  ///< per drive: the first step that it ended short of its target, or -1

  NeighbourList near;
  Pattern pattern;
  FactorRecord record;
  Suspension suspension;

  /// At t = 0, with no pattern yet.
  State(const Model& model, const Topology& topology);

  /// A driver calls this before it steps.
  void make_room_to_suspend();
};

/// Is told of each sub-step that has been kept, with the State as it has left it.
using SubstepWatcher = std::function<void(const Substep&)>;

/// Whether a step has made an attempt, and is not over.
PLIANT_SHARED inline bool is_within_step(const State& state) { return state.suspension.has_backup; }

}  // namespace pliant::core
