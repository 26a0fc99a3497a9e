#pragma once

// A rigid piece's nodes are carried by its three anchors: positions flow out from them, and forces back to them.

#include "model/model.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

/// Fills in the carried nodes of positions, or of a motion.
PLIANT_STAGE void prolong(const auto& team, const Model& model, Vectors& x) {
  for (const AffineBody& piece : model.pieces) {
    const Vec2 origin = x[piece.anchors[0]];
    const Vec2 first = x[piece.anchors[1]] - origin;
    const Vec2 second = x[piece.anchors[2]] - origin;
    team.for_each(piece.carried.count, [&](int i) {
      const Carried& carried = model.carried[piece.carried.first + i];
      x[carried.node] = origin + (carried.u * first + carried.v * second);
    });
  }
}

/// The transpose of prolong(): moves the forces on carried nodes to the anchors.
PLIANT_STAGE void restrict_to_anchors(const auto& team, const Model& model, Vectors& forces) {
  if (model.pieces.empty()) return;
  team.for_each(model.pieces.size(), [&](int p) {
    const AffineBody& piece = model.pieces[p];
    Vec2 total;
    Vec2 first;
    Vec2 second;
    for (int i = piece.carried.first; i < piece.carried.end(); ++i) {
      const Carried& carried = model.carried[i];
      const Vec2 force = forces[carried.node];
      total += force;
      first += carried.u * force;
      second += carried.v * force;
      forces[carried.node] = {};
    }
    forces[piece.anchors[0]] += total - (first + second);
    forces[piece.anchors[1]] += first;
    forces[piece.anchors[2]] += second;
  });
}

/// The mass of a piece, and the mass-weighted mean of a vector over its nodes.
struct PieceMean {
  double mass = 0;
  Vec2 value;
};

PLIANT_SHARED inline PieceMean mean_over(const Model& model, const AffineBody& piece, const Vectors& v) {
  PieceMean sum;
  const auto include = [&](int node) {
    sum.mass += model.points.mass[node];
    sum.value += model.points.mass[node] * v[node];
  };
  for (const int anchor : piece.anchors) include(anchor);
  for (int i = piece.carried.first; i < piece.carried.end(); ++i) include(model.carried[i].node);
  return {sum.mass, sum.value / sum.mass};
}

/// The columns x₁ − x₀ and x₂ − x₀ of the anchors.
PLIANT_SHARED inline Mat2 frame_of(const AffineBody& piece, const Vectors& x) {
  return from_columns(x[piece.anchors[1]] - x[piece.anchors[0]], x[piece.anchors[2]] - x[piece.anchors[0]]);
}

/// The rotation and uniform scaling nearest to a matrix, as scale · (cos θ, sin θ).
PLIANT_SHARED inline Vec2 similarity_of(const Mat2& a) { return {0.5 * (a.xx + a.yy), 0.5 * (a.yx - a.xy)}; }

}  // namespace pliant::core
