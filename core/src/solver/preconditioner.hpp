#pragma once

// The inverse Hessian at some earlier iterate: a sparse factor, and a rank-one term for each dense one.

#include "math/interruption.hpp"
#include "solver/dense_terms.hpp"
#include "solver/hessian.hpp"
#include "solver/outcome.hpp"
#include "solver/turning.hpp"

namespace pliant::core {

template <class Team, class Factor>
class Preconditioner {
 public:
  PLIANT_SHARED Preconditioner(const Context<Team>& context, Factor& factor)
      : context_(context), record_(context.state.record), factor_(factor) {}

  /// Factors the Hessian here, as near to the exact one as is positive definite, or else wholly convex if asked.
  PLIANT_STAGE Outcome refresh(const Evaluation& now, bool convex, double drag, const Coupling* coupling) {
    constexpr double convexities[] = {0, 1.0 / 64, 1.0 / 8, 1};
    int level = convex ? top_level : 0;
    for (double shift = 0; shift < 1;) {
      if (!assemble_hessian(context_, now, convexities[level], drag, coupling)) return {Outcome::needs_pattern};
      if (shift > 0) stiffen_diagonal(shift);
      team().once([&] {
        record_.valid = false;
        ++context_.state.counters.factorizations;
      });
      const Pivots pivots = factor_.factor(team(), context_.work.matrix, context_.work.factor);
      if (pivots == Pivots::interrupted) return {Outcome::interrupted};
      if (pivots == Pivots::positive) return remember(now, level, drag);
      if (!factor_.is_wide() && (pivots == Pivots::imprecise || level == top_level)) return {Outcome::needs_precision};
      if (level < top_level) {
        level = max(level + 1, record_.convexity_level - 1);  // near to what worked last time
      } else {
        shift = max(1000 * shift, 1e-13);
      }
    }
    return {Outcome::overflow};
  }

  [[nodiscard]] PLIANT_SHARED bool is_convex() const { return record_.convexity_level == top_level; }

  /// Turns forces, already gathered on the anchors, into motions of the free points.
  PLIANT_STAGE void apply(const Vectors& x, Vectors& v) const {
    follow_rotors(context_, x, v, true);
    solve(v, record_.dense_weights.size());
    follow_rotors(context_, x, v, false);
  }

  /// Whether a small step really means a small error. It may not where the factor is far stiffer than the present
  /// Hessian: after a contact has let go, or a tendon has gone slack.
  [[nodiscard]] PLIANT_STAGE bool can_vouch_for(const Evaluation& now, const Vectors& step, double tolerance) const {
    const Vectors& x = now.at->positions;
    const auto has_gone_slack = [&](int i) {
      return record_.dense_weights[i] > 0 && terms().stiffness(i, context_.work.channels, x) == 0;
    };
    if (team().any(record_.dense_weights.size(), has_gone_slack)) return false;

    const Array<int>& points = context_.topology.surface.points;
    Vectors& present = context_.work.spare;
    measure_contact_stiffness(now, present);
    return !team().any(points.size(), [&](int i) {
      const int p = points[i];
      const Vec2 before = record_.contact_stiffness[p];
      if (before == Vec2{}) return false;
      const double inertia = context_.work.inertia[p].x;
      const double excess = max(before.x / (present[p].x + inertia), before.y / (present[p].y + inertia));
      return excess * max(abs(step[p].x), abs(step[p].y)) > 10 * tolerance;
    });
  }

 private:
  static constexpr int top_level = 3;

  [[nodiscard]] PLIANT_SHARED const Team& team() const { return context_.team; }
  [[nodiscard]] PLIANT_SHARED DenseTerms terms() const { return {context_.model, context_.topology}; }

  /// Sherman–Morrison, with the first `count` dense terms.
  PLIANT_STAGE void solve(Vectors& v, int count) const {
    Vectors& correction = context_.work.spare;
    if (count > 0) clear(team(), correction);
    for (int i = 0; i < count; ++i) {
      const Vectors& column = record_.dense_columns[i];
      const double weight = record_.dense_weights[i];
      if (weight > 0) add(team(), correction, correction, weight * dot(team(), column, v), column);
    }
    factor_.solve(team(), v, context_.work.factor);
    const auto masked = [](double value, double mobility) { return value * mobility; };
    assign(team(), v, masked, v, context_.topology.mobility);
    if (count > 0) add(team(), v, v, -1, correction);
  }

  PLIANT_SHARED void stiffen_diagonal(double shift) const {
    Array<Mat2>& diagonal = context_.work.matrix.diagonal;
    team().for_each(diagonal.size(), [&](int i) { diagonal[i] += scaling(shift * trace(diagonal[i])); });
  }

  PLIANT_STAGE void measure_contact_stiffness(const Evaluation& now, Vectors& stiffness) const {
    if (context_.topology.surface.points.empty()) return;
    clear(team(), stiffness);
    team().once([&] {
      for (const Contact& contact : now.contacts) stiffness[contact.pair.point].x += abs(contact.barrier.curvature);
      for (const Contact& contact : now.frictions) {
        stiffness[contact.pair.point].y +=
            abs(friction_stiffness(context_.model, contact, now.at->displacement, context_.work.grips));
      }
    });
  }

  PLIANT_SHARED void add_dense_term(int i, const Vectors& x) {
    const Model& model = context_.model;
    Vectors& column = record_.dense_columns[i];
    double weight = 0;
    const double stiffness = team().once([&] { return terms().stiffness(i, context_.work.channels, x); });
    if (stiffness > 0) {
      Vectors& direction = context_.work.dense_direction;
      clear(team(), direction);
      team().once([&] {
        GradientSink sink(direction);
        terms().add_direction(i, x, sink);
      });
      restrict_to_anchors(team(), model, direction);
      copy(team(), column, direction);
      solve(column, i);
      weight = 1 / (1 / stiffness + max(dot(team(), direction, column), 0.0));
    }
    team().once([&] { record_.dense_weights[i] = weight; });
  }

  PLIANT_SHARED Outcome remember(const Evaluation& now, int level, double drag) {
    const Vectors& x = now.at->positions;
    for (int i = 0; i < record_.dense_weights.size(); ++i) {
      if (is_interrupted()) return {Outcome::interrupted};
      add_dense_term(i, x);
    }
    measure_contact_stiffness(now, record_.contact_stiffness);
    const Array<Rotor>& rotors = context_.topology.rotors;
    team().for_each(rotors.size(), [&](int r) { record_.headings[r] = x[rotors[r].head] - x[rotors[r].tail]; });
    team().once([&] {
      record_.valid = true;
      record_.debt = 0;
      record_.drag = drag;
      record_.convexity_level = level;
    });
    return {};
  }

  const Context<Team>& context_;
  FactorRecord& record_;
  Factor& factor_;
};

}  // namespace pliant::core
