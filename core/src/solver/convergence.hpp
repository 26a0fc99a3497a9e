#pragma once

// When to stop iterating.

#include "solver/history.hpp"
#include "solver/objective.hpp"

namespace pliant::core {

template <class Team>
class Convergence {
 public:
  /// `slack` multiplies the scene's tolerance.
  PLIANT_SHARED Convergence(const Context<Team>& context, double slack)
      : context_(context), share_(slack * context.model.solver.tolerance) {}

  PLIANT_SHARED void set_slack(double slack) { share_ = slack * context_.model.solver.tolerance; }

  /// After the objective has changed.
  PLIANT_SHARED void start_afresh() { least_slope_ = infinity; }

  /// The largest step that the last call of is_small would have accepted, m.
  PLIANT_SHARED double tolerance() const { return tolerance_; }

  /// Whether a step is a small share of the motion so far, and no term objects.
  PLIANT_SHARED bool is_small(const Evaluation& now, const Vectors& step) {
    // A static step has made most of its motion before it comes to rest.
    motion_ = max(largest_unprescribed(context_, now.at->displacement), context_.state.pace.motion);
    step_ = largest(context_.team, step);
    tolerance_ = max(share_ * max(motion_, 1e-4 * context_.model.scales.dx), rounding() + single().length);
    if (step_ > tolerance_) return false;
    const Step here = context_.step(now);
    return !any_term(context_.model,
                     [&](const auto& term) { return term.is_sensitive_to(context_.team, here, step, rounding()); });
  }

  /// Whether that step was so long that an old factor is likely to blame. Trying it would sweep every surface past
  /// every other, at great cost.
  PLIANT_SHARED bool is_suspect() const { return step_ > 4 * max(motion_, context_.model.scales.dx); }

  /// A body that moves fast can be well out of balance although its next step is a small share of its motion.
  /// That step is still taken, and removes most of the imbalance.
  PLIANT_SHARED bool is_balanced(const Evaluation& now) const {
    const ScalesOf<double>& scales = context_.model.scales;
    const double stiffness = max(context_.topology.greatest_stiffness, context_.model.penalty_stiffness);
    const double noise = stiffness * rounding() + single().force;
    const double residual = largest_unprescribed(context_, now.at->gradient);
    const auto is_small_beside = [&](double force) { return residual <= 10 * share_ * force + noise; };
    return is_small_beside(1e-6 * scales.modulus * scales.dx) ||
           is_small_beside(strongest_force(context_.assembly(), context_.model));
  }

  /// Whether progress has stopped with no force left but what rounding the positions would cause. This is how a
  /// free body ends at a long time step, where so small a force still moves it by more than the tolerance.
  /// A force below `floats` counts as rounding too.
  PLIANT_SHARED bool is_at_noise_floor(const Evaluation& now, double slope, bool has_fresh_matrix, double floats) {
    const bool has_stalled = abs(slope) > 0.25 * least_slope_;
    least_slope_ = min(least_slope_, abs(slope));
    if (!has_stalled || !has_fresh_matrix) return false;
    // The low-rank parts are not in the matrix.
    const double unseen = context_.state.record.low_rank_columns.empty() ? 0 : context_.topology.greatest_stiffness;
    return !context_.team.any(context_.model.node_count, [&](int node) {
      const double noise = (trace(context_.work.matrix.diagonal[node]) + unseen) * rounding() + floats;
      return context_.model.points.role[node] == Role::free && squared_norm(now.at->gradient[node]) > square(noise);
    });
  }

  /// Whether the forces left are no more than the rounding of single precision.
  PLIANT_SHARED bool is_lost_in_floats(const Evaluation& now) const {
    return single().force > 0 && largest_unprescribed(context_, now.at->gradient) <= single().force;
  }

 private:
  PLIANT_SHARED double rounding() const { return context_.work.rounding; }
  PLIANT_SHARED const Rounding& single() const { return context_.topology.single; }

  const Context<Team>& context_;
  double share_;
  double motion_ = 0;
  double step_ = 0;
  double tolerance_ = 0;
  double least_slope_ = infinity;
};

}  // namespace pliant::core
