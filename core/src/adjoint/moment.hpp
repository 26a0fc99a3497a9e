#pragma once

#include "solver/state.hpp"

namespace pliant::core {

/// A step that has been taken: what it was given, and where it ended.
struct Moment {
  int step = 0;  ///< counted from 1
  const Commands& commands;
  const Vectors& positions_before;
  const Vectors& velocities_before;
  const Vectors& positions;
};

}  // namespace pliant::core
