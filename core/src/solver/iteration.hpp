#pragma once

#include "solver/convergence.hpp"
#include "solver/dirichlet.hpp"
#include "solver/line_search.hpp"

namespace pliant::core {

/// The tolerances within which a minimum is roughly right.
inline constexpr double rough = 100;

/// Where a step's minimisation stands, whatever its method. The present iterate is always the last one evaluated.
template <class Team>
class Iteration {
 public:
  /// A line search that takes less of its direction shows that the quadratic model is poor.
  static constexpr double short_step = 0.25;

  int count = 0;
  double damping = 0;  ///< times the inertia, added to the Hessian as in Levenberg's method; 0 at convergence
  bool is_worth_extrapolating = true;
  double watched_force;  ///< as in the State

  PLIANT_SHARED Iteration(const Context<Team>& context, int so_far)
      : count(so_far), watched_force(context.state.watched_force), context_(context) {}

  PLIANT_SHARED bool has_started() const { return now_.at != nullptr; }
  PLIANT_SHARED const Evaluation& now() const { return now_; }
  PLIANT_SHARED const Vectors& x() const { return now_.at->positions; }
  /// The other iterate, which holds the one before until it is tried.
  PLIANT_SHARED Iterate& spare() const { return context_.work.iterates[now_.at == context_.work.iterates ? 1 : 0]; }
  /// Changes whenever the iterate or the objective does.
  PLIANT_SHARED int revision() const { return revision_; }

  /// Goes as far along the workspace's move as is feasible, whatever the energy there. Held points may move too.
  PLIANT_STAGE Outcome jump(const Vectors& from, double clearance) {
    const Outcome outcome = advance_past_contacts(context_, from, clearance, spare().positions, true).outcome;
    if (!outcome.is_done()) return outcome;
    Dirichlet<Team>(context_).land(from, context_.work.move, spare().positions);
    update_duals(spare(), {}, nullptr);
    return accept(evaluate(context_, spare()));
  }

  /// Searches along the workspace's direction, but stays where it is.
  template <class Inverse>
  PLIANT_SHARED LineSearchResult search(double slope, const Inverse* inverse) {
    const LineSearchResult result = LineSearch<Team>(context_, now_, slope).run(spare(), inverse);
    if (result.outcome.kind == Outcome::unconverged)
      now_ = evaluate(context_, *now_.at, now_.active.lagged);  // after its trials
    return result;
  }

  /// Goes where a search has led. A short step leaves most of the error in the stiff modes, and more damping shortens
  /// only the soft ones.
  PLIANT_SHARED Outcome take(const LineSearchResult& result, bool may_damp) {
    update_duals(*now_.at, now_.active, &context_.work.direction);
    if (may_damp && result.length < short_step) {
      const double most = context_.model.scales.modulus / largest(context_.team, context_.work.inertia);
      damping = min((1 + damping) / (2 * result.length) - 1, most);  // more would swamp the material's own stiffness
    }
    if (result.length > 0.9) damping = damping < 4 ? 0 : damping / 4;
    return accept(result.reached);
  }

  /// Takes the last, small step on trust, which leaves the iterate unevaluated. Its energy, the lagged terms'
  /// included, is that of the quadratic model.
  PLIANT_STAGE Outcome finish() {
    const Team& team = context_.team;
    const double clearance = now_.active.clearance;
    copy(team, context_.work.move, context_.work.direction);
    const Outcome outcome = advance(context_, x(), clearance, spare().positions, false).outcome;
    if (!outcome.is_done()) return outcome;
    double energy = 0;
    if (context_.model.integrator == Integrator::adaptive)
      energy = now_.energy + freeze_lagged_terms(team, context_.step(now_)) +
               0.5 * dot(team, now_.at->gradient, context_.work.move);
    now_ = {&spare(), {.clearance = clearance - 3 * largest(team, context_.work.move)}, energy};
    return outcome;
  }

  /// Drops the stiffness that only stands for what is expected. Returns whether there was any.
  PLIANT_SHARED bool forget_expectations() const {
    const Step step = context_.step(now_);
    if (context_.team.once([&] { return Foresight::rows(step) == 0; })) return false;
    Foresight::update_duals(context_.team, step, nullptr);
    return true;
  }

  /// Lets the terms take coefficients from where the workspace's direction leads. Returns whether any has. That hardly
  /// changes the Hessian, so it is no new revision.
  PLIANT_STAGE bool look_ahead(double slack, bool is_last) {
    const Step step = context_.step(now_);
    const double share = 10 * slack * context_.model.solver.tolerance;
    const bool has_changed = any_term(context_.model, [&](const auto& term) {
      return term.revise(context_.team, step, context_.work.direction, share, context_.work.rounding, is_last);
    });
    if (has_changed) now_ = evaluate(context_, *now_.at, now_.active.lagged);
    return has_changed;
  }

  /// Gives the lagged terms these coefficients, or with none the iterate's own.
  PLIANT_SHARED void lag(const Lagged& lagged) {
    now_ = evaluate(context_, *now_.at, lagged);
    ++revision_;
  }

 private:
  PLIANT_SHARED void update_duals(const Iterate& at, const ActiveSet& active, const Vectors* direction) const {
    const Step step = context_.step(at, active);
    for_each_term(context_.model, [&](const auto& term) { term.update_duals(context_.team, step, direction); });
  }

  PLIANT_STAGE Outcome accept(const Evaluation& evaluation) {
    now_ = evaluation;
    ++revision_;
    const Model& model = context_.model;
    const Step step = context_.step(now_);
    int failure = -1;
    if (any_term(model, [&](const auto& term) { return (failure = term.failure(context_.team, step)) >= 0; })) {
      return {Outcome::failed, failure};
    }
    if (model.integrator == Integrator::statics) {
      const int bodies = model.bodies.size();
      const double adrift = context_.team.min(model.node_count, bodies, [&](int node) -> double {
        const bool is_far = norm(step.u[node]) > model.statics.runaway;
        return is_far && model.points.role[node] == Role::free ? model.points.body[node] : bodies;
      });
      if (adrift < bodies) return {Outcome::adrift, static_cast<int>(adrift)};
    }
    return {is_finite(now_.energy) ? Outcome::done : Outcome::overflow};
  }

  const Context<Team>& context_;
  Evaluation now_;
  int revision_ = 0;
};

}  // namespace pliant::core
