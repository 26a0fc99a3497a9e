#pragma once

// The tendons that have friction. A row is a span, which pulls with the tension that terms/actuators/capstan.hpp finds.
//
// That force is no gradient, as the limit N of each eyelet's friction follows the iterate. With N held fixed, as it is
// for a line search, it is the gradient of the least that the slips can make of
//
//     Σ ½ c T² + Σ N |s| − (the motor's tension) · s₀.
//
// Eliminating the slips couples all the spans that slide together, which would fill the matrix. So each slip keeps a
// row there, as the x of a point of its own, and the factor eliminates it. Those points have no force, and never move.
//
// On a reel, an iterate's tension is its error in length times a great stiffness, and friction from that would throw
// the next iterate further off. There N comes from the tensions that the Newton step predicts, as in a mixed method.

#include "terms/step.hpp"
#include "terms/term.hpp"

namespace pliant::core {

struct CableFriction : Term {
  static constexpr bool is_lagged = true;
  static constexpr Account account = Account::own;

  PLIANT_SHARED static int rows(const auto& step) { return step.model.rough_spans.size(); }

  PLIANT_SHARED static void begin_step(const auto& team, const auto& step) {
    if (rows(step) > 0) team.for_each(rows(step), [&](int row) { step.scratch.spans[row] = {}; });
  }

  template <class Team, class T>
  PLIANT_STAGE static void prepare(const Team& team, const StepOf<T>& step) {
    if (rows(step) == 0) return;
    team.for_each(rows(step), [&](int row) { cable_of(step, row).measure(span_of(step, row)); });
    for_each_cable(team, step, [](const Capstan<T>& cable) { cable.balance(); });
  }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const Capstan<T> own = cable_of(step, row);
    const int span = span_of(step, row);
    const SpanState<T>& state = own[span];
    const SpanScratch& kept = own.scratch(span);
    const LineSegment<T> line = own.segment(span);
    sink.energy(own.stored_energy(span) + (span > 0 ? kept.limit * abs(state.slip) : -state.tension * state.slip));
    Matrix2<T> hessian;
    if constexpr (Sink::wants_hessian) {
      const double tension = own.law == FrictionLimit::expected ? kept.expected : state.tension;
      hessian = tension * line.hessian() + add_slip(own, row, line.direction, sink);
    }
    own.cable.spans.spread(span, sink, state.tension * line.direction, hessian);
  }

  static void stress_stiffness(const Step& step, int row, auto& sink) {
    const Capstan<double> own = cable_of(step, row);
    const int span = span_of(step, row);
    own.cable.spans.spread(span, sink, {}, own[span].tension * own.segment(span).hessian());
  }

  /// By the true law. A state that no step has led to has had no time to slip.
  template <class Team, class T>
  PLIANT_STAGE static void commit(const Team& team, const StepOf<T>& step, Array<T>& next) {
    if (rows(step) == 0 || step.inputs.integrator.substep.end == 0) return;
    begin_step(team, step);
    prepare(team, step);
    team.for_each(rows(step), [&](int row) {
      const Capstan<T> own = cable_of(step, row);
      const int span = span_of(step, row);
      if (span > 0) next[own.variable(span)] += own[span].slip;
      next[own.variable(span) + 1] = own[span].tension;
    });
  }

  /// Each span counts for 1 if it is slack, 0 if it slides, and up to −1 as its eyelet grips.
  PLIANT_STAGE static double regime(const auto& team, const Step& step) {
    return team.sum(rows(step), [&](int row) PLIANT_OUTLINE {
      const Capstan<double> own = cable_of(step, row);
      const int span = span_of(step, row);
      const double hold = 1e3 * grip_of(own, span) * own.cable.eyelets.compliance[span];
      return (own.is_taut() ? -hold / (1 + hold) : 1) / (row + 2 * pi);
    });
  }

  PLIANT_STAGE static void freeze(const auto& team, const Step& step) {
    team.for_each(rows(step), [&](int row) {
      const Capstan<double> own = cable_of(step, row);
      const int span = span_of(step, row);
      SpanScratch& frozen = own.scratch(span);
      frozen.sticks = own[span].sticks;
      frozen.tension = own[span].tension;
      frozen.slip = own[span].slip;
      frozen.limit = own.limit(span);
      frozen.stiffness = stiffness_of(own, span);
      frozen.grip = grip_of(own, span);
    });
  }

  /// Without a direction, a cable on a reel is expected to keep its last tensions.
  PLIANT_STAGE static void update_duals(const auto& team, const Step& step, const Vectors* direction) {
    if (rows(step) == 0) return;
    if (direction != nullptr) respond(team, step, *direction, 1, 0);
    for_each_cable(team, step, [&](const Capstan<double>& cable) {
      for (int j = 1; j < cable.count(); ++j)
        cable.scratch(j).dual = direction == nullptr ? 0 : next_dual(cable.scratch(j - 1), cable.scratch(j));
      if (direction == nullptr && has_expectations(step, cable.cable))
        expect(cable, [&](int j) { return cable.last_tension(j); });
    });
  }

  PLIANT_STAGE static bool revise(const auto& team, const Step& step, const Vectors& move, double share,
                                  double rounding, bool is_last) {
    bool is_needed = false;
    for (int i = 0; i < all<Tendon>(step.model.actuators).size() && rows(step) > 0; ++i)
      is_needed = is_needed || has_expectations(step, all<Tendon>(step.model.actuators)[i]);
    if (!is_needed) return false;
    freeze(team, step);
    respond(team, step, move, 1, 0);
    for_each_cable(team, step, [&](const Capstan<double>& cable) {
      const auto predicted = [&](int j) { return cable.scratch(j).tension + cable.scratch(j).more_tension; };
      double most = 0;
      double error = 0;
      double doubt = 0;
      for (int j = 0; j < cable.count(); ++j) {
        const SpanScratch& own = cable.scratch(j);
        most = max(most, own.expected);
        error = max(error, abs(predicted(j) - own.expected) - own.stiffness * rounding);
        doubt = max(doubt, abs(own.more_tension));
      }
      const bool is_due =
          cable.law != FrictionLimit::capstan && error > share * most && (is_last || doubt < 0.3 * error);
      cable.scratch(0).is_revised = is_due && (expect(cable, predicted) || cable.law == FrictionLimit::expected);
    });
    return team.any(rows(step), [&](int row) { return step.scratch.spans[row].is_revised; });
  }

  PLIANT_STAGE static bool is_sensitive_to(const auto& team, const Step& step, const Vectors& move, double rounding) {
    if (rows(step) == 0) return false;
    freeze(team, step);
    respond(team, step, move, 1, 0);
    return team.any(rows(step), [&](int row) {
      const SpanScratch& own = step.scratch.spans[row];
      return abs(own.more_tension) > 1e-3 * abs(cable_of(step, row)[0].tension) + own.stiffness * rounding;
    });
  }

  /// The forces that undo the tension which a straight move adds by turning the spans, and the energy that it wastes.
  struct Correction : Term {
    PLIANT_SHARED static int rows(const Step& step) { return CableFriction::rows(step); }
    PLIANT_SHARED static void add(const Step& step, int row, auto& sink) {
      const Capstan<double> own = cable_of(step, row);
      const SpanScratch& frozen = step.scratch.spans[row];
      const int span = span_of(step, row);
      sink.energy(0.5 * frozen.more_tension * frozen.extension);
      own.cable.spans.spread(span, sink, -frozen.more_tension * own.segment(span).direction, {});
    }
  };

  PLIANT_SHARED static Correction correction(const auto& team, const Step& step, const Vectors& direction,
                                             double length) {
    respond(team, step, direction, 0, 0.5 * square(length));
    return {};
  }

 private:
  template <class T>
  PLIANT_SHARED static Capstan<T> capstan_of(const StepOf<T>& step, const Tendon<T>& cable) {
    return {step, cable, step.scratch.spans[cable.eyelets.first].law};
  }
  template <class T>
  PLIANT_SHARED static Capstan<T> cable_of(const StepOf<T>& step, int row) {
    return capstan_of(step, all<Tendon>(step.model.actuators)[step.model.rough_spans[row].actuator]);
  }
  PLIANT_SHARED static int span_of(const auto& step, int row) { return step.model.rough_spans[row].row; }

  template <class T>
  PLIANT_SHARED static void for_each_cable(const auto& team, const StepOf<T>& step, const auto& visit) {
    const Array<Tendon<T>>& cables = all<Tendon>(step.model.actuators);
    team.for_each(cables.size(), [&](int i) {
      if (cables[i].has_friction()) visit(capstan_of(step, cables[i]));
    });
  }

  /// Without a matrix there is no Newton step to predict by.
  PLIANT_SHARED static bool has_expectations(const Step& step, const Tendon<double>& cable) {
    return cable.has_friction() && cable.stiffness > 0 && !step.model.solver.is_matrix_free();
  }

  /// Returns whether it is expected to be taut.
  PLIANT_SHARED static bool expect(const Capstan<double>& cable, const auto& tension_of) {
    bool is_taut = false;
    for (int j = 0; j < cable.count(); ++j) {
      cable.scratch(j).expected = max(tension_of(j), 0.0);
      is_taut = is_taut || cable.scratch(j).expected > 0;
    }
    cable.scratch(0).law = is_taut ? FrictionLimit::expected : FrictionLimit::none;
    return is_taut;
  }

  PLIANT_SHARED static double stiffness_of(const Capstan<double>& cable, int span) {
    return cable.is_taut() ? 1 / cable.cable.eyelets.compliance[span] : 0;
  }

  /// An eyelet's stiffness against a slip. One that slides has none, but for that of the primal-dual form, as in
  /// terms/contact/friction.hpp. A small vibration about a still state finds it stuck, if it has any friction.
  PLIANT_SHARED PLIANT_OUTLINE static double grip_of(const Capstan<double>& cable, int span) {
    const SpanState<double>& state = cable[span];
    const double firm = 1e6 / cable.cable.eyelets.compliance[span];
    const bool is_still = cable.step.inputs.integrator.substep.end == 0 && state.ratio > 1 + 1e-6;
    if (state.sticks || is_still || !cable.is_taut()) return firm;
    const double dual = cable.scratch(span).dual;
    const double friction = cable.friction(span);
    const double shortfall = abs(friction) - dual * friction;
    return dual == 0 || shortfall <= 1e-3 * abs(friction) ? 0 : min(shortfall / abs(state.slip), firm);
  }

  /// An eyelet's friction at the end of a move, as a share of its limit. It goes only most of the way to that limit, as
  /// in an interior-point method: many eyelets rest on the verge of slipping, and would let go and catch again by
  /// turns.
  PLIANT_SHARED static double next_dual(const SpanScratch& before, const SpanScratch& own) {
    constexpr double no_friction = 1e-9;  // 0 would be no expectation
    if (!(own.limit > 0)) return 0;
    if (own.grip == 0 && own.slip * (own.slip + own.more_slip) < 0) return no_friction;
    const double friction = before.tension - own.tension;
    const double share = (friction + (before.more_tension - own.more_tension)) / own.limit;
    const double sign = share > 0 ? 1 : -1;
    const double last = own.sticks ? 0 : own.dual != 0 ? own.dual : friction > 0 ? 1 : -1;
    return sign * min(abs(share), 1 - 0.2 * (1 - sign * last));
  }

  /// The blocks of ½ (length + s_j − s_j₊₁)² / c that have a slip in them. Returns the one that has none. Without a
  /// matrix nothing eliminates the slips, so there a span is as stiff as if it stuck, or not at all.
  PLIANT_SHARED static Mat2 add_slip(const Capstan<double>& own, int row, const Vec2& direction, auto& sink) {
    const Model& model = own.step.model;
    const int span = span_of(own.step, row);
    const int point = model.point_count() - rows(own.step) + row;
    const double stiffness = stiffness_of(own, span);
    const Mat2 stretching = stiffness * outer(direction, direction);
    sink.hessian(point, point, scaling(stiffness + grip_of(own, span)));
    if (model.solver.is_matrix_free()) return own[span].runs_free ? Mat2{} : stretching;
    const bool is_last = span + 1 == own.count();
    for (const Share<double>& share : own.cable.spans.sums[span]) {
      const Mat2 block = outer((stiffness * share.weight) * direction, {1, 0});
      sink.hessian(static_cast<int>(share.node), point, block);
      if (!is_last) sink.hessian(static_cast<int>(share.node), point + 1, -block);
    }
    if (!is_last) {
      sink.hessian(point, point + 1, Mat2{-stiffness});
      sink.hessian(point + 1, point + 1, scaling(stiffness));
    }
    return stretching;
  }

  /// Finds how the frozen cables' tensions and slips change if each span is extended by so much of its first and of its
  /// second derivative along a move. The slips have a tridiagonal system, which this solves by Thomas's algorithm.
  PLIANT_STAGE static void respond(const auto& team, const Step& step, const Vectors& move, double first,
                                   double second) {
    team.for_each(rows(step), [&](int row) {
      const Capstan<double> own = cable_of(step, row);
      const LineSegment<double> line = own.segment(span_of(step, row));
      const Vec2 way = turn_between(line.direction, own.cable.spans.at(span_of(step, row), move));
      step.scratch.spans[row].extension = first * way.x + second * line.inverse_length * square(way.y);
    });
    for_each_cable(team, step, [&](const Capstan<double>& cable) {
      double give = 0;  // of what lies beyond a span, in series with it
      double pull = 0;  // and how far that would stretch the span
      for (int j = cable.count() - 1; j >= 0; --j) {
        SpanScratch& own = cable.scratch(j);
        own.tail = own.stiffness / (1 + own.stiffness * give);
        own.more_tension = own.tail * (own.extension + pull);
        give = 1 / (own.tail + own.grip);
        pull = give * own.more_tension;
      }
      for (int j = 0; j < cable.count(); ++j) {
        SpanScratch& own = cable.scratch(j);
        own.more_slip = ((j > 0 ? cable.scratch(j - 1).more_tension : 0) - own.more_tension) / (own.tail + own.grip);
        own.more_tension += own.tail * own.more_slip;
      }
    });
  }
};

}  // namespace pliant::core
