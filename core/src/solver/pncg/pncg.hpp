#pragma once

// "pncg", the method that keeps no matrix. It has the interface of QuasiNewton.

#include "solver/iteration.hpp"
#include "solver/pncg/conjugate.hpp"

namespace pliant::core {

template <class Team>
class Pncg {
 public:
  PLIANT_SHARED Pncg(const Context<Team>& context, Iteration<Team>& iteration)
      : context_(context), work_(context.work), iteration_(iteration) {}

  PLIANT_STAGE Outcome minimise(double slack) {
    const Outcome outcome = descend(slack);
    // Too few iterations leave the soft modes much as they were guessed, and extrapolation would feed on that.
    iteration_.is_worth_extrapolating = outcome.is_done();
    return outcome;
  }

  /// Without a factor it cannot tell a saddle from a minimum.
  PLIANT_SHARED Outcome settle() { return minimise(1); }

  /// Repeats the response that the free points showed to the last leg, which started at the workspace's spare vector.
  PLIANT_STAGE Outcome add_response() {
    const Team& team = context_.team;
    const Vectors& x = iteration_.x();
    const auto is_held = [&](int point) { return context_.model.points.role[point] == Role::held; };
    const auto last_leg = [&](int point) { return x[point] - work_.spare[point]; };
    const auto along_last_leg = [&](const auto& v) {
      return team.sum(x.size(), [&](int point) { return is_held(point) ? dot(v(point), last_leg(point)) : 0; });
    };
    const double along = has_last_leg_ ? along_last_leg([&](int point) { return work_.move[point]; }) : 0;
    if (along > 0) {
      const double legs = along / along_last_leg(last_leg);
      const double trusted = min(legs, 4.0);
      team.for_each(x.size(), [&](int point) {
        work_.move[point] = is_held(point) ? (trusted / legs) * work_.move[point] : trusted * last_leg(point);
      });
    }
    copy(team, work_.spare, x);
    has_last_leg_ = true;
    return {};
  }

 private:
  /// Once its budget is spent, a rough minimum will do; between legs, so will whatever a quarter of the budget reaches.
  PLIANT_SHARED Outcome descend(double slack) {
    const SolverSettings& settings = context_.model.solver;
    const Evaluation& now = iteration_.now();
    const int most = settings.max_iterations;
    const int budget_end = iteration_.count + settings.budget;
    const int end = slack < rough ? most : min(iteration_.count + settings.budget / 4 + 1, most);
    const Jacobi<Team> jacobi(context_);
    ConjugateDirections<Team> conjugate(context_);
    Convergence<Team> convergence(context_, slack);
    // Below the rounding of floats the soft modes still settle, so it goes on there for a while.
    for (int noisy_iterations = 0; iteration_.count < end;) {
      if (++iteration_.count >= min(budget_end, most)) convergence.set_slack(rough);
      const bool is_noisy = convergence.is_lost_in_floats(now);
      const bool has_had_enough = is_noisy && ++noisy_iterations > min(2 * settings.horizon, 1000.0);
      const double damping = iteration_.damping;
      const double slope = conjugate.find_direction(now, iteration_.spare().gradient, damping, is_noisy);
      if (!is_finite(slope)) return {Outcome::overflow};
      const bool is_close = convergence.is_small(now, work_.direction) &&
                            conjugate.distance_left() <= convergence.tolerance() && convergence.is_balanced(now);
      if (is_close || has_had_enough || slope == 0 || convergence.is_at_noise_floor(now, slope, true, 0)) {
        if (damping == 0) return {};
        iteration_.damping = 0;
        conjugate.forget();
        continue;
      }

      const LineSearchResult found = iteration_.search(slope, &jacobi);
      if (found.outcome.is_done()) {
        if (const Outcome outcome = iteration_.take(found, found.is_corrected); !outcome.is_done()) return outcome;
        iteration_.damping == damping ? conjugate.remember() : conjugate.forget();
      } else if (found.outcome.is_request() || !conjugate.has_past()) {
        return found.outcome;
      } else {
        conjugate.forget();
      }
    }
    return {end == most ? Outcome::unconverged : Outcome::done};
  }

  const Context<Team>& context_;
  Workspace& work_;
  Iteration<Team>& iteration_;
  bool has_last_leg_ = false;
};

}  // namespace pliant::core
