#pragma once

// Projected Newton with a filtered line search, as in IPC (Li et al., 2020). "newton" factors the Hessian at every
// iteration. "auto" keeps the factor across iterations and steps, as the initial Hessian of L-BFGS (Liu, Bouaziz and
// Kavan, 2017), until the iterations that it has cost would have paid for a new one.

#include "solver/iteration.hpp"
#include "solver/lbfgs.hpp"
#include "solver/preconditioner.hpp"

namespace pliant::core {

template <class Team, class Factor>
class QuasiNewton {
 public:
  PLIANT_SHARED QuasiNewton(const Context<Team>& context, Iteration<Team>& iteration, Factor& factor)
      : context_(context), work_(context.work), iteration_(iteration), inverse_(context, factor), lbfgs_(context) {}

  /// Iterates until the next step, which is left in the workspace's direction, is within `slack` tolerances. Lagged
  /// terms follow the iterate; if that does not settle, a fixed-point iteration on their coefficients goes around it.
  PLIANT_STAGE Outcome minimise(double slack) {
    Outcome outcome = descend(slack, patience);
    Lagged lagged;
    while (outcome.kind == Outcome::unconverged && iteration_.count < most_iterations()) {
      const Step step = context_.step(iteration_.now());
      for_each_term(context_.model, [&](const auto& term) { term.relax(context_.team, step, lagged); });
      lag(lagged);
      outcome = descend(slack, most_iterations());
      if (!outcome.is_done() || !any_term_lags()) break;
      if (outcome = iteration_.finish(); !outcome.is_done()) break;
      lag({});
      outcome = descend(slack, 0);
    }
    return outcome;
  }

  /// Adds to the workspace's move of the held points the linear response of the free ones.
  PLIANT_SHARED Outcome add_response() {
    const Coupling coupling{work_.move, work_.direction};
    if (const Outcome outcome = refactor(false, &coupling); !outcome.is_done()) return outcome;
    inverse_.apply(iteration_.x(), work_.direction);
    add(context_.team, work_.move, work_.move, -1, work_.direction);
    return {};
  }

 private:
  enum class Refactor { if_stale, exact, convex };

  /// The iterations that a factorisation is reckoned to be worth.
  static constexpr int debt_limit = 8;
  /// The iterations after which the lagged terms are suspected of going round in circles.
  static constexpr int patience = 30;

  PLIANT_STAGE Outcome descend(double slack, int most_moves) {
    const FactorRecord& record = context_.state.record;
    const Evaluation& now = iteration_.now();
    Convergence<Team> convergence(context_, slack);
    Refactor next = is_newton() ? Refactor::exact : Refactor::if_stale;
    for (int moves = 0; iteration_.count < most_iterations();) {
      // 1. Factor the Hessian, unless the kept factor will do.
      if (next != Refactor::if_stale || !record.valid || record.damping != iteration_.damping ||
          record.debt >= debt_limit) {
        if (const Outcome outcome = refactor(next == Refactor::convex); !outcome.is_done()) return outcome;
      }
      next = Refactor::exact;  // unless this iteration goes well

      // 2. Find the direction. With an old factor, "newton" uses it only to test for convergence.
      const bool is_only_a_test = is_newton() && !is_fresh();
      if (!is_only_a_test) ++iteration_.count;
      const double slope = find_direction();
      if (!is_finite(slope)) return {Outcome::overflow};

      // 3. Stop if it is small, and the factor is undamped and can be trusted to say so.
      const bool is_close = convergence.is_small(now, work_.direction) && convergence.is_balanced(now);
      if (is_close || convergence.is_at_noise_floor(now, slope, is_fresh(), context_.topology.single.force)) {
        iteration_.damping = 0;
        if (record.damping > 0) continue;
        if (is_fresh() || inverse_.bounds_error(now, work_.direction, convergence.tolerance())) return {};
        continue;
      }
      if (moves == most_moves) break;
      if (is_only_a_test || (!is_fresh() && convergence.is_suspect())) continue;

      // 4. Search along it. Near a saddle a fresh factor is convex, so far too stiff for turning, and only L-BFGS finds
      // the long way down.
      const bool may_correct = is_fresh() || (inverse_.is_convex() && moves > patience);
      const LineSearchResult found = iteration_.search(slope, may_correct ? &inverse_ : nullptr);
      if (found.outcome.is_done()) {
        if (const Outcome outcome = take(found, moves++ == 0); !outcome.is_done()) return outcome;
        if (!found.is_corrected && found.length > Iteration<Team>::short_step) next = Refactor::if_stale;
      } else if (found.outcome.is_request() || (is_fresh() && inverse_.is_convex())) {
        return found.outcome;
      } else if (is_fresh()) {
        next = Refactor::convex;
      }
    }
    return {Outcome::unconverged};
  }

  PLIANT_SHARED int most_iterations() const { return context_.model.solver.max_iterations; }
  PLIANT_SHARED bool is_newton() const { return context_.model.solver.method == Method::newton; }
  /// Whether the factor was made at the present iterate.
  PLIANT_SHARED bool is_fresh() const { return factored_at_ == iteration_.revision(); }

  PLIANT_STAGE Outcome refactor(bool convex, const Coupling* coupling = nullptr) {
    lbfgs_.forget();
    factored_at_ = iteration_.revision();
    return inverse_.refresh(iteration_.now(), convex, iteration_.damping, coupling);
  }

  PLIANT_SHARED bool any_term_lags() const {
    const Step step = context_.step(iteration_.now());
    return any_term(context_.model, [&](const auto& term) { return term.lags(context_.team, step); });
  }

  PLIANT_SHARED void lag(const Lagged& lagged) {
    iteration_.lag(lagged);
    lbfgs_.forget();
  }

  /// Returns the objective's slope along it.
  PLIANT_STAGE double find_direction() {
    const Vectors& gradient = iteration_.now().at->gradient;
    lbfgs_.find_direction(
        gradient, [&](Vectors& v) { inverse_.apply(iteration_.x(), v); }, work_.direction);
    prolong(context_.team, context_.model, work_.direction);
    return dot(context_.team, gradient, work_.direction);
  }

  PLIANT_SHARED Outcome take(const LineSearchResult& found, bool is_first) {
    if (!is_newton()) lbfgs_.remember(work_.move, iteration_.now().at->gradient, found.reached.at->gradient);
    context_.team.once([&] { context_.state.record.debt += found.evaluations - (is_first ? 1 : 0); });
    return iteration_.take(found, is_fresh());
  }

  const Context<Team>& context_;
  Workspace& work_;
  Iteration<Team>& iteration_;
  Preconditioner<Team, Factor> inverse_;
  Lbfgs<Team> lbfgs_;
  int factored_at_ = -1;
};

}  // namespace pliant::core
