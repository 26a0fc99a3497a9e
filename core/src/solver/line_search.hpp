#pragma once

// A backtracking search from one iterate to the next. Friction keeps the forces and frames of the first meanwhile.

#include "solver/motion.hpp"
#include "solver/turning.hpp"

namespace pliant::core {

struct Search {
  Outcome outcome{Outcome::unconverged};
  Evaluation reached;
  int evaluations = 0;
  double length = 0;
  bool is_bent = false;
};

/// Searches along the workspace's direction, and leaves the move that it took in the workspace.
template <class Team>
class LineSearch {
 public:
  PLIANT_SHARED LineSearch(const Context<Team>& context, const Evaluation& start, double slope)
      : context_(context), work_(context.work), start_(start), x_(start.at->positions), slope_(slope) {}

  /// `inverse` is the inverse Hessian at or near the start, or null. Without it the search gives up where its path
  /// would have to bend.
  template <class Inverse>
  PLIANT_STAGE Search run(Iterate& trial, const Inverse* inverse) {
    const double energy = start_.energy + friction_along(context_, start_.frictions, *start_.at, work_.direction).value;
    const double noise = 4e-15 * context_.topology.energy_scale + 1e-10 * abs(energy) + context_.topology.single.energy;
    double length = 1;
    bool is_bent = false;
    Rejected last{0, 0, slope_};
    for (int evaluations = 1; evaluations <= 40 && slope_ < 0; ++evaluations) {
      scale(team(), work_.move, length, work_.direction);
      if (is_bent) bend(length, *inverse);
      const Advance advanced = advance(context_, x_, start_.clearance, trial.positions, false);
      if (!advanced.outcome.is_done()) return {advanced.outcome};
      length *= advanced.fraction;
      if (length == 0) break;

      const Evaluation reached = evaluate(context_, trial, start_.lagged_frictions());
      const Potential<double> friction = friction_along(context_, start_.frictions, trial, work_.direction);
      const double gain = energy - (reached.energy + friction.value);
      const Search success{{}, reached, evaluations, length, is_bent};
      if (gain > noise && gain >= -1e-4 * length * slope_) return success;
      // Near the minimum the gain is lost in rounding, but the slope still tells whether the step overshot.
      const double end_slope = smooth_slope(reached, is_bent ? 2 / length : 0) + friction.slope;
      if (gain >= -noise && end_slope <= -0.9 * slope_) return success;

      if (evaluations == 1 && needs_bending(length)) {
        if (inverse == nullptr) break;
        is_bent = true;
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

  [[nodiscard]] PLIANT_SHARED const Team& team() const { return context_.team; }

  /// Of all but friction, along the direction plus some of the bend.
  [[nodiscard]] PLIANT_SHARED double smooth_slope(const Evaluation& at, double bending) const {
    const Vectors& gradient = at.at->gradient;
    return dot(team(), gradient, work_.direction) + (bending > 0 ? bending * dot(team(), gradient, work_.bend) : 0) -
           friction_along(context_, at.frictions, *at.at, work_.direction).slope;
  }

  /// Barriers and tendons set in part of the way, and a step that stopped before that would learn nothing of them.
  /// So this closes in from beyond: on the minimum of a line that turns into a parabola, or by a secant of the slopes.
  [[nodiscard]] PLIANT_SHARED double shortened(const Rejected& now, const Rejected& last, bool gain_is_clear) const {
    const double steepening = now.slope - slope_;
    const double parabola = min(2 * (-now.gain - now.length * slope_) / steepening, now.length);
    const double curvature =
        gain_is_clear ? steepening / parabola : (now.slope - last.slope) / (now.length - last.length);
    if (!(now.slope > 0 && curvature > 0)) return now.length / 2;
    return clamp(now.length - now.slope / curvature, 0.01 * now.length, 0.999 * now.length);
  }

  /// Whether swelling takes up much of what the step would gain. If so, nothing turns too far at the new length.
  PLIANT_SHARED bool needs_bending(double& length) const {
    const Elements& elements = context_.model.elements;
    const auto turn = [&](int e) { return abs(turn_of(elements, e, x_, work_.direction)); };
    const double modest = min(length, 0.5 / team().max(elements.count(), turn));
    if (!(unswelling_forces(context_, x_, work_.direction, modest, work_.bend) > -0.25 * modest * slope_)) return false;
    length = modest;
    return true;
  }

  template <class Inverse>
  PLIANT_SHARED void bend(double length, const Inverse& inverse) const {
    unswelling_forces(context_, x_, work_.direction, length, work_.bend);
    inverse.apply(x_, work_.bend);
    prolong(team(), context_.model, work_.bend);
    add(team(), work_.move, work_.move, 1, work_.bend);
  }

  const Context<Team>& context_;
  Workspace& work_;
  const Evaluation& start_;
  const Vectors& x_;
  double slope_;
};

}  // namespace pliant::core
