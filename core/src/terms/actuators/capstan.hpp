#pragma once

// The tensions along a tendon that has friction in its eyelets, by a return mapping.
//
// Each span j is elastic, with the compliance c. If the cable slips towards the motor by s at each eyelet, then
//
//     c_j T_j = e_j + s_j − s_j₊₁,
//
// where e is how much longer the span is than the cable that it had as the sub-step began. An eyelet that turns the
// cable by θ sticks while the tensions on its two sides are within the capstan's ratio ρ = exp(μθ), and slips at that
// ratio.
//
// This is solved exactly, by dynamic programming. A sweep from the far end finds the tension that each span has if its
// eyelet sticks, as the root of a SlipCurve. Then one from the motor keeps each tension within ρ of the one before.

#include "terms/actuators/segment.hpp"
#include "terms/actuators/slip_curve.hpp"
#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Tendon;

/// What friction adds to a tendon.
template <class T>
struct Eyelets {
  T friction = 0;
  Array<T> built;       ///< the length of each span; empty if there is no friction
  Array<T> compliance;  ///< of each span, 1/Pa
  int first = 0;        ///< in Model::rough_spans
  /// Two internal variables for each span: how far the cable has slipped through the eyelet at its start, and its last
  /// tension.
  int variables = 0;
};

/// A span at an iterate, with the eyelet at its start. The first has the motor there.
template <class T>
struct SpanState {
  T excess;    ///< e
  T ratio;     ///< ρ
  T if_stuck;  ///< its tension if the eyelet sticks
  T tension;
  T slip;  ///< in this sub-step; for a motor that has a tension, since the start
  bool sticks = false;
  bool runs_free = false;  ///< the cable slips all the way from it to a motor that has a tension
};

/// What sets the limit of an eyelet's friction.
enum class FrictionLimit {
  capstan,   ///< the tensions beside it, which is the true law
  expected,  ///< those that the solver expects; it also expects the cable to be taut, and so lets it push
  none,      ///< it expects the cable to be slack
};

/// What the solver keeps of a span.
struct SpanScratch {
  FrictionLimit law = FrictionLimit::capstan;  ///< the first span's counts for the cable
  double expected = 0;                         ///< its tension
  double dual = 0;  ///< the share of its limit that the friction is expected to have; 0 for no expectation
  bool is_revised = false;

  // As a line search finds it at its start
  bool sticks = false;
  double tension = 0;
  double slip = 0;
  double limit = 0;  ///< of the friction at its eyelet
  double stiffness = 0;
  double grip = 0;  ///< the eyelet's stiffness against a slip

  // Its response to a move
  double extension = 0;
  double tail = 0;  ///< the stiffness of the cable from its start on
  double more_tension = 0;
  double more_slip = 0;
};

/// One tendon at an iterate. What it finds is kept in the step's inputs.
template <class T>
struct Capstan {
  const StepOf<T>& step;
  const Tendon<T>& cable;
  FrictionLimit law = FrictionLimit::capstan;

  PLIANT_SHARED int count() const { return cable.eyelets.built.size(); }
  PLIANT_SHARED SpanState<T>& operator[](int span) const { return step.inputs.span_states[cable.eyelets.first + span]; }
  PLIANT_SHARED SpanScratch& scratch(int span) const { return step.scratch.spans[cable.eyelets.first + span]; }
  PLIANT_SHARED LineSegment<T> segment(int span) const { return LineSegment<T>(cable.spans.at(span, step.x)); }
  PLIANT_SHARED int variable(int span) const { return cable.eyelets.variables + 2 * span; }
  PLIANT_SHARED T last_tension(int span) const { return step.internal[variable(span) + 1]; }
  PLIANT_SHARED bool is_taut() const { return law == FrictionLimit::expected || (*this)[0].tension > 0; }
  PLIANT_SHARED T stored_energy(int span) const {
    return 0.5 * cable.eyelets.compliance[span] * square((*this)[span].tension);
  }

  /// At the eyelet where a span starts. It is positive against a slip towards the motor.
  PLIANT_SHARED T friction(int span) const {
    return span == 0 ? T(0) : (*this)[span - 1].tension - (*this)[span].tension;
  }
  /// The most that it can be: tanh(μθ / 2) times the two tensions.
  PLIANT_SHARED T limit(int span) const {
    if (span == 0) return 0;
    const T tensions = law == FrictionLimit::capstan ? (*this)[span - 1].tension + (*this)[span].tension
                                                     : T(scratch(span - 1).expected + scratch(span).expected);
    return ((*this)[span].ratio - 1) / ((*this)[span].ratio + 1) * tensions;
  }

  /// Returns the tension in one span.
  PLIANT_STAGE T solve(const auto& team, int wanted) const {
    team.for_each(count(), [&](int span) { measure(span); });
    return team.once([&] {
      balance();
      return (*this)[wanted].tension;
    });
  }

  PLIANT_SHARED PLIANT_OUTLINE void measure(int span) const {
    const LineSegment<T> own = segment(span);
    (*this)[span].excess = (own.length - cable.eyelets.built[span]) + (slipped(span) - slipped(span + 1));
    const Vector2<T> turn = span == 0 ? Vector2<T>{} : turn_between(segment(span - 1).direction, own.direction);
    (*this)[span].ratio = turn == Vector2<T>{} ? T(1) : exp(cable.eyelets.friction * atan2(abs(turn.y), turn.x));
  }

  /// Once every span has been measured.
  PLIANT_SHARED PLIANT_OUTLINE void balance() const {
    SpanState<T>* spans = &(*this)[0];
    const Array<T>& compliance = cable.eyelets.compliance;
    const auto ratio = [&](int j) { return law == FrictionLimit::capstan ? spans[j].ratio : T(1); };
    const auto margin = [&](int j) { return law == FrictionLimit::capstan ? T(0) : limit(j); };
    Vector2<T>* knots = &step.inputs.knots[2 * cable.eyelets.first];
    SlipCurve<T> curve(knots, knots + 2 * count(), law == FrictionLimit::expected);
    for (int j = count() - 1; j >= 0; --j) {
      spans[j].if_stuck = curve.add_span(compliance[j], spans[j].excess);
      curve.add_eyelet(spans[j].if_stuck, ratio(j), margin(j));
    }

    spans[0].sticks = cable.stiffness > 0;
    spans[0].runs_free = !spans[0].sticks;
    spans[0].tension = spans[0].sticks ? spans[0].if_stuck : max(step.signal(cable.command), T(0)) / step.model.depth;
    for (int j = 1; j < count(); ++j) {
      SpanState<T>& own = spans[j];
      const T least = spans[j - 1].tension / ratio(j) - margin(j);
      const T most = spans[j - 1].tension * ratio(j) + margin(j);
      own.sticks = own.if_stuck > least && own.if_stuck < most;
      own.runs_free = spans[j - 1].runs_free && !own.sticks;
      own.tension = own.sticks ? own.if_stuck : own.if_stuck <= least ? least : most;
    }

    T slip = 0;  // any slack gathers at the motor
    for (int j = count() - 1; j >= 0; --j)
      spans[j].slip = slip = spans[j].sticks ? T(0) : slip + (compliance[j] * spans[j].tension - spans[j].excess);
  }

  /// The motor takes in cable against the first span's tension.
  PLIANT_STAGE Effort<T> effort(const auto& team) const {
    const T tension = solve(team, 0);
    return team.once([&] {
      Effort<T> sum{{tension}, {slipped(0) + (*this)[0].slip}, stored_energy(0), true};
      for (int j = 1; j < count(); ++j) {
        sum.stored += stored_energy(j);
        sum.lost += (*this)[j].slip * Vector2<T>{last_tension(j - 1) - last_tension(j), friction(j)};
      }
      return sum;
    });
  }

 private:
  /// Before this sub-step; but a reel is where it has been told to be.
  PLIANT_SHARED T slipped(int span) const {
    if (span == 0) return cable.stiffness > 0 ? step.signal(cable.command) : T(0);
    return span == count() ? T(0) : step.internal[variable(span)];
  }
};

}  // namespace pliant::core
