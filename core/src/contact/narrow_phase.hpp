#pragma once

// From a near pair to its contact, if it has one.

#include "contact/contact.hpp"

namespace pliant::core {
namespace detail {

/// Whether the point of the edge from v to w that is nearest to p lies past v.
PLIANT_SHARED inline bool is_past(const Vec2& p, const Vec2& v, const Vec2& w) { return dot(p - v, w - v) > 0; }

/// How many times b(|p − v|) counts: once for each edge whose nearest point is v, less (m − 1) / m for each of the m
/// edges at v that is not excluded. Beside a flat or convex surface these cancel.
PLIANT_SHARED inline double vertex_weight(const Model& model, int p, int v, const Vectors& x) {
  const auto neighbours = model.surface.neighbours[v];
  const int m = neighbours.size();
  int times_m = 0;
  for (const int w : neighbours) {
    if (!are_excluded(model, p, w)) times_m += is_past(x[p], x[v], x[w]) ? 1 - m : 1;
  }
  return static_cast<double>(times_m) / m;
}

PLIANT_SHARED inline double friction_between(const Model& model, int p, int q) {
  const double a = model.bodies[model.points.body[p]].friction;
  const double b = model.bodies[model.points.body[q]].friction;
  return a == 0 || b == 0 ? 0 : 2 * a * b / (a + b);
}

PLIANT_SHARED inline Contact make_contact(const Pair& pair, const Level<double>& gap, const Potential<double>& law,
                                          double stiffness, double friction) {
  const double steepness = pair.kind == PairKind::collider ? norm(gap.gradient) : 1;  // not 1 on an ellipse
  Contact contact{pair, 0, gap};
  contact.barrier = {stiffness * law.value, stiffness * law.slope, stiffness * law.curvature};
  contact.tangent = perpendicular(gap.gradient) / steepness;
  contact.sliding_force = -friction * contact.barrier.slope * steepness;
  return contact;
}

/// The contact with the nearest point of an edge, which is at `offset` from the node.
PLIANT_SHARED inline Contact edge_contact(const Pair& pair, const Vectors& x, double along, const Vec2& offset,
                                          double reach, double stiffness, double friction) {
  const bool inside = along > 0 && along < 1;
  const Vec2 span = x[pair.b] - x[pair.a];
  Level<double> gap = level_from_corner(offset);
  if (inside) {
    // The edge gives a sharper normal than a very short offset does.
    const Vec2 normal = perpendicular(span) / norm(span);
    gap = {gap.distance, dot(normal, offset) < 0 ? -normal : normal};
  }
  Contact contact = make_contact(pair, gap, barrier(gap.distance, reach), stiffness, friction);
  contact.along = along;
  contact.edge_length = inside ? dot(span, contact.tangent) : 0;
  return contact;
}

}  // namespace detail

template <class Emit>
PLIANT_SHARED void find_contact(const Model& model, const Pair& pair, const Vectors& x, const Emit& emit) {
  using namespace detail;
  const ContactSettings& settings = model.contact;
  const Vec2 p = x[pair.point];
  const Vec2 a = x[pair.a];
  const Vec2 b = x[pair.b];
  switch (pair.kind) {
    case PairKind::collider: {
      const Collider& collider = collider_at(model, pair.a);
      const Level<double> gap = level_of(collider.shape, p - a);
      if (gap.distance >= settings.dhat) return;
      return emit(make_contact(pair, gap, barrier(gap.distance, settings.dhat), settings.kappa, collider.friction));
    }
    case PairKind::edge: {
      if (square(cross(b - a, p - a)) >= square(settings.dhat) * squared_norm(b - a)) return;
      if (!is_past(p, a, b) || !is_past(p, b, a)) return;
      const double along = nearest_fraction(p, a, b);
      return emit(edge_contact(pair, x, along, (p - a) - along * (b - a), settings.dhat, settings.body_kappa,
                               friction_between(model, pair.point, pair.a)));
    }
    case PairKind::vertex: {
      if (squared_norm(p - a) >= square(settings.dhat)) return;
      const double weight = vertex_weight(model, pair.point, pair.a, x);
      if (weight == 0) return;
      const Level<double> gap = level_from_corner(p - a);
      return emit(make_contact(pair, gap, barrier(gap.distance, settings.dhat), weight * settings.body_kappa,
                               friction_between(model, pair.point, pair.a)));
    }
    case PairKind::guard: {
      const double along = nearest_fraction(p, a, b);
      const Vec2 offset = (p - a) - along * (b - a);
      if (squared_norm(offset) >= square(settings.dhat / 8)) return;
      const double reach = guard_reach(model, pair);
      if (squared_norm(offset) >= square(reach)) return;
      return emit(edge_contact(pair, x, along, offset, reach, settings.body_kappa * settings.dhat / reach, 0));
    }
    case PairKind::node: {
      const double reach = node_contact_reach(settings);
      if (squared_norm(p - a) >= square(reach) || p == a) return;
      const Level<double> gap = level_from_corner(p - a);
      return emit(make_contact(pair, gap, penalty(gap.distance, reach), 0.2 * settings.modulus,
                               friction_between(model, pair.point, pair.a)));
    }
  }
}

}  // namespace pliant::core
