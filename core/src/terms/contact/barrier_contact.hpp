#pragma once

// Incremental potential contact (IPC; Li et al., 2020): a barrier between nodes and the edges or colliders near them,
// and between the colliders' corners and edges.

#include "terms/contact/broad_phase.hpp"
#include "terms/contact/ccd.hpp"
#include "terms/step.hpp"

namespace pliant::core {
namespace detail {

/// Whether the point of the edge from v to w that is nearest to p lies past v, given p − v and p − w.
template <class T>
PLIANT_SHARED bool is_past(const Vector2<T>& from_v, const Vector2<T>& from_w) {
  return dot(from_v, from_v - from_w) > 0;
}

/// How many times b(|p − v|) counts: once for each edge whose nearest point is v, less (m − 1) / m for each of the m
/// edges at v that is not excluded. Beside a flat or convex surface these cancel.
///
/// Two corners that meet each count the other, so a face would gain by sliding off one that it lies flush with. Each
/// of them takes back a half of what it counts.
template <class T>
PLIANT_SHARED double vertex_weight(const ModelOf<T>& model, const Pair& pair, const auto& from) {
  const auto neighbours = model.surface.neighbours[pair.a];
  const int m = neighbours.size();
  const double taken_back = model.surface.is_corner[pair.point] && model.surface.is_corner[pair.a] ? 0.5 : 0;
  double times_m = 0;
  for (const int w : neighbours) {
    if (!are_excluded(model, pair.point, w)) times_m += (is_past(from(pair.a), from(w)) ? 1 - m : 1) - taken_back;
  }
  return times_m / m;
}

template <class T>
PLIANT_SHARED ContactOf<T> barrier_contact(const ModelOf<T>& model, const Pair& pair, const LevelSet<T>& gap,
                                           double weight = 1) {
  const Barrier<T> barrier = barrier_of(model, pair);
  return ContactOf<T>::of(pair, barrier.reach, gap, barrier(gap.distance).times(weight), friction_of(model, pair));
}

}  // namespace detail

struct BarrierContact : Term {
  static constexpr Account account = Account::contact;

  /// The broad phase, for the nodes of one run.
  PLIANT_SHARED static void find_pairs(const BroadPhase& phase, int run, Emitter<Pair>& emit) {
    const Model& model = phase.model;
    for (const Collider& collider : model.colliders) pair_with(collider, phase, run, emit);
    if (model.contact.bodies != BodyContact::ipc) return;
    const double range = phase.skin + model.contact.widest_reach;
    phase.for_edges_near(run, range, [&](int p, int edge) {
      const auto [a, b] = model.surface.edges[edge];
      if (p == b || !can_touch(model, p, model.contact.body_kappa) || !phase.comes_within(range, p, a, b)) return;
      const Pair guard{PairKind::guard, p, a, b};
      if (!are_excluded(model, p, a) && !are_excluded(model, p, b)) {
        emit({PairKind::edge, p, a, b});
      } else if (model.points.body[p] == model.points.body[a]) {  // around a joint there is not even a guard
        const double reach = reach_of(model, guard);
        if (reach > 0 && phase.comes_within(phase.skin + reach, p, a, b)) emit(guard);
      }
      if (phase.is_near_vertex(range, p, edge)) emit({PairKind::vertex, p, a, b});
    });
  }

  /// The narrow phase: emits a pair's contact, if it has one.
  template <class T, class Emit>
  PLIANT_SHARED static void find_contact(const ModelOf<T>& model, const Pair& pair, const VectorsOf<T>& x,
                                         Emit&& emit) {
    using namespace detail;
    if (pair.kind == PairKind::collider) {
      const LevelSet<T> gap = level_of(collider_at(model, pair.a).shape, x[pair.point] - x[pair.a]);
      if (gap.distance < reach_of(model, pair)) emit(barrier_contact(model, pair, gap));
      return;
    }
    const Tip<T> tip = tip_of(model, pair);
    const auto from = [&](int end) { return tip.from(x[pair.point] - x[end]); };
    const Vector2<T> from_a = from(pair.a);
    const Vector2<T> span = tip.squashed(x[pair.b] - x[pair.a]);
    if (square(cross(span, from_a)) >= square(tip.radius + model.contact.widest_reach) * squared_norm(span)) return;
    const bool inside = pair.kind != PairKind::vertex && is_past(from_a, from(pair.b)) && is_past(from(pair.b), from_a);
    if (pair.kind == PairKind::edge && !inside) return;

    const T along = pair.kind == PairKind::vertex ? T(0) : nearest_fraction(from_a, Vector2<T>{}, span);
    const Vector2<T> offset = from_a - along * span;
    if (squared_norm(offset) >= square(tip.radius + model.contact.widest_reach)) return;
    if (squared_norm(offset) >= square(tip.radius + reach_of(model, pair))) return;
    const double weight = pair.kind == PairKind::vertex ? vertex_weight(model, pair, from) : 1;
    if (weight == 0) return;

    LevelSet<T> gap = level_from_corner(offset);
    if (inside) {
      // The edge gives a sharper normal than a very short offset does.
      const Vector2<T> normal = perpendicular(cross(span, offset) < 0 ? -span : span) / norm(span);
      gap = {gap.distance, normal, perpendicular(normal)};
    }
    const T edge_length = inside ? dot(span, gap.flat) : 0;
    gap = {gap.distance - tip.radius, tip.squashed(gap.gradient), tip.squashed(gap.flat), gap.curvature};
    ContactOf<T> contact = barrier_contact(model, pair, gap, weight);
    contact.along = along;
    contact.edge_length = edge_length;
    if (pair.corner < 0 && !model.contact.is_nodal) {
      contact.neighbour = model.surface.neighbours[pair.point][0];
      const Vector2<T> arm = x[contact.neighbour] - x[pair.point];
      contact.lever = (cross(arm, offset) * perpendicular(contact.tangent) - dot(arm, offset) * contact.tangent) /
                      squared_norm(arm);
    }
    emit(contact);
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
      const Mat2 slide_turn = force * outer(gap.flat, gap.gradient);
      const Mat2 turn_turn =
          (force * (gap.distance + tip_of(step.model, contact.pair).radius)) * outer(gap.gradient, gap.gradient);
      const double weights[3] = {1, contact.along - 1, -contact.along};
      contact.add_blocks(sink, [&](int i, int j) {
        return (weights[i] * weights[j]) * relative + (weights[i] * turns[j]) * slide_turn +
               (turns[i] * weights[j]) * transpose(slide_turn) + (turns[i] * turns[j]) * turn_turn;
      });
    }
  }

  PLIANT_SHARED static double pair_bound(const auto& team, const Step& step, const Move& move) {
    return team.min(step.near.barrier_count, 1, [&](int i) {
      return ccd_step_bound(step.model, step.near.pairs[i], move.from, move.by, move.moves_held);
    });
  }

  /// A drive stalls if it would narrow a gap that is at its floor. As in CCD, that of a pair with no force counts too.
  PLIANT_STAGE static bool stall(const auto& team, const Step& step, const Vectors& move, Flags& stalled) {
    const auto blocks = [&](int row, int drive) PLIANT_OUTLINE {
      const Pair& pair = step.near.pairs[row];
      if (pair.kind == PairKind::vertex) return false;
      const Approach approach(step.model, pair, step.x, move, 0);
      if (approach.distance > 1.02 * drive_floor(step.model, pair, approach.along)) return false;
      return approach.is_closed_by(-1, step.model, pair, move) && approach.is_closed_by(drive, step.model, pair, move);
    };
    const int pairs = step.near.barrier_count;
    if (!team.any(pairs, [&](int row) { return blocks(row, -1); })) return false;
    bool has_stalled = false;
    for (int drive = 0; drive < stalled.size(); ++drive) {
      if (!team.any(pairs, [&](int row) { return blocks(row, drive); })) continue;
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
    const auto node = [&](int row) { return contacts[row].pair.node(); };
    team.for_each_by_key(contacts.size(), node,
                         [&](int row) { total[node(row)].x += abs(contacts[row].normal.curvature); });
  }

 private:
  /// A stated κ is that of every boundary node.
  PLIANT_SHARED static bool can_touch(const Model& model, int node, double stated_kappa) {
    return stated_kappa > 0 || model.points.firmness[node] > 0;
  }

  PLIANT_SHARED static void pair_with(const Collider& collider, const BroadPhase& phase, int run, Emitter<Pair>& emit) {
    const Model& model = phase.model;
    const Shape<double>& shape = collider.shape;
    const int c = collider.point;
    const double steepest = shape.kind == ShapeKind::ellipse ? max(1.0, shape.size.x / shape.size.y) : 1;
    const double range = model.contact.widest_reach + steepest * phase.skin;
    const LevelSet<double> nearest = lowest_level(shape, phase.x[c], phase.tree.run_box(run));
    if (nearest.distance - max(0.0, dot(nearest.gradient, phase.move[c])) >= range) return;

    const Range edges = phase.tree.edges_of(run);
    for (int e = edges.first; e < edges.end(); ++e) {
      const auto [a, b] = model.surface.edges[e];
      const LevelSet<double> level = level_of(shape, phase.x[a] - phase.x[c]);
      const double lowest = level.distance + min(0.0, dot(level.gradient, phase.move[a] - phase.move[c]));
      if (phase.index.leads[e] && lowest < range && can_touch(model, a, model.contact.kappa))
        emit({PairKind::collider, a, c, c});
      for (int k = 0; k < corner_count(shape) && !model.contact.is_nodal; ++k) {
        const Tip<double> tip = tip_of(model, {PairKind::edge, c, a, b, k});
        if (!phase.comes_within(range, c, a, b, tip)) continue;
        emit({PairKind::edge, c, a, b, k});
        if (phase.index.leads[e] && phase.comes_within(range, c, a, a, tip)) emit({PairKind::vertex, c, a, b, k});
      }
    }
  }
};

}  // namespace pliant::core
