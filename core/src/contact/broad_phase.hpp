#pragma once

// Finds the pairs that come near each other on a straight move.

#include "contact/box_tree.hpp"
#include "contact/pair.hpp"
#include "contact/surface_index.hpp"
#include "math/interruption.hpp"

namespace pliant::core {

/// Holds every pair that can be in contact while each point is within half a skin of its anchor.
struct NearPairs {
  Array<Pair> pairs;  ///< its size is the room there is
  int count = 0;
  Vectors anchor;
  bool valid = false;

  template <class Team>
  [[nodiscard]] PLIANT_SHARED bool covers(const Team& team, const SurfaceIndex& index, const Vectors& x,
                                          const Vectors& move) const {
    const auto stray = [&](int i) {
      const Vec2 start = x[index.points[i]] - anchor[index.points[i]];
      return max(squared_norm(start), squared_norm(start + move[index.points[i]]));
    };
    return valid && team.max(index.points.size(), stray) < square(index.skin / 2);
  }
};

class BroadPhase {
 public:
  /// Pairs count as near if they may come within `skin` of touching on the way from x to x + move.
  PLIANT_SHARED BroadPhase(const Model& model, const SurfaceIndex& index, const Vectors& x, const Vectors& move,
                           double skin)
      : model_(model),
        index_(index),
        x_(x),
        move_(move),
        skin_(skin),
        range_(skin +
               (model.contact.bodies == BodyContact::node ? node_contact_reach(model.contact) : model.contact.dhat)) {}

  /// Returns their number, even if `pairs` had no room for them all. After an interruption some are missing.
  template <class Team>
  PLIANT_STAGE int collect(const Team& team, BoxTree& tree, Array<Pair>& pairs) const {
    const Array<Edge>& edges = model_.surface.edges;
    tree.refit(team, [&](int e) { return swept_box(edges[e].a).with(swept_box(edges[e].b)); });
    return team.collect(tree.run_count(), pairs, [&](int run, const auto& emit) {
      if (is_interrupted()) return;
      for (const Collider& collider : model_.colliders) pair_with_collider(tree.edges_of(run), collider, emit);
      if (model_.contact.bodies == BodyContact::off) return;
      tree.for_runs_meeting(tree.run_box(run).grown(range_), [&](int other) { pair_runs(tree, run, other, emit); });
    });
  }

 private:
  [[nodiscard]] PLIANT_SHARED Box swept_box(int point) const {
    const Vec2 end = x_[point] + move_[point];
    return Box{x_[point], x_[point]}.with({end, end});
  }

  template <class Emit>
  PLIANT_SHARED void pair_with_collider(Range edges, const Collider& collider, const Emit& emit) const {
    const Shape<double>& shape = collider.shape;
    const double steepest = shape.kind == ShapeKind::ellipse ? max(1.0, shape.size.x / shape.size.y) : 1;
    for (int e = edges.first; e < edges.end(); ++e) {
      const int p = model_.surface.edges[e].a;
      const LevelSet<double> level = level_of(shape, x_[p] - x_[collider.point]);
      // A convex function lies above its tangent.
      const double lowest = level.distance + min(0.0, dot(level.gradient, move_[p] - move_[collider.point]));
      if (index_.leads[e] && lowest < model_.contact.dhat + steepest * skin_) {
        emit(Pair{PairKind::collider, p, collider.point, collider.point});
      }
    }
  }

  template <class Emit>
  PLIANT_SHARED void pair_runs(const BoxTree& tree, int run, int other, const Emit& emit) const {
    const Range targets = tree.edges_of(other);
    for (int e = tree.edges_of(run).first; e < tree.edges_of(run).end(); ++e) {
      const int p = model_.surface.edges[e].a;
      const Box box = swept_box(p).grown(range_);
      if (!index_.leads[e] || !box.meets(tree.run_box(other))) continue;
      for (int target = targets.first; target < targets.end(); ++target) {
        if (box.meets(tree.edge_box(target))) pair_with_edge(p, target, emit);
      }
    }
  }

  template <class Emit>
  PLIANT_SHARED void pair_with_edge(int p, int edge, const Emit& emit) const {
    const int a = model_.surface.edges[edge].a;  // Clang 14 cannot capture a structured binding.
    const int b = model_.surface.edges[edge].b;
    if (p == a || (move_as_one(model_, p, a) && move_as_one(model_, p, b))) return;
    const auto vertex_is_near = [&] {
      return index_.leads[edge] && comes_within(range_, p, a, a) && !are_excluded(model_, p, a);
    };
    if (model_.contact.bodies == BodyContact::node) {
      if (p < a && vertex_is_near()) emit(Pair{PairKind::node, p, a, a});
      return;
    }
    if (p == b || !comes_within(range_, p, a, b)) return;
    const Pair guard{PairKind::guard, p, a, b};
    if (!are_excluded(model_, p, a) && !are_excluded(model_, p, b)) {
      emit(Pair{PairKind::edge, p, a, b});
    } else if (model_.points.body[p] == model_.points.body[a]) {  // around a joint there is not even a guard
      if (const double reach = guard_reach(model_, guard); reach > 0 && comes_within(skin_ + reach, p, a, b))
        emit(guard);
    }
    if (vertex_is_near()) emit(Pair{PairKind::vertex, p, a, a});
  }

  /// False only if the axis that separates them at the start keeps them that far apart to the end.
  [[nodiscard]] PLIANT_SHARED bool comes_within(double range, int p, int a, int b) const {
    const Vec2 axis = offset_from_segment(x_[p], x_[a], x_[b]);
    const auto lead_over = [&](int end) { return dot(axis, (x_[p] - x_[end]) + (move_[p] - move_[end])); };
    const double least = min(squared_norm(axis), min(lead_over(a), lead_over(b)));
    return least <= 0 || square(least) < square(range) * squared_norm(axis);
  }

  const Model& model_;
  const SurfaceIndex& index_;
  const Vectors& x_;
  const Vectors& move_;
  double skin_;
  double range_;
};

}  // namespace pliant::core
