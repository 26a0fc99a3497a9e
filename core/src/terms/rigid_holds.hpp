#pragma once

// Holds and pins that share a rigid piece must leave it its shape. This term has no energy, and only says when not.

#include "terms/step.hpp"
#include "terms/term.hpp"

namespace pliant::core {

/// Whether no rigid motion takes all of a piece's fixed points to their places. `targets` are those of held nodes.
PLIANT_SHARED inline bool is_strained(const Span<FixedPoint>& points, const Vectors& targets) {
  constexpr double tolerance = 1e-4;  // of their spread; it forgives a command that is rounded to five digits
  const auto target_of = [&](const FixedPoint& point) { return point.node < 0 ? point.rest : targets[point.node]; };
  Vec2 rest_centre;
  Vec2 centre;
  for (const FixedPoint& point : points) {
    rest_centre += point.rest / points.size();
    centre += target_of(point) / points.size();
  }
  Vec2 turn;
  double spread = 0;
  for (const FixedPoint& point : points) {
    const Vec2 arm = point.rest - rest_centre;
    turn += turn_between(arm, target_of(point) - centre);
    spread += squared_norm(arm);
  }
  turn = norm(turn) > 0 ? turn / norm(turn) : Vec2{1, 0};
  double misfit = 0;
  for (const FixedPoint& point : points) {
    const Vec2 arm = point.rest - rest_centre;
    misfit += squared_norm(turn.x * arm + turn.y * perpendicular(arm) - (target_of(point) - centre));
  }
  return misfit > square(tolerance) * spread + 1e-24 * squared_norm(centre);
}

struct RigidHolds : Term {
  static constexpr bool has_rows = false;

  PLIANT_SHARED static int failure(const auto& /*team*/, const Step& step) {
    const SharedPieces& shared = step.model.shared_pieces;
    if (step.inputs.integrator.substep.share < 1) return -1;  // on its way, each hold takes its own path
    for (int i = 0; i < shared.failures.size(); ++i) {
      if (is_strained(shared.points[i], step.inputs.targets)) return shared.failures[i];
    }
    return -1;
  }
};

}  // namespace pliant::core
