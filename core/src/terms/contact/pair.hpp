#pragma once

// Pairs of things that may touch, and the rules for which do.

#include "model/model.hpp"
#include "team/vectors.hpp"
#include "terms/contact/barrier.hpp"

namespace pliant::core {

enum class PairKind {
  collider,
  edge,    ///< counts while the nearest point is inside the edge
  vertex,  ///< stands for the edges whose nearest point it is, less their double counting
  guard,   ///< an excluded edge: a frictionless barrier of very short reach keeps the surface from folding through it
  node,    ///< "node" contact
};

/// A boundary node, or a collider's corner, and the edge (a, b). A vertex is the a of such an edge. The other side of a
/// `collider` or a `node` pair is both a and b.
struct Pair {
  PairKind kind = PairKind::edge;
  int point = 0;
  int a = 0;
  int b = 0;
  int corner = -1;  ///< if `point` is a collider's

  PLIANT_SHARED int operator[](int k) const { return k == 0 ? point : k == 1 ? a : b; }
  /// One of its nodes, under which it is filed.
  PLIANT_SHARED int node() const { return corner < 0 ? point : a; }
  PLIANT_SHARED bool has_collider() const { return kind == PairKind::collider || corner >= 0; }

  PLIANT_SHARED friend bool operator==(const Pair& p, const Pair& q) {
    return p.point == q.point && p.a == q.a && p.b == q.b && p.kind == q.kind && p.corner == q.corner;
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

template <class T>
PLIANT_SHARED const BodyOf<T>& body_at(const ModelOf<T>& model, int node) {
  return model.bodies[model.points.body[node]];
}

/// What touches the pair's edge.
template <class T>
PLIANT_SHARED Tip<T> tip_of(const ModelOf<T>& model, const Pair& pair) {
  return pair.corner < 0 ? Tip<T>{} : model.contact.tip_of(collider_at(model, pair.point).shape, pair.corner);
}

template <class T>
PLIANT_SHARED T friction_of(const ModelOf<T>& model, const Pair& pair) {
  if (pair.has_collider()) return collider_at(model, pair.corner < 0 ? pair.a : pair.point).friction;
  if (pair.kind == PairKind::guard) return 0;
  return harmonic_mean(body_at(model, pair.point).friction, body_at(model, pair.a).friction);
}

/// The gap d̂ at which a pair's barrier sets in.
template <class T>
PLIANT_SHARED T reach_of(const ModelOf<T>& model, const Pair& pair) {
  const T own = body_at(model, pair.node()).reach;
  if (pair.kind == PairKind::collider) return own;
  if (pair.corner >= 0) return model.contact.kappa > 0 ? own / 8 : own;
  if (pair.kind != PairKind::guard) return min(own, body_at(model, pair.a).reach);
  // A guard leaves the rest shape free of force, however fine the mesh is there.
  const VectorsOf<T>& rest = model.points.rest;
  const T apart = norm(offset_from_segment(rest[pair.point], rest[pair.a], rest[pair.b]));
  return min(model.contact.dhat > 0 ? own / 8 : own, apart / 4);
}

template <class T>
PLIANT_SHARED Barrier<T> barrier_of(const ModelOf<T>& model, const Pair& pair) {
  const T reach = reach_of(model, pair);
  const T stated = pair.has_collider() ? model.contact.kappa : model.contact.body_kappa;
  if (stated > 0) return {reach, reach == model.contact.dhat ? stated : stated * model.contact.dhat / reach, true};
  if (pair.kind == PairKind::collider)
    return {reach, barrier_strain * model.points.firmness[pair.point] / reach, false};
  const BodyOf<T>& other = body_at(model, pair.a);
  T firmness = other.firmness;
  if (pair.corner < 0) {
    const BodyOf<T>& own = body_at(model, pair.point);
    firmness = min(model.points.firmness[pair.point] * (own.is_soft ? T(1) : other.hardness),
                   other.firmness * (other.is_soft ? T(1) : own.hardness));
  }
  return {reach, barrier_strain * firmness / reach, false};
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
  if (model.points.body[p] != model.points.body[q]) {  // one may be a collider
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
