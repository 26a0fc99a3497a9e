#pragma once

// A hold with `along` or `active` cannot prescribe its nodes, which must stay unknowns. So its drive moves a guide
// point for each of them instead, and a very stiff spring ties the node to its guide (terms/penalty_holds.hpp).

#include "math/array.hpp"
#include "math/linear.hpp"

namespace pliant::core {

template <class T>
struct PenaltyHoldOf {
  Range guided;     ///< in Model::guided
  int active = -1;  ///< channel; -1 if it never lets go
  int angle = 0;    ///< channel
  int homing = 0;   ///< internal variables, as in Homing
  int drive = 0;
  Vector2<T> along;  ///< a unit vector, before the hold turns; zero if it holds both ways
  T stiffness = 0;   ///< of each spring, Pa
  T slowness = 0;    ///< the steps that it takes for each metre when it takes hold again
  /// Its springs together carry more than this only against what cannot give way, N/m.
  double stalling_force = 0;

  PLIANT_SHARED bool is_roller() const { return !(along == Vector2<T>{}); }
};

/// The internal variables of a hold's way back to its targets, counted from PenaltyHoldOf::homing.
struct Homing {
  static constexpr int left = 0;  ///< the share of the way; 1 while it has let go
  static constexpr int pace = 1;  ///< the share that it takes in a step
  static constexpr int turn = 2;  ///< of the nodes from their guides, about the first, where it took hold
  static constexpr int count = 3;
};

/// A node and its guide.
struct Guided {
  int node = 0;
  int guide = 0;
  int hold = 0;
  int offset = 0;  ///< two internal variables: how far from its guide it was taken hold of, but for the turn
  /// Whether its residual counts in the reaction. A rigid piece has one for all its nodes.
  int has_residual = 1;
};

}  // namespace pliant::core
