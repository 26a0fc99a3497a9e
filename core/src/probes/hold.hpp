#pragma once

// The probes of a hold.

#include "probes/probe_reader.hpp"
#include "terms/penalty_holds.hpp"

namespace pliant::core {

/// One of the points of a hold's drive.
template <class T>
struct HeldPoint {
  const StepEndOf<T>& end;
  int point;

  PLIANT_SHARED bool is_guide() const { return point >= end.model.node_count; }
  PLIANT_SHARED const Guided& guided() const { return end.model.guided[point - end.model.guided[0].guide]; }
  PLIANT_SHARED int node() const { return is_guide() ? guided().node : point; }
  PLIANT_SHARED Matrix2<T> projection() const {
    return PenaltyHolds::projection(end, PenaltyHolds::hold_of(end, guided()));
  }

  /// On its node. A spring's is the balance of the other forces, which unlike its own stretch has all its digits.
  PLIANT_SHARED PLIANT_OUTLINE Vector2<T> force() const {
    if (!is_guide()) return end.gradient[point] + end.residual_at(point);
    const T stiffness = PenaltyHolds::stiffness_of(end, guided());
    const Vector2<T> residual = stiffness > 0 && guided().has_residual ? end.residual_at(guided().node) : Vector2<T>{};
    return projection() * residual - stiffness * PenaltyHolds::stretch(end, guided(), end.x);
  }

  /// From its node to its target.
  PLIANT_SHARED PLIANT_OUTLINE Vector2<T> lag() const {
    if (!is_guide()) return end.inputs.targets[point] - end.x[point];
    if (end.model.points.drive[guided().node] >= 0) return {};
    return projection() * (end.inputs.targets[point] - end.x[guided().node]);
  }
};

struct HoldReaction {
  Range points;  ///< in Model::driven

  static ProbeType type() { return {"reaction", "N/m", 2, ProbeNeeds::gradient, {}, "hold"}; }
  static HoldReaction read(ProbeReader& reader) { return {reader.model.drives[reader.subject()].points}; }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    return vector_sum(team, points.count, [&](int i) {
      return HeldPoint<T>{end, end.model.driven[points.first + i]}.force();
    });
  }
};

/// How far it is from its targets.
struct HoldLag {
  Range points;

  static ProbeType type() { return {"lag", "m", 1, ProbeNeeds::motion, {}, "hold"}; }
  static HoldLag read(ProbeReader& reader) { return {reader.model.drives[reader.subject()].points}; }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    return {sqrt(team.max(points.count, [&](int i) {
      return squared_norm(HeldPoint<T>{end, end.model.driven[points.first + i]}.lag());
    }))};
  }
};

}  // namespace pliant::core
