#pragma once

// One contact: a pair that is within reach, as the narrow phase finds it.

#include "terms/contact/pair.hpp"
#include "terms/sink.hpp"

namespace pliant::core {

/// IPC's log barrier −(d − d̂)² ln(d / d̂), for 0 < d < d̂ (Li et al., 2020).
template <class T>
PLIANT_SHARED Potential<T> barrier(T distance, T reach) {
  const T depth = reach - distance;
  const T log_ratio = log_of_positive(reach / distance);
  const T ratio = depth / distance;
  return {depth * depth * log_ratio, -depth * (2 * log_ratio + ratio), 2 * log_ratio + ratio * (4 + ratio)};
}

/// |u|, mollified below the slip a: u² / 2a there, and |u| − a/2 above.
template <class T>
PLIANT_SHARED Potential<T> smoothed_slip(T slip, T sticking_slip) {
  if (abs(slip) < sticking_slip) return {0.5 * slip * slip / sticking_slip, slip / sticking_slip, 1 / sticking_slip};
  return {abs(slip) - 0.5 * sticking_slip, T(slip < 0 ? -1 : 1), T(0)};
}

/// The slip over one step below which surfaces stick.
template <class T>
PLIANT_SHARED T sticking_slip(const ModelOf<T>& model) {
  return model.contact.epsv * model.dt;
}

template <class T>
struct ContactOf {
  Pair pair;
  T along = 0;            ///< where on the edge the nearest point is, from 0 to 1
  LevelSet<T> gap;        ///< as a function of the node's position
  T edge_length = 0;      ///< signed: b − a is this times the tangent. 0 unless the nearest point is inside an edge
  Potential<T> normal{};  ///< the energy, as a function of the gap
  Vector2<T> tangent;     ///< unit
  T sliding_force = 0;    ///< μ times the normal force, with the term's sign

  PLIANT_SHARED static ContactOf of(const Pair& pair, const LevelSet<T>& gap, const Potential<T>& normal, T friction) {
    const T steepness = pair.kind == PairKind::collider ? norm(gap.gradient) : 1;  // not 1 on an ellipse
    return {pair, 0, gap, 0, normal, perpendicular(gap.gradient) / steepness, -friction * normal.slope * steepness};
  }

  /// The motion of the node relative to the nearest point.
  PLIANT_SHARED Vector2<T> relative(const VectorsOf<T>& motion) const {
    return (motion[pair.point] - motion[pair.a]) - along * (motion[pair.b] - motion[pair.a]);
  }
  PLIANT_SHARED T slip(const VectorsOf<T>& motion) const { return dot(tangent, relative(motion)); }

  /// Friction's energy as a function of the slip over the step, with this contact's force and frame held fixed.
  PLIANT_SHARED Potential<T> friction(const ModelOf<T>& model, const VectorsOf<T>& displacement) const {
    return smoothed_slip(slip(displacement), sticking_slip(model)).times(sliding_force);
  }

  /// The force on the node. The other side feels the opposite.
  PLIANT_SHARED Vector2<T> force(const ModelOf<T>& model, const VectorsOf<T>& displacement, bool with_normal = true,
                                 bool with_friction = true) const {
    const T push = with_normal ? normal.slope : 0;
    const T drag = with_friction ? friction(model, displacement).slope : 0;
    return -(push * gap.gradient + drag * tangent);
  }

  /// Calls visit(point, share) to spread a vector on the node, and its opposite on the nearest point.
  PLIANT_SHARED void spread(const Vector2<T>& value, const auto& visit) const {
    visit(pair.point, value);
    visit(pair.a, (along - 1) * value);
    if (pair.a != pair.b) visit(pair.b, -along * value);
  }

  /// Adds block(i, j, wᵢ, wⱼ) for its points i ≤ j, whose relative motion is Σ w · motion.
  PLIANT_SHARED void add_blocks(auto& sink, const auto& block) const {
    const int points[3] = {pair.point, pair.a, pair.b};
    const double weights[3] = {1, along - 1, -along};
    const int count = pair.a == pair.b ? 2 : 3;
    for (int i = 0; i < count; ++i) {
      for (int j = i; j < count; ++j) sink.hessian(points[i], points[j], block(i, j, weights[i], weights[j]));
    }
  }
};

using Contact = ContactOf<double>;

/// How a lagged friction follows the contact of the same pair.
struct Lag {
  const Contact* leader = nullptr;
  double rate = 1;
  Vec2 error;         ///< in its force, at the last update
  int previous = -1;  ///< another at the same node
};

struct FrictionScratch {
  Vectors duals;        ///< per point: the friction expected, as a share of its limit; 0 if unknown
  Array<int> last_lag;  ///< per point: the head of its list of lags
  Array<Contact> lagged;
  Array<Lag> lags;
};

}  // namespace pliant::core
