#pragma once

// A move that is right to a hundredth of an element may still close a gap, and CCD would then cut all of it short for
// that one pair. So the soft nodes that are to blame first give way along the normal, as in a projected Newton method.

#include "terms/contact/ccd.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// Finds the change to a move that leaves each gap most of what it has, or of its reach. A search may take half.
PLIANT_STAGE void find_deflection(const auto& team, const Step& step, const Move& move, Vectors& change) {
  const Model& model = step.model;
  const Array<Pair>& pairs = step.near.pairs;
  const auto can_yield = [&](int point) {
    return model.points.role[point] == Role::free && model.points.piece[point] < 0;
  };
  const auto point_of = [&](int i) { return pairs[i / 3][i % 3]; };
  clear(team, change);
  team.for_each_by_key(3 * step.near.barrier_count, point_of, [&](int i) {
    const Pair& pair = pairs[i / 3];
    if (pair.kind == PairKind::vertex || !can_yield(point_of(i))) return;
    const Facing end(model, pair, move.from, move.by, 1);
    if (!(end.distance < model.contact.widest_reach) || end.along < 0 || end.along > 1) return;
    const double start = Facing(model, pair, move.from, move.by, 0).distance;
    const double shortfall = (move.moves_held ? 0.8 : 0.5) * min(start, reach_of(model, pair)) - end.distance;
    if (!(start > 0 && shortfall > 0 && shortfall < step.surface.skin)) return;

    const bool is_shared = i % 3 == 0 ? can_yield(pair.a) && can_yield(pair.b) : can_yield(pair.point);
    const Vec2 away = (i % 3 == 0 ? 1 : -1) / squared_norm(end.normal) * end.normal;
    Vec2& own = change[point_of(i)];
    own += max((is_shared ? 0.5 : 1) * shortfall - dot(own, away) / squared_norm(away), 0.0) * away;
  });
}

}  // namespace pliant::core
