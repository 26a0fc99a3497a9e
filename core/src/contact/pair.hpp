#pragma once

// Pairs of things that may touch, and the rules for which do.

#include "model/model.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

enum class PairKind {
  collider,
  edge,    ///< counts while the nearest point is inside the edge
  vertex,  ///< stands for the edges whose nearest point it is, less their double counting
  guard,   ///< an excluded edge: a frictionless barrier of very short reach keeps the surface from folding through it
  node,    ///< "node" contact
};

/// A boundary node and the edge (a, b). A vertex, a node or a collider's point is both a and b.
struct Pair {
  PairKind kind = PairKind::edge;
  int point = 0;
  int a = 0;
  int b = 0;

  PLIANT_SHARED friend bool operator==(const Pair& p, const Pair& q) {
    return p.point == q.point && p.a == q.a && p.b == q.b;
  }
};

PLIANT_SHARED inline const Collider& collider_at(const Model& model, int point) {
  return model.colliders[point - model.node_count];
}

/// The distance within which "node" contact acts.
PLIANT_SHARED inline double node_contact_reach(const ContactSettings& settings) { return 1.5 * settings.dx; }

/// A guard's reach, which leaves the rest shape free of force however fine the mesh is there.
PLIANT_SHARED inline double guard_reach(const Model& model, const Pair& pair) {
  const Vectors& rest = model.points.rest;
  return min(model.contact.dhat / 8, norm(offset_from_segment(rest[pair.point], rest[pair.a], rest[pair.b])) / 4);
}

/// Whether two nodes keep their distance: they are in one rigid piece or one kinematic body.
PLIANT_SHARED inline bool move_as_one(const Model& model, int p, int q) {
  const PointTable& points = model.points;
  if (points.piece[p] >= 0) return points.piece[p] == points.piece[q];
  return points.body[p] == points.body[q] && model.bodies[points.body[p]].kinematic;
}

PLIANT_SHARED inline bool are_excluded(const Model& model, int p, int q) {
  if (model.points.body[p] != model.points.body[q]) return false;
  if (move_as_one(model, p, q)) return true;
  const auto excluded = model.surface.excluded[p];
  return holds(excluded.first, excluded.size(), q);
}

}  // namespace pliant::core
