#pragma once

// Incremental potential contact (IPC; Li et al., 2020): a barrier between nodes and the edges or colliders near them.

#include "terms/contact/broad_phase.hpp"
#include "terms/contact/ccd.hpp"
#include "terms/step.hpp"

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
  ContactOf<T> contact = ContactOf<T>::of(pair, gap, barrier(gap.distance, reach).times(stiffness), friction);
  contact.along = along;
  contact.edge_length = inside ? dot(span, contact.tangent) : 0;
  return contact;
}

}  // namespace detail

struct BarrierContact : Term {
  /// The broad phase, for the nodes of one run.
  PLIANT_SHARED static void find_pairs(const BroadPhase& phase, int run, Emitter<Pair>& emit) {
    const Model& model = phase.model;
    for (const Collider& collider : model.colliders) pair_with(collider, phase, phase.tree.edges_of(run), emit);
    if (model.contact.bodies != BodyContact::ipc) return;
    const double range = phase.skin + model.contact.dhat;
    phase.for_edges_near(run, range, [&](int p, int edge) {
      const auto [a, b] = model.surface.edges[edge];
      if (p == b || !phase.comes_within(range, p, a, b)) return;
      const Pair guard{PairKind::guard, p, a, b};
      if (!are_excluded(model, p, a) && !are_excluded(model, p, b)) {
        emit({PairKind::edge, p, a, b});
      } else if (model.points.body[p] == model.points.body[a]) {  // around a joint there is not even a guard
        const double reach = guard_reach(model, guard);
        if (reach > 0 && phase.comes_within(phase.skin + reach, p, a, b)) emit(guard);
      }
      if (phase.is_near_vertex(range, p, edge)) emit({PairKind::vertex, p, a, a});
    });
  }

  /// The narrow phase: emits a pair's contact, if it has one.
  template <class T, class Emit>
  PLIANT_SHARED static void find_contact(const ModelOf<T>& model, const Pair& pair, const VectorsOf<T>& x,
                                         Emit&& emit) {
    using namespace detail;
    const ContactSettingsOf<T>& settings = model.contact;
    const Vector2<T> p = x[pair.point];
    const Vector2<T> a = x[pair.a];
    const Vector2<T> b = x[pair.b];
    if (pair.kind == PairKind::collider) {
      const ColliderOf<T>& collider = collider_at(model, pair.a);
      const LevelSet<T> gap = level_of(collider.shape, p - a);
      if (gap.distance >= settings.dhat) return;
      emit(ContactOf<T>::of(pair, gap, barrier(gap.distance, settings.dhat).times(settings.kappa), collider.friction));
    } else if (pair.kind == PairKind::edge) {
      if (square(cross(b - a, p - a)) >= square(settings.dhat) * squared_norm(b - a)) return;
      if (!is_past(p, a, b) || !is_past(p, b, a)) return;
      const T along = nearest_fraction(p, a, b);
      emit(edge_contact(pair, x, along, (p - a) - along * (b - a), settings.dhat, settings.body_kappa,
                        friction_between(model, pair.point, pair.a)));
    } else if (pair.kind == PairKind::vertex) {
      if (squared_norm(p - a) >= square(settings.dhat)) return;
      const double weight = vertex_weight(model, pair.point, pair.a, x);
      if (weight == 0) return;
      const LevelSet<T> gap = level_from_corner(p - a);
      emit(ContactOf<T>::of(pair, gap, barrier(gap.distance, settings.dhat).times(weight * settings.body_kappa),
                            friction_between(model, pair.point, pair.a)));
    } else {
      const T along = nearest_fraction(p, a, b);
      const Vector2<T> offset = (p - a) - along * (b - a);
      if (squared_norm(offset) >= square(settings.dhat / 8)) return;
      const T reach = guard_reach(model, pair);
      if (squared_norm(offset) >= square(reach)) return;
      emit(edge_contact(pair, x, along, offset, reach, settings.body_kappa * settings.dhat / reach, T(0)));
    }
  }

  PLIANT_SHARED static int rows(const auto& step) { return step.active.barrier_count; }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const ContactOf<T>& contact = step.active.contacts[row];
    const LevelSet<T>& gap = contact.gap;
    sink.energy(contact.normal.value);
    contact.spread(contact.normal.slope * gap.gradient, sink.gradient);
    if constexpr (Sink::wants_hessian) {
      const auto convex = [&](double exact) { return positive(exact, sink.convexity); };
      const Mat2 relative = convex(contact.normal.curvature) * outer(gap.gradient, gap.gradient) +
                            convex(contact.normal.slope * gap.curvature) * outer(gap.flat, gap.flat);
      // When the edge turns by θ and the node slides by s, the gap changes by −θ s − ½ d θ².
      const double per_length = contact.edge_length == 0 ? 0 : 1 / contact.edge_length;
      const double turns[3] = {0, -per_length, per_length};
      const double force = blend(-contact.normal.slope, 0.0, sink.convexity);
      const Mat2 slide_turn = force * outer(contact.tangent, gap.gradient);
      const Mat2 turn_turn = (force * gap.distance) * outer(gap.gradient, gap.gradient);
      contact.add_blocks(sink, [&](int i, int j, double weight_i, double weight_j) {
        return (weight_i * weight_j) * relative + (weight_i * turns[j]) * slide_turn +
               (turns[i] * weight_j) * transpose(slide_turn) + (turns[i] * turns[j]) * turn_turn;
      });
    }
  }

  PLIANT_SHARED static double pair_bound(const auto& team, const Step& step, const Move& move) {
    return team.min(step.near.barrier_count, 1, [&](int i) {
      return ccd_step_bound(step.model, step.near.pairs[i], move.from, move.by, move.moves_held);
    });
  }

  /// A drive stalls if it would narrow a gap that is at its floor.
  PLIANT_STAGE static bool stall(const auto& team, const Step& step, const Vectors& move, Flags& stalled) {
    const auto blocks = [&](int row, int drive) PLIANT_OUTLINE {
      const Pair& pair = step.active.contacts[row].pair;
      if (step.active.contacts[row].gap.distance > 1.02 * drive_floor(step.model, pair)) return false;
      const Approach approach(step.model, pair, step.x, move, 0);
      return approach.is_closed_by(-1, step.model, pair, move) && approach.is_closed_by(drive, step.model, pair, move);
    };
    if (!team.any(rows(step), [&](int row) { return blocks(row, -1); })) return false;
    bool has_stalled = false;
    for (int drive = 0; drive < stalled.size(); ++drive) {
      if (!team.any(rows(step), [&](int row) { return blocks(row, drive); })) continue;
      team.once([&] { stalled[drive] = 1; });
      has_stalled = true;
    }
    return has_stalled;
  }

  /// In a narrow gap even a tiny move changes the force a great deal.
  PLIANT_SHARED static bool is_sensitive_to(const auto& team, const Step& step, const Vectors& move, double rounding) {
    return team.any(rows(step), [&](int row) {
      const Contact& contact = step.active.contacts[row];
      return abs(dot(contact.gap.gradient, contact.relative(move))) > 0.01 * contact.gap.distance + rounding;
    });
  }

  /// For every contact, with a barrier or not.
  PLIANT_SHARED static void add_transient_stiffness(const auto& team, const Step& step, Vectors& total) {
    const Span<Contact> contacts = step.active.contacts;
    const auto node = [&](int row) { return contacts[row].pair.point; };
    team.for_each_by_key(contacts.size(), node,
                         [&](int row) { total[node(row)].x += abs(contacts[row].normal.curvature); });
  }

 private:
  PLIANT_SHARED static void pair_with(const Collider& collider, const BroadPhase& phase, Range edges,
                                      Emitter<Pair>& emit) {
    const Shape<double>& shape = collider.shape;
    const double steepest = shape.kind == ShapeKind::ellipse ? max(1.0, shape.size.x / shape.size.y) : 1;
    for (int e = edges.first; e < edges.end(); ++e) {
      const int p = phase.model.surface.edges[e].a;
      const LevelSet<double> level = level_of(shape, phase.x[p] - phase.x[collider.point]);
      // A convex function lies above its tangent.
      const double lowest = level.distance + min(0.0, dot(level.gradient, phase.move[p] - phase.move[collider.point]));
      if (phase.index.leads[e] && lowest < phase.model.contact.dhat + steepest * phase.skin) {
        emit({PairKind::collider, p, collider.point, collider.point});
      }
    }
  }
};

}  // namespace pliant::core
