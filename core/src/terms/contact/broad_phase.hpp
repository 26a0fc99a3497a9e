#pragma once

// The broad phase: which nodes and edges come near each other on a straight move.

#include "terms/contact/box_tree.hpp"
#include "terms/contact/pair.hpp"
#include "terms/contact/surface_index.hpp"

namespace pliant::core {

/// Pairs count as near if they may come within `skin` of touching on the way from x to x + move.
struct BroadPhase {
  const Model& model;
  const SurfaceIndex& index;
  BoxTree& tree;
  const Vectors& x;
  const Vectors& move;
  double skin;

  PLIANT_SHARED void refit(const auto& team) const {
    const Array<Edge>& edges = model.surface.edges;
    tree.refit(team, [&](int e) { return swept_box(edges[e].a).with(swept_box(edges[e].b)); });
  }

  /// Calls visit(node, edge) for the nodes of a run of the tree, and the edges whose boxes come within range of theirs.
  PLIANT_SHARED void for_edges_near(int run, double range, const auto& visit) const {
    const Range own = tree.edges_of(run);
    const Body& body = model.bodies[model.points.body[model.surface.edges[own.first].a]];
    const auto is_of_body = [&](Range edges) {
      return body.edges.contains(edges.first) && body.edges.contains(edges.end() - 1);
    };
    tree.for_runs_meeting(tree.run_box(run).grown(range), [&](int other) {
      const Range targets = tree.edges_of(other);
      if (!body.is_soft && is_of_body(own) && is_of_body(targets)) return;  // it cannot touch itself
      for (int e = own.first; e < own.end(); ++e) {
        const int p = model.surface.edges[e].a;
        const Bounds box = swept_box(p).grown(range);
        if (!index.leads[e] || !box.meets(tree.run_box(other))) continue;
        for (int target = targets.first; target < targets.end(); ++target) {
          const Edge edge = model.surface.edges[target];
          if (!box.meets(tree.edge_box(target)) || p == edge.a) continue;
          if (!move_as_one(model, p, edge.a) || !move_as_one(model, p, edge.b)) visit(p, target);
        }
      }
    });
  }

  /// Whether an edge speaks for its first node, and that may touch p.
  PLIANT_SHARED bool is_near_vertex(double range, int p, int edge) const {
    const int a = model.surface.edges[edge].a;
    return index.leads[edge] && comes_within(range, p, a, a) && !are_excluded(model, p, a);
  }

  /// False only if the axis that separates them at the start keeps them that far apart to the end.
  PLIANT_SHARED bool comes_within(double range, int p, int a, int b, const Tip<double>& tip = {}) const {
    const Vec2 axis = -offset_from_segment(Vec2{}, tip.from(x[p] - x[a]), tip.from(x[p] - x[b]));
    const auto lead_over = [&](int end) { return dot(axis, tip.from((x[p] - x[end]) + (move[p] - move[end]))); };
    const double least = min(squared_norm(axis), min(lead_over(a), lead_over(b)));
    return least <= 0 || square(least) < square(range + tip.radius) * squared_norm(axis);
  }

 private:
  PLIANT_SHARED Bounds swept_box(int point) const { return bounds_of(x[point], x[point] + move[point]); }
};

}  // namespace pliant::core
