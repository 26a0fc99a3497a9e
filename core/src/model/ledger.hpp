#pragma once

// Where a scene keeps its accounts of work and energy (probes/bookkeeper.hpp). They are internal variables, so they
// are saved, taken back and differentiated as any others are.

#include "math/array.hpp"

namespace pliant::core {

struct Ledger {
  enum Entry {
    lost,        ///< to the dissipative forces
    integrated,  ///< lost to the integrator
    stored,      ///< outside the elements: in contacts, springs and the like
    entrained,   ///< the kinetic energy of the inertial terms
    held,        ///< what the integrator's losses were last measured against
    entries
  };
  /// What it remembers of the last sub-step, as a vector for each point. The forces are gradients, as a term's are.
  enum Column { velocity, gain, dissipative, inertial, weight, columns };

  int first = -1;       ///< of the entries; -1 if no probe needs any
  int weights = 0;      ///< the work against gravity, per body
  int works = 0;        ///< per drive, and then per actuator
  int vectors = 0;      ///< the columns
  int reactions = 0;    ///< a vector for each of Model::driven
  Array<int> moved;     ///< the point that each of those acts on
  Array<int> memories;  ///< per actuator: what it remembers
  int end = 0;

  PLIANT_SHARED bool is_open() const { return first >= 0; }
};

}  // namespace pliant::core
