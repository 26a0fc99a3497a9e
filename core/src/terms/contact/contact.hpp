#pragma once

// One contact: a pair that is within reach, as the narrow phase finds it.

#include "terms/contact/pair.hpp"
#include "terms/sink.hpp"

namespace pliant::core {

/// |u|, mollified below the slip a: u² / 2a there, and |u| − a/2 above.
template <class T>
PLIANT_SHARED Potential<T> smoothed_slip(T slip, T sticking_slip) {
  if (abs(slip) < sticking_slip) return {0.5 * slip * slip / sticking_slip, slip / sticking_slip, 1 / sticking_slip};
  return {abs(slip) - 0.5 * sticking_slip, T(slip < 0 ? -1 : 1), T(0)};
}

/// What friction reads of a step.
template <class T>
struct Sliding {
  const Array<int>& places;    ///< Surface::slips
  const Array<T>& internal;    ///< as the step starts
  const VectorsOf<T>& motion;  ///< since then
  T creep;                     ///< ε_v h, the slip below which surfaces count as stuck; 0 unless the scene states ε_v
};

template <class T>
struct ContactOf {
  Pair pair;
  T reach = 0;
  T along = 0;            ///< where on the edge the nearest point is, from 0 to 1
  LevelSet<T> gap;        ///< as a function of the node's position
  T edge_length = 0;      ///< signed: b − a is this times gap.flat. 0 unless the nearest point is inside an edge
  Potential<T> normal{};  ///< the energy, as a function of the gap
  Vector2<T> tangent;     ///< unit
  /// Friction acts on both sides at the nearest point, so that it makes no couple. The node's side takes it as the
  /// similarity that moves the node and a neighbour would, and `lever` is that neighbour's part of a unit force.
  Vector2<T> lever;
  int neighbour = 0;
  T sliding_force = 0;    ///< μ times the normal force, with the term's sign
  T factors[2] = {1, 1};  ///< on that, for a positive and for a negative slip (directional_friction.hpp)

  PLIANT_SHARED static ContactOf of(const Pair& pair, T reach, const LevelSet<T>& gap, const Potential<T>& normal,
                                    T friction) {
    const T steepness = pair.has_collider() ? norm(gap.gradient) : 1;  // not 1 on an ellipse
    return {pair,
            reach,
            0,
            gap,
            0,
            normal,
            perpendicular(gap.gradient) / steepness,
            {},
            pair.point,
            -friction * normal.slope * steepness};
  }

  /// The motion of the node relative to the nearest point.
  PLIANT_SHARED Vector2<T> relative(const VectorsOf<T>& motion) const {
    return (motion[pair.point] - motion[pair.a]) - along * (motion[pair.b] - motion[pair.a]);
  }
  /// Its sign is the same whichever side is taken for the node, and however the contact has turned.
  PLIANT_SHARED T slip(const VectorsOf<T>& motion) const {
    return dot(tangent, relative(motion)) + dot(lever, motion[neighbour] - motion[pair.point]);
  }

  /// The step's slip, and the elastic slip that it started with.
  PLIANT_SHARED T trial_slip(const Sliding<T>& sliding) const {
    if (sliding.places.empty()) return slip(sliding.motion);
    const auto at_edge = [&](int end) { return sliding.internal[sliding.places[end] + 1]; };
    return slip(sliding.motion) + (pair.corner < 0 ? sliding.internal[sliding.places[pair.point]]
                                                   : at_edge(pair.a) + along * (at_edge(pair.b) - at_edge(pair.a)));
  }
  /// The trial slip up to which it sticks.
  PLIANT_SHARED T sticking_slip(const Sliding<T>& sliding) const {
    return sliding.creep > 0 ? sliding.creep : 0.2 * reach;
  }

  PLIANT_SHARED T factor_for(T slip) const { return factors[slip < 0 ? 1 : 0]; }

  /// Friction's energy as a function of the slip, with this contact's force and frame held fixed.
  PLIANT_SHARED Potential<T> friction(const Sliding<T>& sliding) const {
    const T trial = trial_slip(sliding);
    return smoothed_slip(trial, sticking_slip(sliding)).times(factor_for(trial) * sliding_force);
  }

  /// The force on the node. The other side feels the opposite.
  PLIANT_SHARED Vector2<T> force(const Sliding<T>& sliding, bool with_normal = true, bool with_friction = true) const {
    const T push = with_normal ? normal.slope : 0;
    const T drag = with_friction ? friction(sliding).slope : 0;
    return -(push * gap.gradient + drag * tangent);
  }

  /// Calls visit(point, share) to spread a vector on the node, and its opposite on the nearest point.
  PLIANT_SHARED void spread(const Vector2<T>& value, const auto& visit) const {
    visit(pair.point, value);
    visit(pair.a, (along - 1) * value);
    if (pair.a != pair.b) visit(pair.b, -along * value);
  }

  /// Adds block(i, j) for its points i ≤ j, which are the node, a and b.
  PLIANT_SHARED void add_blocks(auto& sink, const auto& block) const {
    const int points[3] = {pair.point, pair.a, pair.b};
    const int count = pair.a == pair.b ? 2 : 3;
    for (int i = 0; i < count; ++i) {
      for (int j = i; j < count; ++j) sink.hessian(points[i], points[j], block(i, j));
    }
  }
};

using Contact = ContactOf<double>;

/// The contact that a node is heading for (foresight.hpp).
struct Expectation {
  Pair pair;
  int is_new = 0;
  double along = 0;
  double force = 0;
};

/// How a lagged friction follows the contact of the same pair.
struct Lag {
  const Contact* leader = nullptr;
  double rate = 1;
  Vec2 error;         ///< in its force, at the last update
  int previous = -1;  ///< another at the same node
};

struct FrictionScratch {
  Vectors duals;        ///< per point: the friction expected, as a share of its sliding force; 0 if unknown
  Array<int> last_lag;  ///< per point: the head of its list of lags
  Array<Contact> lagged;
  Array<Lag> lags;
};

}  // namespace pliant::core
