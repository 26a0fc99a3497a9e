#pragma once

// Projected Newton with a filtered line search, as in IPC (Li et al., 2020). "newton" factors the Hessian at every
// iteration. "auto" keeps the factor across iterations and steps, as the initial Hessian of L-BFGS (Liu, Bouaziz and
// Kavan, 2017), until the iterations that it has cost would have paid for a new one.

#include "solver/iteration.hpp"
#include "solver/lbfgs.hpp"
#include "solver/preconditioner.hpp"
#include "solver/stability.hpp"

namespace pliant::core {

template <class Team, class Factor>
class QuasiNewton {
 public:
  PLIANT_SHARED QuasiNewton(const Context<Team>& context, Iteration<Team>& iteration, Factor& factor)
      : context_(context), work_(context.work), iteration_(iteration), inverse_(context, factor), lbfgs_(context) {}

  /// Iterates until the next step, which is left in the workspace's direction, is within `slack` tolerances. Lagged
  /// terms follow the iterate; if that does not settle, a fixed-point iteration on their coefficients goes around it.
  /// Each round of that is solved in full, but the later it is, the less closely its coefficients need agree.
  PLIANT_STAGE Outcome minimise(double slack) {
    Outcome outcome = descend(slack, patience);
    Lagged lagged;
    for (double leeway = 1; outcome.kind == Outcome::unconverged && iteration_.count < most_iterations();
         leeway = min(2 * leeway, rough)) {
      const Step step = context_.step(iteration_.now());
      for_each_term(context_.model, [&](const auto& term) { term.relax(context_.team, step, lagged); });
      lag(lagged);
      outcome = descend(slack, most_iterations());
      if (!outcome.is_done() || !any_term_lags()) break;
      if (outcome = iteration_.finish(); !outcome.is_done()) break;
      lag({});
      outcome = descend(max(slack, leeway), 0);
    }
    return outcome;
  }

  /// Minimises in full, and does not stop on a saddle.
  PLIANT_STAGE Outcome settle() {
    const Substep& substep = context_.work.integrator.substep;
    // The tolerance is a share of the whole step's motion, but for the end, where the forces are read.
    const double slack = substep.share < 1 ? min(1 / substep.length, 16.0) : 1;
    Outcome outcome = minimise(slack);
    const bool is_static = context_.model.integrator == Integrator::statics;
    if (!outcome.is_done() || !(is_static || may_buckle(context_, iteration_))) return outcome;
    for (int round = 0, has_left = 1; round < 3 && has_left && outcome.is_done(); ++round) {
      // What balances on a contact may stay there, if its step is stable.
      const bool ignores_inertia = !is_static && round == 0 && iteration_.now().active.contacts.size() == 0;
      if (!ignores_inertia) {
        const bool was_fresh = is_fresh();
        if (outcome = was_fresh ? Outcome{} : refactor(false); !outcome.is_done()) break;
        if (inverse_.is_exact()) return was_fresh ? outcome : minimise(1);
      }
      bool has_moved = false;
      if (outcome = leave_saddle(ignores_inertia, has_moved); outcome.is_done()) outcome = minimise(1);
      has_left = has_moved;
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
  static constexpr int debt_limit = 5;
  /// The iterations after which the lagged terms are suspected of going round in circles.
  static constexpr int patience = 30;

  PLIANT_STAGE Outcome descend(double slack, int most_moves) {
    const FactorRecord& record = context_.state.record;
    const Evaluation& now = iteration_.now();
    Convergence<Team> convergence(context_, slack);
    Refactor next = is_newton() ? Refactor::exact : Refactor::if_stale;
    for (int moves = 0; iteration_.count < most_iterations();) {
      // 1. Factor the Hessian, unless the kept factor will do.
      if (next != Refactor::if_stale || !inverse_.suits(iteration_.damping) || record.debt >= debt_limit) {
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
      const bool is_last =
          is_close || convergence.is_at_noise_floor(now, slope, is_fresh(), context_.topology.single.force);
      if (iteration_.look_ahead(slack, is_last)) {
        convergence.start_afresh();
        if (!is_only_a_test) next = Refactor::if_stale;
        continue;
      }
      if (is_last) {
        iteration_.damping = 0;
        if (record.damping > 0) continue;
        if (iteration_.forget_expectations()) factored_at_ = -1;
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
        if (found.length < Iteration<Team>::short_step && inverse_.is_convex()) next = Refactor::convex;
        if (!found.is_corrected && found.length > Iteration<Team>::short_step) next = Refactor::if_stale;
      } else if (found.outcome.is_request() || (is_fresh() && inverse_.is_convex())) {
        return found.outcome;
      } else if (is_fresh()) {
        next = Refactor::convex;
      }
    }
    return {Outcome::unconverged};
  }

  PLIANT_STAGE Outcome leave_saddle(bool ignores_inertia, bool& has_left) {
    // A free body needs a little, but that hides whatever grows slowly beside the sub-step.
    const double damping = !ignores_inertia ? 0 : (context_.topology.free_bodies.empty() ? 1e-8 : 1e-4) - 1;
    const double force = strongest_force(context_.assembly(), context_.model);
    lbfgs_.forget();
    Outcome outcome = inverse_.refresh(iteration_.now(), true, damping, nullptr);
    BucklingMode<Team, Preconditioner<Team, Factor>> mode(context_, iteration_, inverse_, damping);
    if (outcome.is_done()) outcome = mode.find();
    if (!outcome.is_done()) return outcome;
    context_.team.once([&] { context_.state.record.valid = false; });
    const double ratio = mode.load_ratio();
    if (ignores_inertia && !mode.is_unstable())
      iteration_.watched_force = force * clamp((ratio < 0.25 ? 0.5 : 1) / ratio, 1.02, 8.0);
    if (mode.is_unstable()) outcome = mode.descend(has_left);
    return outcome.is_done() && mode.is_unstable() && ignores_inertia && !has_left ? mode.seed() : outcome;
  }

  PLIANT_SHARED int most_iterations() const { return context_.state.pace.most_iterations(context_.model); }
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
    // A projected factor serves to mend the stiff modes, but is far too stiff for the soft ones.
    const int debt = found.evaluations - (is_first ? 1 : 0) + (inverse_.is_exact() ? 0 : 3);
    context_.team.once([&] { context_.state.record.debt += debt; });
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
