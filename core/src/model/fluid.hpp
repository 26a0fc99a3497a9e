#pragma once

// Still water round the bodies, as the Model holds it. Its terms are in terms/fluid.

#include "model/elements.hpp"

namespace pliant::core {

/// Where Gauss's two points are, as shares of the way along a line.
PLIANT_SHARED inline double gauss_point(int k) { return k == 0 ? 0.21132486540518713 : 0.7886751345948129; }

/// An edge of an outline, with the material on its left.
struct HullEdge {
  Edge ends;
  double weight = 1;  ///< in the area that the outline encloses
};

/// One of Gauss's two points on such an edge. It stands for the half that it lies in.
template <class T>
struct HullPointOf {
  Edge ends;
  double along = 0;  ///< from a to b
  T added_mass = 0;  ///< when it is all wet, kg/m
  T fade = 0;        ///< the depth over which a level face gets wet, m
};

/// Without a fluid its arrays are empty.
template <class T>
struct FluidOf {
  T density = 0;
  T normal_drag = 0;
  T tangential_drag = 0;
  T level = 0;
  bool has_level = false;
  int variables = -1;  ///< the first of the added mass's internal variables; -1 if there is none
  Array<HullEdge> edges;
  Array<HullPointOf<T>> points;
  Array<Vector2<T>> datums;  ///< per body: a place where the pressure is zero
  Array<Cell> sheets;        ///< the soft cells, in plane stress
};

/// The unit vector into the water, whose surface is square to gravity.
template <class T>
PLIANT_SHARED Vector2<T> downwards(const Vector2<T>& gravity) {
  const T strength = norm(gravity);
  return strength > 0 ? gravity / strength : Vector2<T>{0, -1};
}

/// How a point of an outline meets the water during a sub-step.
template <class T>
struct WettingOf {
  Vector2<T> tangent;  ///< unit
  T share = 0;         ///< of it that is wet
  T area = 0;          ///< which that comes to, per metre of depth
};

}  // namespace pliant::core
