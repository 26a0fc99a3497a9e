#pragma once

// Natural frequencies and buckling loads (docs/modes.md).

#include <map>
#include <string>
#include <vector>

#include "pliant/simulation.hpp"

namespace pliant {

/// The most modes that one call finds.
inline constexpr int max_modes = 100;

struct Mode {
  double frequency = 0;    ///< of a vibration, Hz; 0 if it is rigid or unstable
  double growth_rate = 0;  ///< of an unstable one, which grows as exp(growth_rate · t), 1/s
  bool rigid = false;      ///< nothing resists it
  double load_factor = 0;  ///< of buckling
  /// For each body, a row for each node. The longest row of all has the length 1.
  std::map<std::string, Points> shape;
};

struct Modes {
  bool buckling = false;
  /// From the lowest. If there are fewer than were asked for, a warning says why.
  std::vector<Mode> modes;
  /// For each body, the positions that the shapes start from: the present ones, or those as built if it has buckled.
  std::map<std::string, Points> positions;
  std::vector<std::string> warnings;
};

// These look at the present state, and leave it as it is. They throw InputError for a count that is out of range, and
// SolveError for a state that has no answer.

/// The lowest modes of small, undamped vibration.
[[nodiscard]] Modes vibration_modes(const Simulation& simulation, int count);
/// The lowest factors on all of the present loads at which the scene buckles.
[[nodiscard]] Modes buckling_modes(const Simulation& simulation, int count);

}  // namespace pliant
