#pragma once

// A barrier that is out of reach, or has only just set in, has no stiffness to warn Newton's method, and CCD then cuts
// the whole move short at the first such pair. Taken one by one, many contacts would cost as many iterations.
//
// So, as in a primal-dual interior point method (Nocedal and Wright, 2006, chapter 19), a node that the last direction
// would have driven into a surface has a dual variable: the force to expect. It gets the stiffness that would stop it
// where the barrier has that force. This term has no energy, and so no say in the answer.

#include "terms/contact/ccd.hpp"
#include "terms/step.hpp"

namespace pliant::core {

struct Foresight : Term {
  PLIANT_SHARED static int rows(const auto& step) { return step.scratch.foresees ? step.surface.points.size() : 0; }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    if constexpr (Sink::wants_hessian) {
      const Expectation& expected = step.scratch.expectations[step.surface.points[row]];
      if (expected.force == 0) return;
      const Secant secant(step, expected);
      if (secant.excess == 0) return;
      const double weights[3] = {1, expected.along - 1, -expected.along};
      const Mat2 block = secant.excess * outer(secant.gap.normal, secant.gap.normal);
      Contact{expected.pair}.add_blocks(sink, [&](int i, int j) { return (weights[i] * weights[j]) * block; });
    }
  }

  PLIANT_SHARED static void add_transient_stiffness(const auto& team, const Step& step, Vectors& total) {
    team.for_each(rows(step), [&](int row) {
      const int node = step.surface.points[row];
      if (step.scratch.expectations[node].force > 0)
        total[node].x += Secant(step, step.scratch.expectations[node]).excess;
    });
  }

  PLIANT_STAGE static void update_duals(const auto& team, const Step& step, const Vectors* direction) {
    const Array<int>& points = step.surface.points;
    Array<Expectation>& all = step.scratch.expectations;
    team.for_each(points.size(), [&](int i) {
      Expectation& expected = all[points[i]];
      if (direction == nullptr || expected.force == 0) return void(expected = {});
      const Secant secant(step, expected);
      const double closing = -dot(secant.gap.normal, Contact{expected.pair, 0, expected.along}.relative(*direction));
      const double force = -secant.barrier.slope + (secant.barrier.curvature + secant.excess) * closing;
      expected.force = secant.excess > 0 && closing > 0 ? force : 0;
      expected.is_new = false;
    });
    const Array<Pair>& pairs = step.near.pairs;
    if (direction != nullptr) {
      team.for_each_by_key(
          step.near.barrier_count, [&](int i) { return pairs[i].node(); },
          [&](int i) { expect(step, pairs[i], *direction, all[pairs[i].node()]); });
    }
    const bool foresees =
        direction != nullptr && team.any(points.size(), [&](int i) { return all[points[i]].force > 0; });
    team.once([&] { step.scratch.foresees = foresees; });
  }

 private:
  /// From the barrier's force now to the expected one.
  struct Secant {
    Facing gap;
    Potential<double> barrier;
    double excess = 0;  ///< of its slope over the barrier's own

    PLIANT_SHARED Secant(const Step& step, const Expectation& expected)
        : gap(step.model, expected.pair, step.x, step.x, 0) {
      // Beyond a skin the matrix has no place for it.
      if (!(gap.distance > 0 && Approach(step.model, expected.pair, step.x, step.x, 0).distance < step.surface.skin))
        return;
      const Barrier<double> law = barrier_of(step.model, expected.pair);
      if (gap.distance < law.reach) barrier = law(gap.distance);
      const double way = gap.distance - law.gap_under(expected.force);
      if (way > 0) excess = max((expected.force + barrier.slope) / way - barrier.curvature, 0.0);
    }
  };

  /// A first guess: the force that would push the node back against its neighbours and its inertia.
  PLIANT_SHARED static void expect(const Step& step, const Pair& pair, const Vectors& direction,
                                   Expectation& expected) {
    if (pair.kind == PairKind::vertex || (expected.force > 0 && !expected.is_new)) return;
    const Model& model = step.model;
    const Facing end(model, pair, step.x, direction, 1);
    if (!(end.distance < model.contact.widest_reach) || end.along < 0 || end.along > 1) return;
    const Barrier<double> law = barrier_of(model, pair);
    const double reach = law.reach;
    const double start = Facing(model, pair, step.x, direction, 0).distance;
    if (!(start > 0 && end.distance < min(reach, start))) return;
    const double stiffness =
        0.3 * (law.kappa * reach / (barrier_strain * 2 * step.surface.skin) + step.inputs.inertia[pair.node()].x);
    double force = stiffness * (min(reach, start) - end.distance);
    if (end.distance > 0) force = min(force, -law(end.distance).slope);
    if (force > expected.force) expected = {pair, true, end.along, force};
  }
};

}  // namespace pliant::core
