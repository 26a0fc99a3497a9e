#pragma once

// Continuous collision detection (CCD): how much of a straight move leaves a gap open all the way.

#include "terms/contact/pair.hpp"
#include "terms/term.hpp"

namespace pliant::core {

/// The narrowest that a drive makes a gap, which depends on how well the two sides can give way.
PLIANT_SHARED inline double drive_floor(const Model& model, const Pair& pair, double along) {
  const PointTable& points = model.points;
  const auto is_held = [&](int point) { return points.drive[point] >= 0 || points.role[point] == Role::held; };
  const auto is_rigid = [&](int point) { return is_held(point) || points.piece[point] >= 0; };
  const auto are_all = [&](const auto& test) { return test(pair.point) && test(pair.a) && test(pair.b); };
  const Barrier<double> barrier = barrier_of(model, pair);
  if (are_all(is_held)) return barrier.reach / 4;
  const double most = 1e5 * barrier.kappa * barrier.reach;
  if (are_all(is_rigid)) {
    const double width = barrier.is_logarithmic
                             ? model.scales.dx
                             : barrier.kappa * barrier.reach / (barrier_strain * rigid_contact_modulus);
    return barrier.gap_under(min(model.contact.rigid_stress * width, most));
  }
  // Soft material may be crushed, but not to where rounding would decide which side a node is on. An edge hardly yields
  // beside an end that is held.
  const double yielding = !is_rigid(pair.point) ? 1 : (is_held(pair.a) ? 0 : 1 - along) + (is_held(pair.b) ? 0 : along);
  return barrier.gap_under(most * max(square(yielding), 0.004));
}

/// What a move must leave of a gap. From afar it may go straight into the barrier.
PLIANT_SHARED inline double kept_gap(double gap, double reach) { return min(kept_share * gap, 0.8 * reach); }

/// A pair part of the way through a move.
struct Approach {
  double distance;
  Vec2 normal;
  double along;
  double leads[2];  ///< how far the node is ahead of each end, along the normal

  PLIANT_SHARED Approach(const Model& model, const Pair& pair, const Vectors& x, const Vectors& move, double t) {
    const Tip<double> tip = tip_of(model, pair);
    const auto from = [&](int end) { return tip.from((x[pair.point] - x[end]) + t * (move[pair.point] - move[end])); };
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
    leads[0] = dot(normal, from_a) - tip.radius;
    leads[1] = dot(normal, from_b) - tip.radius;
    normal = tip.squashed(normal);
    distance = min(leads[0], leads[1]);
  }

  /// How much the driven points' part of the move narrows the gap: that of one drive, or with -1 of them all.
  PLIANT_SHARED bool is_closed_by(int drive, const Model& model, const Pair& pair, const Vectors& move) const {
    const auto driven = [&](int point) {
      const int owner = model.points.drive[point];
      return owner >= 0 && (drive < 0 || owner == drive) ? move[point] : Vec2{};
    };
    const Vec2 relative = (driven(pair.point) - driven(pair.a)) - along * (driven(pair.b) - driven(pair.a));
    return dot(normal, relative) < -1e-9 * (norm(relative) + model.scales.dx / 8);  // sliding along it does not count
  }
};

/// A pair part of the way through a move, with its edge taken for a whole line, behind which the distance is negative.
struct Facing {
  double distance;
  Vec2 normal;
  double along = 0;

  PLIANT_SHARED Facing(const Model& model, const Pair& pair, const Vectors& x, const Vectors& move, double t) {
    const Tip<double> tip = tip_of(model, pair);
    const auto from = [&](int end) { return tip.from((x[pair.point] - x[end]) + t * (move[pair.point] - move[end])); };
    const Vec2 from_a = from(pair.a);
    if (pair.kind == PairKind::collider) {
      const LevelSet<double> level = level_of(collider_at(model, pair.a).shape, from_a);
      distance = level.distance;
      normal = level.gradient;
      return;
    }
    const Vec2 span = from_a - from(pair.b);
    const Vec2 outward = perpendicular(span) / -norm(span);
    distance = dot(outward, from_a) - tip.radius;
    normal = tip.squashed(outward);
    along = dot(from_a, span) / squared_norm(span);
  }
};

/// The share of a move in which a node stays so far from the whole line of its edge. Twice the area of their triangle
/// is a quadratic, and the edge's length lies below its chord.
PLIANT_SHARED inline double line_bound(const Model& model, const Pair& pair, const Vectors& x, const Vectors& move,
                                       double gap) {
  const Tip<double> tip = tip_of(model, pair);
  const Vec2 arm = tip.from(x[pair.point] - x[pair.a]);
  const Vec2 span = tip.squashed(x[pair.b] - x[pair.a]);
  const Vec2 arm_change = tip.squashed(move[pair.point] - move[pair.a]);
  const Vec2 span_change = tip.squashed(move[pair.b] - move[pair.a]);
  const double side = cross(span, arm) < 0 ? -1 : 1;
  const double height = gap + tip.radius;
  const double spare = side * cross(span, arm) - height * norm(span);
  const double slope =
      side * (cross(span_change, arm) + cross(span, arm_change)) - height * (norm(span + span_change) - norm(span));
  return spare > 0 ? 1 / max(rate_of_root(side * cross(span_change, arm_change), slope, spare), 1.0) : 0;
}

/// Conservative advancement (Mirtich, 1996): go as far as the present separating axis allows, then take the axis there.
/// It would crawl where an edge rocks on a narrow gap, so it starts from the line's bound.
PLIANT_SHARED inline double ccd_step_bound(const Model& model, const Pair& pair, const Vectors& x, const Vectors& move,
                                           bool drives_move) {
  if (pair.kind == PairKind::vertex) return 1;  // its edges bound the move
  // Below this, rounding could decide which side the node is on.
  const double least_gap = 0x1p-40 * (abs(x[pair.point].x) + abs(x[pair.point].y) + model.scales.dx);
  if (!pair.has_collider() && !drives_move) {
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
    if (round == 0) {
      kept = max(kept_gap(now.distance, reach_of(model, pair)), min(least_gap, now.distance));
      // Rounding must not decide the root.
      if (pair.kind != PairKind::collider && !drives_move && kept > 0x1p10 * least_gap)
        t = line_bound(model, pair, x, move, kept);
      if (t == 1) return 1;
      if (t > 0) continue;
    }
    const bool floored = drives_move && now.is_closed_by(-1, model, pair, move);
    const double narrowest = floored ? max(kept, drive_floor(model, pair, now.along)) : kept;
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
