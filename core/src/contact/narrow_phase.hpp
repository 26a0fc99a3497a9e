#pragma once

// From a near pair to its contact, if it has one.

#include "contact/contact.hpp"

namespace pliant::core {
namespace detail {

/// Whether the point of the edge from v to w that is nearest to p lies past v.
template <class T>
PLIANT_SHARED bool is_past(const Vector2<T>& p, const Vector2<T>& v, const Vector2<T>& w) {
  return dot(p - v, w - v) > 0;
}

/// How many times b(|p − v|) counts: once for each edge whose nearest point is v, less (m − 1) / m for each of the m
/// edges at v that is not excluded. Beside a flat or convex surface these cancel.
template <class T>
PLIANT_SHARED double vertex_weight(const ModelOf<T>& model, int p, int v, const VectorsOf<T>& x) {
  const auto neighbours = model.surface.neighbours[v];
  const int m = neighbours.size();
  int times_m = 0;
  for (const int w : neighbours) {
    if (!are_excluded(model, p, w)) times_m += is_past(x[p], x[v], x[w]) ? 1 - m : 1;
  }
  return static_cast<double>(times_m) / m;
}

template <class T>
PLIANT_SHARED T friction_between(const ModelOf<T>& model, int p, int q) {
  return harmonic_mean(model.bodies[model.points.body[p]].friction, model.bodies[model.points.body[q]].friction);
}

template <class T>
PLIANT_SHARED ContactOf<T> make_contact(const Pair& pair, const LevelSet<T>& gap, const Potential<T>& law, T stiffness,
                                        T friction) {
  const T steepness = pair.kind == PairKind::collider ? norm(gap.gradient) : 1;  // not 1 on an ellipse
  ContactOf<T> contact{pair, 0, gap};
  contact.barrier = {stiffness * law.value, stiffness * law.slope, stiffness * law.curvature};
  contact.tangent = perpendicular(gap.gradient) / steepness;
  contact.sliding_force = -friction * contact.barrier.slope * steepness;
  return contact;
}

/// The contact with the nearest point of an edge, which is at `offset` from the node.
template <class T>
PLIANT_SHARED ContactOf<T> edge_contact(const Pair& pair, const VectorsOf<T>& x, T along, const Vector2<T>& offset,
                                        T reach, T stiffness, T friction) {
  const bool inside = along > 0 && along < 1;  // NOLINT(misc-redundant-expression): it takes T for an integer
  const Vector2<T> span = x[pair.b] - x[pair.a];
  LevelSet<T> gap = level_from_corner(offset);
  if (inside) {
    // The edge gives a sharper normal than a very short offset does.
    const Vector2<T> normal = perpendicular(span) / norm(span);
    gap = {gap.distance, dot(normal, offset) < 0 ? -normal : normal};
  }
  ContactOf<T> contact = make_contact(pair, gap, barrier(gap.distance, reach), stiffness, friction);
  contact.along = along;
  contact.edge_length = inside ? dot(span, contact.tangent) : 0;
  return contact;
}

}  // namespace detail

template <class Emit, class T>
PLIANT_SHARED void find_contact(const ModelOf<T>& model, const Pair& pair, const VectorsOf<T>& x, const Emit& emit) {
  using namespace detail;
  const ContactSettingsOf<T>& settings = model.contact;
  const Vector2<T> p = x[pair.point];
  const Vector2<T> a = x[pair.a];
  const Vector2<T> b = x[pair.b];
  switch (pair.kind) {
    case PairKind::collider: {
      const ColliderOf<T>& collider = collider_at(model, pair.a);
      const LevelSet<T> gap = level_of(collider.shape, p - a);
      if (gap.distance >= settings.dhat) return;
      return emit(make_contact(pair, gap, barrier(gap.distance, settings.dhat), settings.kappa, collider.friction));
    }
    case PairKind::edge: {
      if (square(cross(b - a, p - a)) >= square(settings.dhat) * squared_norm(b - a)) return;
      if (!is_past(p, a, b) || !is_past(p, b, a)) return;
      const T along = nearest_fraction(p, a, b);
      return emit(edge_contact(pair, x, along, (p - a) - along * (b - a), settings.dhat, settings.body_kappa,
                               friction_between(model, pair.point, pair.a)));
    }
    case PairKind::vertex: {
      if (squared_norm(p - a) >= square(settings.dhat)) return;
      const double weight = vertex_weight(model, pair.point, pair.a, x);
      if (weight == 0) return;
      const LevelSet<T> gap = level_from_corner(p - a);
      return emit(make_contact(pair, gap, barrier(gap.distance, settings.dhat), weight * settings.body_kappa,
                               friction_between(model, pair.point, pair.a)));
    }
    case PairKind::guard: {
      const T along = nearest_fraction(p, a, b);
      const Vector2<T> offset = (p - a) - along * (b - a);
      if (squared_norm(offset) >= square(settings.dhat / 8)) return;
      const T reach = guard_reach(model, pair);
      if (squared_norm(offset) >= square(reach)) return;
      return emit(edge_contact(pair, x, along, offset, reach, settings.body_kappa * settings.dhat / reach, T(0)));
    }
    case PairKind::node: {
      const T reach = node_contact_reach(settings);
      if (squared_norm(p - a) >= square(reach) || p == a) return;
      const LevelSet<T> gap = level_from_corner(p - a);
      return emit(make_contact(pair, gap, penalty(gap.distance, reach), 0.2 * settings.modulus,
                               friction_between(model, pair.point, pair.a)));
    }
  }
}

}  // namespace pliant::core
