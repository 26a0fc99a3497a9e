#pragma once

// A perfect column balances under any load, and a minimiser that starts on that saddle has no reason to leave it. So
// the solver looks for a direction of negative curvature, as a linear buckling analysis does, and takes it.

#include "solver/backup.hpp"
#include "solver/iteration.hpp"

namespace pliant::core {

/// Works at a converged iterate, with `inverse` that of a convex Hessian B there. It keeps its mode in the workspace's
/// direction, with a largest coordinate of 1.
template <class Team, class Inverse>
class BucklingMode {
 public:
  /// `damping` is as the factor had it: about −1 to leave the inertia out.
  PLIANT_SHARED BucklingMode(const Context<Team>& context, Iteration<Team>& iteration, const Inverse& inverse,
                             double damping)
      : context_(context), work_(context.work), iteration_(iteration), inverse_(inverse), damping_(damping) {}

  /// The load as a share of the buckling load.
  PLIANT_SHARED double load_ratio() const { return ratio_; }
  PLIANT_SHARED bool is_unstable() const { return curvature_ < 0; }

  /// Power iteration on B⁻¹ (B − H), whose eigenvalues are above 1 just where H curves downwards.
  PLIANT_STAGE Outcome find() {
    Vectors& mode = work_.direction;
    Vectors& forces = work_.correction;
    team().for_each(mode.size(), [&](int point) {
      const auto scattered = [point](double step) {
        return square(point + 1.0) * step - floor(square(point + 1.0) * step) - 0.4;
      };
      mode[point] = {scattered(0.7548776662466927), scattered(0.5698402909980532)};
    });
    inverse_.apply(iteration_.x(), mode);
    for (int round = 0; round < 30; ++round) {
      prolong(team(), context_.model, mode);
      const double size = largest(team(), mode);
      const double before = ratio_;
      if (round > 0) ratio_ = size;
      if (!is_finite(1 / size)) break;
      scale(team(), mode, 1 / size, mode);
      if (round > 3 && abs(ratio_ - before) < 0.02 * abs(1 - ratio_)) break;

      // H times the mode, by a finite difference.
      const Advance probe = try_move(1e-3 * imperfection());
      if (!probe.outcome.is_done()) return probe.outcome;
      evaluate(context_, iteration_.spare(), iteration_.now().active.lagged);
      assign(
          team(), forces, [share = damping_](double m, double u) { return share * m * u; }, work_.inertia, work_.move);
      restrict_to_anchors(team(), context_.model, forces);
      assign(
          team(), forces, [](double a, double b, double c) { return a + (b - c); }, forces, iteration_.spare().gradient,
          iteration_.now().at->gradient);
      scale(team(), forces, 1 / (1e-3 * imperfection() * probe.fraction), forces);
      curvature_ = dot(team(), forces, mode);
      inverse_.apply(iteration_.x(), forces);
      add(team(), mode, mode, -1, forces);
    }
    iteration_.lag(iteration_.now().active.lagged);  // after those trials
    if (modal_motion() < -1e-4 * imperfection()) scale(team(), mode, -1, mode);
    return {};
  }

  /// Goes along the mode for as long as the objective falls. Sets `has_left` if it does at all.
  PLIANT_STAGE Outcome descend(bool& has_left) {
    const Evaluation& now = iteration_.now();
    const Step frozen = context_.step(iteration_.spare(), now.active);
    double least = now.energy + freeze_lagged_terms(team(), context_.step(now)) - energy_noise(context_, now.energy);
    double best = 0;
    for (double length = imperfection(); length < 1e4 * imperfection(); length *= 2) {
      const Advance probe = try_move(length);
      if (!probe.outcome.is_done()) return probe.outcome;
      const double energy =
          evaluate(context_, iteration_.spare(), now.active.lagged).energy + lagged_energy(team(), frozen);
      if (!(energy < least)) break;
      least = energy;
      best = length;
    }
    has_left = best > 0;
    scale(team(), work_.move, best, work_.direction);
    return iteration_.jump(iteration_.x(), 0);
  }

  /// Inertia hides a saddle from a short step, and rounding alone would take long to grow. So if the motion has none of
  /// the mode yet, it gets an imperfection of a thousandth of an element.
  PLIANT_STAGE Outcome seed() {
    if (modal_motion() > 1e-3 * imperfection()) return {};
    Vectors& start = context_.state.positions;
    scale(team(), work_.move, 0.1 * imperfection(), work_.direction);
    const Outcome outcome = advance(context_, start, 0, work_.correction, false).outcome;
    if (!outcome.is_done()) return outcome;
    back_up(context_);
    copy(team(), start, work_.correction);
    team().once([&] { context_.state.clearance = 0; });
    return iteration_.jump(iteration_.x(), 0);
  }

 private:
  PLIANT_SHARED const Team& team() const { return context_.team; }
  PLIANT_SHARED double imperfection() const { return 0.01 * context_.model.scales.dx; }

  PLIANT_SHARED Advance try_move(double length) {
    scale(team(), work_.move, length, work_.direction);
    return advance(context_, iteration_.x(), iteration_.now().active.clearance, iteration_.spare().positions, false);
  }

  /// How far the sub-step has gone along the mode.
  PLIANT_SHARED double modal_motion() const {
    assign(
        team(), work_.correction, [](double m, double d) { return m * d; }, work_.inertia, work_.direction);
    return dot(team(), work_.correction, iteration_.now().at->displacement) /
           dot(team(), work_.correction, work_.direction);
  }

  const Context<Team>& context_;
  Workspace& work_;
  Iteration<Team>& iteration_;
  const Inverse& inverse_;
  double damping_;
  double ratio_ = 0;
  double curvature_ = 0;
};

/// Whether a moving scene has come under enough stress to be looked at again, and yet has hardly bent. What has bent
/// has left its symmetry. If it is not looked at, it is at twice the force. A load may also spread without
/// raising that force, so it is looked at in the 4th step, the 16th and so on.
template <class Team>
PLIANT_STAGE bool may_buckle(const Context<Team>& context, Iteration<Team>& iteration) {
  const Model& model = context.model;
  const double force = strongest_force(context.assembly(), model);
  const double strain = force / (model.scales.modulus * model.scales.dx);
  const Substep& substep = context.work.integrator.substep;
  const auto step = static_cast<std::int64_t>(substep.step);
  const bool is_due = substep.share == 1 && step > 1 && (step & (step - 1)) == 0 && step % 3 == 1;
  if (!((is_due || force > iteration.watched_force) && strain > 1e-7)) return false;
  iteration.watched_force = 2 * force;
  add(context.team, context.work.move, iteration.x(), -1, model.points.rest);
  Step at_rest = context.step(iteration.now());
  return largest_turn(context.team, at_rest, context.work.move) < 2 * strain;
}

}  // namespace pliant::core
