#pragma once

// The inverse Hessian at some earlier iterate: a sparse factor, with a Sherman–Morrison update for each low-rank part.

#include "assembly/hessian.hpp"
#include "math/interruption.hpp"
#include "solver/objective.hpp"
#include "solver/outcome.hpp"

namespace pliant::core {

template <class Team, class Factor>
class Preconditioner {
 public:
  PLIANT_SHARED Preconditioner(const Context<Team>& context, Factor& factor)
      : context_(context), record_(context.state.record), factor_(factor) {}

  /// Factors the Hessian of the last evaluation: as near to the exact one as is positive definite, or convex if asked.
  PLIANT_STAGE Outcome refresh(const Evaluation& now, bool convex, double damping, const Coupling* coupling) {
    constexpr double convexities[] = {0, 1.0 / 64, 1.0 / 8, 1};
    // Eliminating a cable's slips cancels its stiffness, which must leave more than rounding.
    if (!factor_.is_wide() && !context_.model.rough_spans.empty()) return {Outcome::needs_precision};
    int level = convex ? top_level : 0;
    for (double shift = 0; shift < 1;) {
      if (!assemble_hessian(context_.assembly(), context_.step(now), context_.state.pattern, convexities[level],
                            damping, context_.work.matrix, coupling))
        return {Outcome::needs_pattern};
      if (shift > 0) stiffen_diagonal(shift);
      team().once([&] {
        record_.valid = false;
        ++context_.state.counters.factorizations;
      });
      const FactorStatus pivots = factor_.factor(team(), context_.work.matrix, context_.work.factor);
      if (pivots == FactorStatus::interrupted) return {Outcome::interrupted};
      if (pivots == FactorStatus::positive) return remember(now, level, damping);
      if (!factor_.is_wide() && (pivots == FactorStatus::imprecise || level == top_level))
        return {Outcome::needs_precision};
      if (level < top_level) {
        level = max(level + 1, record_.convexity_level - 1);  // near to what worked last time
      } else {
        shift = max(1000 * shift, 1e-13);
      }
    }
    return {Outcome::overflow};
  }

  /// Whether the factor was made with this damping and in this regime, for a sub-step of about the present length.
  PLIANT_SHARED bool suits(double damping) const {
    const double inertia = context_.work.integrator.by_displacement;
    return record_.valid && record_.damping == damping &&
           max(inertia / record_.inertia, record_.inertia / inertia) < 2.5 && record_.regime == regime();
  }
  PLIANT_SHARED bool is_exact() const { return record_.convexity_level == 0; }
  PLIANT_SHARED bool is_convex() const { return record_.convexity_level == top_level; }

  /// Turns forces, already gathered on the anchors, into motions of the free points.
  PLIANT_STAGE void apply(const Vectors& x, Vectors& v) const {
    corotate(x, v, true);
    solve(v, record_.low_rank_columns.size());
    corotate(x, v, false);
  }

  /// Whether a small step really means a small error. It may not where the factor is far stiffer than the present
  /// Hessian: after a term has let go.
  PLIANT_STAGE bool bounds_error(const Evaluation& now, const Vectors& step, double tolerance) const {
    const Step here = context_.step(now);
    const auto has_gone_slack = [&](int i) {
      return record_.low_rank_weights[i] > 0 && LowRankPart{here, i}.stiffness() == 0;
    };
    if (team().any(record_.low_rank_weights.size(), has_gone_slack)) return false;

    const Array<int>& points = context_.topology.surface.points;
    Vectors& present = context_.work.spare;
    measure_transient_stiffness(now, present);
    return !team().any(points.size(), [&](int i) {
      const int p = points[i];
      const Vec2 before = record_.transient_stiffness[p];
      if (before == Vec2{}) return false;
      const double inertia = context_.work.inertia[p].x;
      const double excess = max(before.x / (present[p].x + inertia), before.y / (present[p].y + inertia));
      return excess * max(abs(step[p].x), abs(step[p].y)) > 10 * tolerance;
    });
  }

 private:
  static constexpr int top_level = 3;

  PLIANT_SHARED const Team& team() const { return context_.team; }

  PLIANT_STAGE double regime() const {
    const Step step = context_.step(context_.work.iterates[0]);
    double sum = 0;
    for_each_coupling_term(step, [&](const auto& term) { sum += term.regime(team(), step); });
    return sum;
  }

  /// A factor made before a turn takes stiff things to be far stiffer against turning than they are. So this turns the
  /// vectors on each rotor by the angle that it has turned since, or back by it: stiffness warping (Müller et al.,
  /// 2002).
  PLIANT_STAGE void corotate(const Vectors& x, Vectors& v, bool back) const {
    const Topology& topology = context_.topology;
    for (int r = 0; r < topology.rotors.size(); ++r) {
      const Rotor& rotor = topology.rotors[r];
      const Vec2 turn = turn_between(record_.headings[r], x[rotor.head] - x[rotor.tail]);
      if (abs(turn.y) <= rotor.negligible_turn * turn.x || turn == Vec2{}) continue;
      const Vec2 unit = Vec2{turn.x, back ? -turn.y : turn.y} / norm(turn);
      const Span<int> points = topology.rotor_points[r];
      team().for_each(points.size(),
                      [&](int i) { v[points[i]] = unit.x * v[points[i]] + unit.y * perpendicular(v[points[i]]); });
    }
  }

  /// Sherman–Morrison, with the first `count` low-rank parts.
  PLIANT_STAGE void solve(Vectors& v, int count) const {
    Vectors& correction = context_.work.spare;
    if (count > 0) clear(team(), correction);
    for (int i = 0; i < count; ++i) {
      const Vectors& column = record_.low_rank_columns[i];
      const double weight = record_.low_rank_weights[i];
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

  PLIANT_STAGE void measure_transient_stiffness(const Evaluation& now, Vectors& stiffness) const {
    if (context_.topology.surface.points.empty()) return;
    clear(team(), stiffness);
    const Step here = context_.step(now);
    for_each_coupling_term(here, [&](const auto& term) { term.add_transient_stiffness(team(), here, stiffness); });
  }

  PLIANT_SHARED void add_low_rank_part(const LowRankPart& part) {
    Vectors& column = record_.low_rank_columns[part.index];
    double weight = 0;
    if (part.stiffness() > 0) {
      Vectors& direction = context_.work.low_rank_direction;
      clear(team(), direction);
      part.with_measure([&](const auto& measure) { add_gradient(context_.assembly(), measure, part.step, direction); });
      restrict_to_anchors(team(), context_.model, direction);
      copy(team(), column, direction);
      solve(column, part.index);
      weight = 1 / (1 / part.stiffness() + max(dot(team(), direction, column), 0.0));
    }
    team().once([&] { record_.low_rank_weights[part.index] = weight; });
  }

  PLIANT_SHARED Outcome remember(const Evaluation& now, int level, double damping) {
    const Vectors& x = now.at->positions;
    const int updates = record_.low_rank_columns.size();
    team().for_each(record_.low_rank_weights.size() - updates, [&](int i) {
      record_.low_rank_weights[updates + i] = LowRankPart{context_.step(now), updates + i}.stiffness();
    });
    for (int i = 0; i < updates; ++i) {
      if (is_interrupted()) return {Outcome::interrupted};
      const LowRankPart part{context_.step(now), i};
      add_low_rank_part(part);
      // The update cancels all but weight / stiffness of the factor's answer, which must outweigh that one's rounding.
      if (!factor_.is_wide() && record_.low_rank_weights[i] < 1e-3 * part.stiffness())
        return {Outcome::needs_precision};
    }
    measure_transient_stiffness(now, record_.transient_stiffness);
    const Array<Rotor>& rotors = context_.topology.rotors;
    team().for_each(rotors.size(), [&](int r) { record_.headings[r] = x[rotors[r].head] - x[rotors[r].tail]; });
    const double present = regime();
    team().once([&] {
      record_.valid = true;
      record_.regime = present;
      record_.debt = 0;
      record_.damping = damping;
      record_.inertia = context_.work.integrator.by_displacement;
      record_.convexity_level = level;
    });
    return {};
  }

  const Context<Team>& context_;
  FactorRecord& record_;
  Factor& factor_;
};

}  // namespace pliant::core
