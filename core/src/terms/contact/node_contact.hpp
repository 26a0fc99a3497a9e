#pragma once

// "node" contact, as in Diff_2D_FEM: the penalty ½ k (r − d)² between boundary nodes that are nearer than r.

#include "terms/contact/broad_phase.hpp"
#include "terms/step.hpp"

namespace pliant::core {

struct NodeContact : Term {
  static constexpr Account account = Account::contact;

  template <class T>
  PLIANT_SHARED static T reach(const ModelOf<T>& model) {
    return 1.5 * model.scales.dx;
  }

  PLIANT_SHARED static void find_pairs(const BroadPhase& phase, int run, Emitter<Pair>& emit) {
    const double range = phase.skin + reach(phase.model);
    phase.for_edges_near(run, range, [&](int p, int edge) {
      const int other = phase.model.surface.edges[edge].a;
      if (p < other && phase.is_near_vertex(range, p, edge)) emit({PairKind::node, p, other, other});
    });
  }

  template <class T, class Emit>
  PLIANT_SHARED static void find_contact(const ModelOf<T>& model, const Pair& pair, const VectorsOf<T>& x,
                                         Emit&& emit) {
    const Vector2<T> offset = x[pair.point] - x[pair.a];
    if (squared_norm(offset) >= square(reach(model)) || offset == Vector2<T>{}) return;
    const LevelSet<T> gap = detail::level_from_corner(offset);
    const T overlap = reach(model) - gap.distance;
    const Potential<T> penalty{0.5 * square(overlap), -overlap, T(1)};
    emit(ContactOf<T>::of(pair, reach_of(model, pair), gap, penalty.times(0.2 * model.scales.modulus),
                          friction_of(model, pair)));
  }

  PLIANT_SHARED static int rows(const auto& step) { return step.active.contacts.size() - step.active.barrier_count; }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const ContactOf<T>& contact = step.active.contacts[step.active.barrier_count + row];
    const LevelSet<T>& gap = contact.gap;
    sink.energy(contact.normal.value);
    add_between(sink, contact.pair.a, contact.pair.point, contact.normal.slope * gap.gradient,
                contact.normal.curvature * outer(gap.gradient, gap.gradient) +
                    blend(contact.normal.slope * gap.curvature, T(0), sink.convexity) * outer(gap.flat, gap.flat));
  }
};

}  // namespace pliant::core
