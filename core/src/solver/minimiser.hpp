#pragma once

// Finds a local minimum of the objective, along a path on which nothing crosses or inverts.
//
// "newton" factors the Hessian at every iteration. "auto" keeps the factor across iterations and steps, as the
// preconditioner of L-BFGS, until the iterations that it has cost would have paid for a new one.

#include "solver/drives.hpp"
#include "solver/history.hpp"
#include "solver/lbfgs.hpp"
#include "solver/motion.hpp"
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
  PLIANT_SHARED Outcome leap(const Vectors& from, double clearance) {
    const Outcome outcome = advance(context_, from, clearance, next().positions, true).outcome;
    if (!outcome.is_done()) return outcome;
    drives_.land(from, work_.move, next().positions);
    lbfgs_.forget();
    return accept(evaluate(context_, next()));
  }

  /// Sweeps the drives until each has arrived or stalled, and leaves the rest at a minimum.
  PLIANT_SHARED Outcome solve() {
    while (drives_.are_underway(now_.at->positions)) {
      if (const Outcome outcome = relax(100); !outcome.is_done()) return outcome;
      if (const Outcome outcome = sweep(); !outcome.is_done()) return outcome;
    }
    if (const Outcome outcome = relax(1); !outcome.is_done()) return outcome;
    return polish();
  }

 private:
  /// The iterations that a factorisation is reckoned to be worth.
  static constexpr int debt_limit = 8;

  [[nodiscard]] PLIANT_SHARED const SolverSettings& settings() const { return context_.model.solver; }
  [[nodiscard]] PLIANT_SHARED Iterate& next() const { return work_.iterates[now_.at == work_.iterates ? 1 : 0]; }

  PLIANT_SHARED Outcome accept(const Evaluation& evaluation) {
    now_ = evaluation;
    is_fresh_ = false;
    const Model& model = context_.model;
    const int chambers = model.chambers.size();
    const double burst = team_.min(chambers, chambers, [&](int c) -> double {
      return has_burst(model, model.chambers[c], work_.channels, now_.at->positions) ? c : chambers;
    });
    if (burst < chambers) return {Outcome::burst, static_cast<int>(burst)};
    return {is_finite(now_.energy) ? Outcome::done : Outcome::overflow};
  }

  PLIANT_SHARED Outcome refresh(bool convex, const Coupling* coupling = nullptr) {
    lbfgs_.forget();
    is_fresh_ = true;
    return preconditioner_.refresh(now_, convex, coupling);
  }

  /// Moves the drives on by a leg, and the free points by their linear response to it.
  PLIANT_SHARED Outcome sweep() {
    const Vectors& x = now_.at->positions;
    do {
      clear(team_, work_.move);
      drives_.plan(x, work_.move);
      carry(team_, context_.model, work_.move);
    } while (drives_.stall(now_, work_.move));
    if (!drives_.are_underway(x)) return {};

    const Coupling coupling{work_.move, work_.direction};
    if (const Outcome outcome = refresh(false, &coupling); !outcome.is_done()) return outcome;
    preconditioner_.apply(work_.direction);
    add(team_, work_.move, work_.move, -1, work_.direction);
    keep_pieces_rigid(context_, x, work_.move, true);
    return leap(x, now_.clearance);
  }

  /// Iterates until the next step, which is left in the workspace's direction, is within `slack` tolerances.
  PLIANT_SHARED Outcome relax(double slack) {
    FactorRecord& record = context_.state.record;
    bool wants_refresh = false;
    bool wants_convex = false;
    for (bool is_first = true; iterations_ < settings().max_iterations; is_first = false) {
      const bool is_spent = settings().method == Method::newton || record.debt >= debt_limit;
      if (wants_refresh || !record.valid || (is_spent && !is_fresh_)) {
        if (const Outcome outcome = refresh(wants_convex); !outcome.is_done()) return outcome;
      }
      ++iterations_;
      lbfgs_.descend(now_.at->gradient, preconditioner_, work_.direction);
      carry(team_, context_.model, work_.direction);
      const double slope = dot(team_, now_.at->gradient, work_.direction);
      wants_refresh = true;
      wants_convex = false;
      if (!is_finite(slope)) return {Outcome::overflow};

      const double tolerance = slack * step_tolerance();
      if (largest(team_, work_.direction) <= tolerance && keeps_gaps()) {
        if (is_fresh_ || preconditioner_.can_vouch_for(now_, work_.direction, tolerance)) return {};
        continue;
      }

      const Search search = search_line(slope);
      if (search.outcome.is_done()) {
        wants_refresh = false;
        team_.once([&] { record.debt += search.evaluations - (is_first ? 1 : 0); });
      } else if (search.outcome.kind != Outcome::unconverged || (is_fresh_ && preconditioner_.is_convex())) {
        return search.outcome;
      } else {
        wants_convex = is_fresh_;
      }
    }
    return {Outcome::unconverged};
  }

  /// A few units in the last place of the positions.
  [[nodiscard]] PLIANT_SHARED double rounding() const {
    return 0x1p-50 * largest_unprescribed(context_, now_.at->positions);
  }

  [[nodiscard]] PLIANT_SHARED double step_tolerance() const {
    const double motion = largest_unprescribed(context_, now_.at->displacement);
    return max(settings().tolerance * max(motion, 1e-4 * context_.model.contact.dx), rounding());
  }

  /// In a narrow gap even a tiny step changes the force a great deal.
  [[nodiscard]] PLIANT_SHARED bool keeps_gaps() const {
    if (now_.contact_count == 0) return true;
    const double noise = rounding();
    return !team_.any(now_.contact_count, [&](int i) {
      const Contact& contact = now_.at->contacts[i];
      return abs(dot(contact.gap.gradient, contact.relative(work_.direction))) > 0.01 * contact.gap.distance + noise;
    });
  }

  struct Search {
    Outcome outcome;
    int evaluations = 0;
  };

  /// Backtracks along the direction. Friction keeps the forces and frames of the present iterate meanwhile.
  PLIANT_SHARED Search search_line(double slope) {
    const Vectors& x = now_.at->positions;
    const double energy = now_.energy + friction_along(context_, now_, *now_.at, work_.direction).value;
    const double noise = 1e-13 * context_.topology.energy_scale + 1e-10 * abs(energy);
    double length = 1;
    for (int evaluations = 1; evaluations <= 20 && slope < 0; ++evaluations) {
      scale(team_, work_.move, length, work_.direction);
      keep_pieces_rigid(context_, x, work_.move, true);
      const Advance advanced = advance(context_, x, now_.clearance, next().positions, false);
      if (!advanced.outcome.is_done()) return {advanced.outcome};
      length *= advanced.fraction;

      const Evaluation trial = evaluate(context_, next());
      const Potential<double> friction = friction_along(context_, now_, *trial.at, work_.direction);
      const double gain = energy - (trial.energy + friction.value);
      const bool is_clear = abs(gain) > noise;
      double end_slope = 0;
      if (!is_clear || gain < 0) {
        end_slope = dot(team_, trial.at->gradient, work_.direction) + friction.slope -
                    friction_along(context_, trial, *trial.at, work_.direction).slope;
      }
      // Near the minimum the gain is lost in rounding, but the slope still tells whether the step overshot.
      if (is_clear ? gain >= -1e-4 * length * slope : end_slope <= -0.9 * slope) {
        lbfgs_.remember(work_.move, now_.at->gradient, trial.at->gradient);
        return {accept(trial), evaluations};
      }
      length *= end_slope > 0 ? clamp(slope / (slope - end_slope), 0.1, 0.5) : 0.5;
    }
    return {{Outcome::unconverged}};
  }

  /// Takes the last, small step on trust.
  PLIANT_SHARED Outcome polish() {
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
  bool is_fresh_ = false;  ///< the factor was made at the present iterate
};

}  // namespace pliant::core
