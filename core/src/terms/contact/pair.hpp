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

/// A Verlet list: every pair that can be in contact while each point is within half a skin of its anchor.
struct NeighbourList {
  Array<Pair> pairs;  ///< its size is the room there is
  int count = 0;
  int barrier_count = 0;  ///< the first pairs, which are BarrierContact's
  Vectors anchor;
  bool valid = false;
};

template <class T>
PLIANT_SHARED const ColliderOf<T>& collider_at(const ModelOf<T>& model, int point) {
  return model.colliders[point - model.node_count];
}

/// Of the bodies that two nodes belong to.
template <class T>
PLIANT_SHARED T friction_between(const ModelOf<T>& model, int p, int q) {
  return harmonic_mean(model.bodies[model.points.body[p]].friction, model.bodies[model.points.body[q]].friction);
}

/// A guard's reach, which leaves the rest shape free of force however fine the mesh is there.
template <class T>
PLIANT_SHARED T guard_reach(const ModelOf<T>& model, const Pair& pair) {
  const VectorsOf<T>& rest = model.points.rest;
  return min(model.contact.dhat / 8, norm(offset_from_segment(rest[pair.point], rest[pair.a], rest[pair.b])) / 4);
}

/// Whether two nodes keep their distance: they are in one rigid piece or one kinematic body.
template <class T>
PLIANT_SHARED bool move_as_one(const ModelOf<T>& model, int p, int q) {
  const PointTableOf<T>& points = model.points;
  if (points.piece[p] >= 0) return points.piece[p] == points.piece[q];
  return points.body[p] == points.body[q] && model.bodies[points.body[p]].kinematic;
}

template <class T>
PLIANT_SHARED bool are_excluded(const ModelOf<T>& model, int p, int q) {
  if (model.points.body[p] != model.points.body[q]) {
    const Lists<int>& passes = model.surface.passes;
    const auto passes_through = [&](int own, int other) {
      return contains_sorted(passes[own].first, passes[own].size(), model.points.body[other]);
    };
    return !passes.items.empty() && (passes_through(p, q) || passes_through(q, p));
  }
  if (move_as_one(model, p, q)) return true;
  const auto excluded = model.surface.excluded[p];
  return contains_sorted(excluded.first, excluded.size(), q);
}

}  // namespace pliant::core
