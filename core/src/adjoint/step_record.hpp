#pragma once

#include "solver/state.hpp"

namespace pliant::core {

/// The motion that a sub-step has left. The first is that of the scene as built.
struct Waypoint {
  Substep substep;
  int step = 0;  ///< that it is a part of; 0 for the start
  bool ends_step = true;
  Vectors positions;
  Vectors velocities;
  Array<double> channels;
  Array<double> internal;
};

/// A sub-step that has been taken: what it was given, and where it ended.
struct StepRecord {
  const Waypoint& earlier;  ///< for BDF2
  const Waypoint& before;
  const Waypoint& after;
  const Commands& commands;
  const Vec2* readings_before = nullptr;  ///< as the step started
  const Vec2* readings = nullptr;         ///< as it ended

  /// Whether it stands for the scene as built, and goes nowhere.
  bool is_first() const { return &before == &after; }
};

}  // namespace pliant::core
