#pragma once

// Continuous collision detection (CCD): how much of a straight move leaves a gap open all the way.

#include "terms/contact/pair.hpp"
#include "terms/term.hpp"

namespace pliant::core {

/// The narrowest that a drive makes a gap.
PLIANT_SHARED inline double drive_floor(const Model& model, const Pair& pair) {
  const auto is_held_node = [&](int point) {
    return point < model.node_count && (model.points.drive[point] >= 0 || model.points.role[point] == Role::held);
  };
  const bool held_side = is_held_node(pair.point) || is_held_node(pair.a) || is_held_node(pair.b);
  // A collider may crush a body much further, but not to where rounding would decide which side a node is on.
  return model.contact.dhat * (held_side && pair.kind != PairKind::guard ? 0.25 : 1e-5);
}

/// A pair part of the way through a move.
struct Approach {
  double distance;
  Vec2 normal;
  double along;
  double leads[2];  ///< how far the node is ahead of each end, along the normal

  PLIANT_SHARED Approach(const Model& model, const Pair& pair, const Vectors& x, const Vectors& move, double t) {
    const auto from = [&](int end) { return (x[pair.point] - x[end]) + t * (move[pair.point] - move[end]); };
    const Vec2 from_a = from(pair.a);
    if (pair.kind == PairKind::collider) {
      const LevelSet<double> level = level_of(collider_at(model, pair.a).shape, from_a);
      distance = leads[0] = leads[1] = level.distance;
      normal = level.gradient;
      along = 0;
      return;
    }
    const Vec2 from_b = from(pair.b);
    const Vec2 span = from_a - from_b;
    along = nearest_fraction(from_a, Vec2{}, span);
    const bool inside = along > 0 && along < 1;
    const Vec2 axis = inside ? cross(span, from_a) * perpendicular(span) : (along == 0 ? from_a : from_b);
    normal = axis / norm(axis);
    leads[0] = dot(normal, from_a);
    leads[1] = dot(normal, from_b);
    distance = min(leads[0], leads[1]);
  }

  /// How much the driven points' part of the move narrows the gap: that of one drive, or with -1 of them all.
  PLIANT_SHARED bool is_closed_by(int drive, const Model& model, const Pair& pair, const Vectors& move) const {
    const auto driven = [&](int point) {
      const int owner = model.points.drive[point];
      return owner >= 0 && (drive < 0 || owner == drive) ? move[point] : Vec2{};
    };
    const Vec2 relative = (driven(pair.point) - driven(pair.a)) - along * (driven(pair.b) - driven(pair.a));
    return dot(normal, relative) < -1e-9 * (norm(relative) + model.contact.dhat);  // sliding along it does not count
  }
};

/// Conservative advancement (Mirtich, 1996): go as far as the present separating axis allows, then take the axis there.
PLIANT_SHARED inline double ccd_step_bound(const Model& model, const Pair& pair, const Vectors& x, const Vectors& move,
                                           bool drives_move) {
  if (pair.kind == PairKind::vertex) return 1;  // its edges bound the move
  // Below this, rounding could decide which side the node is on.
  const double least_gap = 0x1p-40 * (abs(x[pair.point].x) + abs(x[pair.point].y) + model.scales.dx);
  if (pair.kind != PairKind::collider && !drives_move) {
    const double speed =
        max(squared_norm(move[pair.point] - move[pair.a]), squared_norm(move[pair.point] - move[pair.b]));
    const Vec2 offset = offset_from_segment(x[pair.point], x[pair.a], x[pair.b]);
    if (speed < square(1 - kept_share) * squared_norm(offset) && squared_norm(offset) > square(least_gap / kept_share))
      return 1;
  }
  const int ends[2] = {pair.a, pair.b};
  double t = 0;
  double kept = 0;
  for (int round = 0; round < 32; ++round) {
    const Approach now(model, pair, x, move, t);
    if (round == 0) kept = max(kept_share * now.distance, min(least_gap, now.distance));
    const bool floored = drives_move && now.is_closed_by(-1, model, pair, move);
    const double narrowest = floored ? max(kept, drive_floor(model, pair)) : kept;
    double stride = 1 - t;
    bool arrives = true;
    for (int k = 0; k < 2; ++k) {
      const double closing = dot(now.normal, move[ends[k]] - move[pair.point]);
      if (closing <= 0 || closing * stride <= now.leads[k] - narrowest) continue;
      stride = max(0.0, now.leads[k] - narrowest) / closing;
      arrives = false;
    }
    if (arrives) return 1;
    if (!(now.distance > 1.01 * narrowest)) break;
    t += stride;
  }
  return t;
}

}  // namespace pliant::core
