#pragma once

// Finds a local minimum of the objective, along a path on which nothing crosses or inverts.
//
// "newton" factors the Hessian at every iteration. "auto" keeps the factor across iterations and steps, as the
// preconditioner of L-BFGS, until the iterations that it has cost would have paid for a new one. "pncg" has no matrix.

#include "solver/conjugate.hpp"
#include "solver/convergence.hpp"
#include "solver/drives.hpp"
#include "solver/lagged_friction.hpp"
#include "solver/lbfgs.hpp"
#include "solver/line_search.hpp"
#include "solver/preconditioner.hpp"

namespace pliant::core {

template <class Team, class Factor>
class Minimiser {
 public:
  PLIANT_SHARED Minimiser(const Context<Team>& context, Factor& factor, int iterations_so_far)
      : context_(context),
        team_(context.team),
        work_(context.work),
        drives_(context),
        preconditioner_(context, factor),
        lbfgs_(context),
        iterations_(iterations_so_far) {}

  [[nodiscard]] PLIANT_SHARED bool has_started() const { return now_.at != nullptr; }
  [[nodiscard]] PLIANT_SHARED const Evaluation& now() const { return now_; }
  [[nodiscard]] PLIANT_SHARED int iterations() const { return iterations_; }

  /// Goes as far along the workspace's move as is safe, whatever the energy there. The drives may move too.
  PLIANT_STAGE Outcome leap(const Vectors& from, double clearance) {
    const Outcome outcome = advance(context_, from, clearance, next().positions, true).outcome;
    if (!outcome.is_done()) return outcome;
    drives_.land(from, work_.move, next().positions);
    lbfgs_.forget();
    clear(team_, work_.grips);
    return accept(evaluate(context_, next()));
  }

  /// Sweeps the drives until each has arrived or stalled, and leaves the rest at a minimum.
  PLIANT_STAGE Outcome solve() {
    while (drives_.are_underway(now_.at->positions)) {
      if (const Outcome outcome = settle(rough); !outcome.is_done()) return outcome;
      if (const Outcome outcome = sweep(); !outcome.is_done()) return outcome;
    }
    if (const Outcome outcome = settle(1); !outcome.is_done()) return outcome;
    return polish();
  }

  /// Applies the method's preconditioner.
  PLIANT_STAGE void apply(const Vectors& x, Vectors& v) const {
    settings().is_matrix_free() ? Jacobi<Team>(context_).apply(x, v) : preconditioner_.apply(x, v);
  }

 private:
  enum class Renewal { if_spent, exact, convex };

  /// A line search that takes less of its direction shows that the factor, or the quadratic model itself, is poor.
  static constexpr double short_step = 0.25;
  /// The tolerances within which a minimum is roughly right.
  static constexpr double rough = 100;
  /// The iterations that a factorisation is reckoned to be worth.
  static constexpr int debt_limit = 8;
  /// The iterations after which friction is suspected of going round in circles.
  static constexpr int patience = 30;

  [[nodiscard]] PLIANT_SHARED const SolverSettings& settings() const { return context_.model.solver; }
  [[nodiscard]] PLIANT_SHARED bool is_newton() const { return settings().method == Method::newton; }
  [[nodiscard]] PLIANT_SHARED Iterate& next() const { return work_.iterates[now_.at == work_.iterates ? 1 : 0]; }

  PLIANT_STAGE Outcome accept(const Evaluation& evaluation) {
    now_ = evaluation;
    is_fresh_ = false;
    const Model& model = context_.model;
    const int chambers = model.chambers.size();
    const double burst = team_.min(chambers, chambers, [&](int c) -> double {
      return has_burst(model, model.chambers[c], work_.channels, now_.at->positions) ? c : chambers;
    });
    if (burst < chambers) return {Outcome::burst, static_cast<int>(burst)};
    if (model.integrator == Integrator::statics) {
      const int bodies = model.bodies.size();
      const double adrift = team_.min(model.node_count, bodies, [&](int node) -> double {
        const bool is_far = norm(now_.at->displacement[node]) > model.statics.runaway;
        return is_far && model.points.role[node] == Role::free ? model.points.body[node] : bodies;
      });
      if (adrift < bodies) return {Outcome::adrift, static_cast<int>(adrift)};
    }
    return {is_finite(now_.energy) ? Outcome::done : Outcome::overflow};
  }

  PLIANT_STAGE Outcome refresh(bool convex, const Coupling* coupling = nullptr) {
    lbfgs_.forget();
    is_fresh_ = true;
    return preconditioner_.refresh(now_, convex, drag_, coupling);
  }

  /// Moves the drives on by a leg, and the free points by their linear response to it.
  PLIANT_STAGE Outcome sweep() {
    const Vectors& x = now_.at->positions;
    do {
      clear(team_, work_.move);
      drives_.plan(x, work_.move);
      prolong(team_, context_.model, work_.move);
    } while (drives_.stall(now_, work_.move));
    if (!drives_.are_underway(x)) return {};

    if (settings().is_matrix_free()) {
      if (has_swept_) drives_.repeat_response(work_.spare, x, work_.move);
      copy(team_, work_.spare, x);
      has_swept_ = true;
    } else {
      const Coupling coupling{work_.move, work_.direction};
      if (const Outcome outcome = refresh(false, &coupling); !outcome.is_done()) return outcome;
      preconditioner_.apply(x, work_.direction);
      add(team_, work_.move, work_.move, -1, work_.direction);
    }
    prolong(team_, context_.model, work_.move);
    return leap(x, now_.clearance);
  }

  /// Finds a minimum at which friction's forces and frames are those of its own positions.
  PLIANT_STAGE Outcome settle(double slack) {
    if (settings().is_matrix_free()) return descend_on_budget(slack);
    Outcome outcome = descend(slack, patience);
    LaggedFriction<Team> lagged(context_);
    while (outcome.kind == Outcome::unconverged && iterations_ < settings().max_iterations) {
      lagged.catch_up(now_);
      use_frictions(lagged.contacts());
      outcome = descend(slack, settings().max_iterations);
      if (!outcome.is_done() || !has_friction()) break;
      if (outcome = polish(); !outcome.is_done()) break;
      use_frictions({});
      outcome = descend(slack, 0);
    }
    return outcome;
  }

  [[nodiscard]] PLIANT_SHARED bool has_friction() const {
    const auto rubs = [&](int i) { return now_.contacts.first[i].sliding_force != 0; };
    return now_.frictions.size() > 0 || team_.any(now_.contacts.size(), rubs);
  }

  /// Those that are given, or else the iterate's own.
  PLIANT_SHARED void use_frictions(Contacts lagged) {
    now_ = evaluate(context_, *now_.at, lagged);
    lbfgs_.forget();
    is_fresh_ = false;
  }

  /// Makes up to so many moves, until the next one, which is left in the workspace's direction, is within `slack`
  /// tolerances.
  PLIANT_STAGE Outcome descend(double slack, int most_moves) {
    const FactorRecord& record = context_.state.record;
    Convergence<Team> convergence(context_, slack);
    Renewal renewal = is_newton() ? Renewal::exact : Renewal::if_spent;
    for (int moves = 0; iterations_ < settings().max_iterations;) {
      if (renewal != Renewal::if_spent || !record.valid || record.drag != drag_ || record.debt >= debt_limit) {
        if (const Outcome outcome = refresh(renewal == Renewal::convex); !outcome.is_done()) return outcome;
      }
      renewal = Renewal::exact;  // unless this iteration goes well
      const bool is_only_a_test = is_newton() && !is_fresh_;
      if (!is_only_a_test) ++iterations_;
      const double slope = find_direction();
      if (!is_finite(slope)) return {Outcome::overflow};

      const bool is_close = convergence.is_small(now_, work_.direction) && convergence.is_balanced(now_);
      if (is_close || convergence.is_at_noise_floor(now_, slope, is_fresh_)) {
        drag_ = 0;
        if (record.drag > 0) continue;
        if (is_fresh_ || preconditioner_.can_vouch_for(now_, work_.direction, convergence.tolerance())) return {};
        continue;
      }
      if (moves == most_moves) break;
      if (is_only_a_test || (!is_fresh_ && convergence.is_wild())) continue;

      // Near a saddle a fresh factor is convex, so far too stiff for turning, and only L-BFGS finds the long way down.
      const bool may_bend = is_fresh_ || (preconditioner_.is_convex() && moves > patience);
      const Search search = LineSearch<Team>(context_, now_, slope).run(next(), may_bend ? this : nullptr);
      if (search.outcome.is_done()) {
        if (const Outcome outcome = take(search, moves++ == 0); !outcome.is_done()) return outcome;
        if (!search.is_bent && search.length > short_step) renewal = Renewal::if_spent;
      } else if (search.outcome.is_request() || (is_fresh_ && preconditioner_.is_convex())) {
        return search.outcome;
      } else if (is_fresh_) {
        renewal = Renewal::convex;
      }
    }
    return {Outcome::unconverged};
  }

  /// The same by conjugate gradients. Once its budget is spent, a rough minimum will do; between the legs of a sweep,
  /// so will whatever a quarter of the budget reaches.
  PLIANT_SHARED Outcome descend_on_budget(double slack) {
    const int most = settings().max_iterations;
    const int budget_end = iterations_ + settings().budget;
    const int end = slack < rough ? most : min(iterations_ + settings().budget / 4 + 1, most);
    ConjugateGradients<Team> conjugate(context_);
    Convergence<Team> convergence(context_, slack);
    // Below the rounding of floats the soft modes still settle, so it goes on there for a while.
    for (int noisy_iterations = 0; iterations_ < end;) {
      if (++iterations_ >= min(budget_end, most)) convergence.set_slack(rough);
      const bool is_noisy = convergence.is_lost_in_floats(now_);
      const bool has_had_enough = is_noisy && ++noisy_iterations > min(2 * settings().horizon, 1000.0);
      const double slope = conjugate.find_direction(now_, next().gradient, drag_, is_noisy);
      if (!is_finite(slope)) return {Outcome::overflow};
      const bool is_close = convergence.is_small(now_, work_.direction) &&
                            conjugate.distance_left() <= convergence.tolerance() && convergence.is_balanced(now_);
      if (is_close || has_had_enough || slope == 0 || convergence.is_at_noise_floor(now_, slope, true)) {
        if (drag_ == 0) return {};
        drag_ = 0;
        conjugate.forget();
        continue;
      }

      const Search search = LineSearch<Team>(context_, now_, slope).run(next(), this);
      if (search.outcome.is_done()) {
        const double old_drag = drag_;
        predict_grips(context_, now_, work_.direction);
        adjust_drag(search.length, search.is_bent);
        drag_ == old_drag ? conjugate.remember() : conjugate.forget();
        if (const Outcome outcome = accept(search.reached); !outcome.is_done()) return outcome;
      } else if (search.outcome.is_request() || !conjugate.has_past()) {
        return search.outcome;
      } else {
        conjugate.forget();
        use_frictions({});  // the search has left the elements evaluated elsewhere
      }
    }
    return {end == most ? Outcome::unconverged : Outcome::done};
  }

  PLIANT_SHARED Outcome take(const Search& search, bool is_first) {
    predict_grips(context_, now_, work_.direction);
    if (!is_newton()) lbfgs_.remember(work_.move, now_.at->gradient, search.reached.at->gradient);
    team_.once([&] { context_.state.record.debt += search.evaluations - (is_first ? 1 : 0); });
    adjust_drag(search.length, is_fresh_);
    return accept(search.reached);
  }

  /// A short step leaves most of the error in the stiff modes. More inertia shortens only the soft ones.
  PLIANT_SHARED void adjust_drag(double length, bool may_rise) {
    if (may_rise && length < short_step) drag_ = min((1 + drag_) / (2 * length) - 1, most_drag());
    if (length > 0.9) drag_ = drag_ < 4 ? 0 : drag_ / 4;
  }

  /// Beyond this the inertia would swamp the elements' own stiffness.
  [[nodiscard]] PLIANT_SHARED double most_drag() const {
    return context_.model.contact.modulus / largest(team_, work_.inertia);
  }

  /// Returns the objective's slope along it.
  PLIANT_STAGE double find_direction() {
    const auto precondition = [&](Vectors& v) { preconditioner_.apply(now_.at->positions, v); };
    lbfgs_.descend(now_.at->gradient, precondition, work_.direction);
    prolong(team_, context_.model, work_.direction);
    return dot(team_, now_.at->gradient, work_.direction);
  }

  /// Takes the last, small step on trust, which leaves the iterate unevaluated.
  PLIANT_STAGE Outcome polish() {
    copy(team_, work_.move, work_.direction);
    const Outcome outcome = advance(context_, now_.at->positions, now_.clearance, next().positions, false).outcome;
    if (outcome.is_done()) now_ = {.at = &next(), .clearance = now_.clearance - 3 * largest(team_, work_.move)};
    return outcome;
  }

  const Context<Team>& context_;
  const Team& team_;
  Workspace& work_;
  Drives<Team> drives_;
  Preconditioner<Team, Factor> preconditioner_;
  Lbfgs<Team> lbfgs_;
  Evaluation now_;
  int iterations_;
  double drag_ = 0;         ///< times the inertia, added to the Hessian as in Levenberg's method; 0 at convergence
  bool is_fresh_ = false;   ///< the factor was made at the present iterate
  bool has_swept_ = false;  ///< "pncg": the spare vector holds where the last leg started
};

}  // namespace pliant::core
