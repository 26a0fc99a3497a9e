#pragma once

#include "solver/state.hpp"

namespace pliant::core {

/// A step that has been taken: what it was given, and where it ended. Step 0 is the start, which goes nowhere.
struct StepRecord {
  struct Before {
    Vectors positions;
    Vectors velocities;
    Vectors last_step;  ///< these two for BDF2 alone
    Vectors earlier_velocities;
    const double* channels = nullptr;  ///< those with names
    const Vec2* readings = nullptr;
    Array<double> internal;
  };

  int step = 0;
  const Commands& commands;
  Before before;
  const Vectors& positions;
  const Vec2* readings = nullptr;

  Phase phase() const { return step == 0 ? Phase::still : step == 1 ? Phase::first : Phase::later; }
};

}  // namespace pliant::core
