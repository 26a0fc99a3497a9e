#pragma once

// A backtracking line search with Armijo's condition, and an approximate Wolfe condition where the energy is lost in
// rounding (Hager and Zhang, 2005). Lagged terms keep the coefficients of its start.

#include "assembly/second_order.hpp"
#include "solver/motion.hpp"

namespace pliant::core {

struct LineSearchResult {
  Outcome outcome{Outcome::unconverged};
  Evaluation reached;
  int evaluations = 0;
  double length = 0;
  bool is_corrected = false;
};

/// Searches along the workspace's direction, and leaves the move that it took in the workspace.
template <class Team>
class LineSearch {
 public:
  PLIANT_SHARED LineSearch(const Context<Team>& context, const Evaluation& start, double slope)
      : context_(context), work_(context.work), start_(start), x_(start.at->positions), slope_(slope) {}

  /// `inverse` is the inverse Hessian at or near the start, or null. Without it the search gives up where its path
  /// would need a second-order correction.
  template <class Inverse>
  PLIANT_STAGE LineSearchResult run(Iterate& trial, const Inverse* inverse) {
    const double energy = start_.energy + freeze_lagged_terms(team(), context_.step(start_));
    const Step frozen = context_.step(trial, start_.active);
    const double noise = energy_noise(context_, energy);
    double length = 1;
    bool is_corrected = false;
    Rejected last{0, 0, slope_};
    for (int evaluations = 1; evaluations <= 40 && slope_ < 0; ++evaluations) {
      scale(team(), work_.move, length, work_.direction);
      if (is_corrected) correct(length, *inverse);
      const Advance advanced = advance_past_contacts(context_, x_, start_.active.clearance, trial.positions, false);
      if (!advanced.outcome.is_done()) return {advanced.outcome};
      length *= advanced.fraction;
      if (length == 0) break;

      const Evaluation reached = evaluate(context_, trial, start_.active.lagged);
      const double gain = energy - (reached.energy + lagged_energy(team(), frozen));
      const LineSearchResult success{{}, reached, evaluations, length, is_corrected};
      if (gain > noise && gain >= -1e-4 * length * slope_) return success;
      // Near the minimum the gain is lost in rounding, but the slope still tells whether the step overshot.
      const double end_slope = slope_at(reached, frozen, is_corrected ? 2 / length : 0);
      if (gain >= -noise && end_slope <= -0.9 * slope_) return success;

      if (evaluations == 1 && needs_correction(length)) {
        if (inverse == nullptr) break;
        is_corrected = true;
      } else {
        const Rejected rejected{length, gain, end_slope};
        length = min(shortened(rejected, last, gain < -noise), evaluations < 12 ? length : length / 2);
        last = rejected;
      }
    }
    return {};
  }

 private:
  struct Rejected {
    double length;
    double gain;
    double slope;
  };

  PLIANT_SHARED const Team& team() const { return context_.team; }

  /// Along the direction plus some of the correction.
  PLIANT_SHARED double slope_at(const Evaluation& reached, const Step& frozen, double correcting) const {
    const Vectors& gradient = reached.at->gradient;
    return dot(team(), gradient, work_.direction) +
           (correcting > 0 ? correcting * dot(team(), gradient, work_.correction) : 0) +
           (lagged_slope(team(), frozen, work_.direction) -
            lagged_slope(team(), context_.step(reached), work_.direction));
  }

  /// Some energies set in only part of the way, and a step that stopped before that would learn nothing of them.
  /// So this closes in from beyond: on the minimum of a line that turns into a parabola, or by a secant of the slopes.
  PLIANT_SHARED double shortened(const Rejected& now, const Rejected& last, bool gain_is_clear) const {
    const double steepening = now.slope - slope_;
    const double parabola = min(2 * (-now.gain - now.length * slope_) / steepening, now.length);
    const double curvature =
        gain_is_clear ? steepening / parabola : (now.slope - last.slope) / (now.length - last.length);
    if (!(now.slope > 0 && curvature > 0)) return now.length / 2;
    return clamp(now.length - now.slope / curvature, 0.01 * now.length, 0.999 * now.length);
  }

  /// Whether second-order strain wastes much of the gain. If so, it shortens the step until nothing turns too far.
  PLIANT_SHARED bool needs_correction(double& length) const {
    const double modest = min(length, 0.5 / largest_turn(team(), context_.step(start_), work_.direction));
    if (!(find_correcting_forces(modest) > -0.25 * modest * slope_)) return false;
    length = modest;
    return true;
  }

  PLIANT_SHARED double find_correcting_forces(double length) const {
    Step step = context_.step(start_);
    // A trial has overwritten the condensed unknowns of the start.
    if (context_.model.has_bubbles() || context_.model.is_axisymmetric)
      for_each_mesh_term(context_.model, [&](const auto& term) { term.prepare(team(), step); });
    return correcting_forces(context_.assembly(), step, work_.direction, length, work_.correction);
  }

  PLIANT_SHARED void correct(double length, const auto& inverse) const {
    find_correcting_forces(length);
    inverse.apply(x_, work_.correction);
    prolong(team(), context_.model, work_.correction);
    add(team(), work_.move, work_.move, 1, work_.correction);
  }

  const Context<Team>& context_;
  Workspace& work_;
  const Evaluation& start_;
  const Vectors& x_;
  double slope_;
};

}  // namespace pliant::core
