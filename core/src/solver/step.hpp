#pragma once

// A step in time, or a load step, as a row of sub-steps that each minimise an incremental potential.

#include "solver/accuracy.hpp"
#include "solver/commit.hpp"
#include "solver/initial_guess.hpp"
#include "solver/inputs.hpp"
#include "solver/pncg/pncg.hpp"
#include "solver/quasi_newton.hpp"

namespace pliant::core {

/// Moves the prescribed points on by a leg, and the free ones by their response to it. Those that are blocked stall.
template <class Team, class Minimiser>
PLIANT_STAGE Outcome continue_dirichlet(const Context<Team>& context, Iteration<Team>& iteration, Minimiser& method) {
  const Dirichlet<Team> dirichlet(context);
  const Step step = context.step(iteration.now());
  Workspace& work = context.work;
  do {
    clear(context.team, work.move);
    dirichlet.plan(step.x, work.move);
    prolong(context.team, context.model, work.move);
  } while (any_term(context.model,
                    [&](const auto& term) { return term.stall(context.team, step, work.move, work.stalled); }));
  if (!dirichlet.are_underway(step.x)) return {};

  if (const Outcome outcome = method.add_response(); !outcome.is_done()) return outcome;
  prolong(context.team, context.model, work.move);
  return iteration.jump(step.x, step.active.clearance);
}

/// Leaves each Dirichlet condition met or stalled, and the free points at a local minimum.
template <class Team, class Minimiser>
PLIANT_SHARED Outcome solve(const Context<Team>& context, Iteration<Team>& iteration, Minimiser method) {
  while (Dirichlet<Team>(context).are_underway(iteration.x())) {
    if (const Outcome outcome = method.minimise(rough); !outcome.is_done()) return outcome;
    if (const Outcome outcome = continue_dirichlet(context, iteration, method); !outcome.is_done()) return outcome;
  }
  if (const Outcome outcome = method.settle(); !outcome.is_done()) return outcome;
  const Step step = context.step(iteration.now());
  int node = -1;
  if (any_term(context.model,
               [&](const auto& term) { return (node = term.overstrained_node(context.team, step)) >= 0; }))
    return {Outcome::locked, node};
  return iteration.finish();
}

/// The free node at which a vector is longest.
template <class Team>
PLIANT_STAGE int worst_node(const Context<Team>& context, const Vectors& v) {
  const int count = context.model.node_count;
  const auto size = [&](int node) { return context.topology.mobility[node].x * squared_norm(v[node]); };
  const double most = context.team.max(count, size);
  return static_cast<int>(
      context.team.min(count, count - 1, [&](int node) -> double { return size(node) < most ? count : node; }));
}

/// Fails a static step that is not coming to rest, and names the body that has gone furthest.
template <class Team>
PLIANT_STAGE Outcome check_drift(const Context<Team>& context, const Pace& pace) {
  Vectors& way = context.work.move;
  add(context.team, way, context.state.positions, -1, context.state.suspension.backup.positions);
  const bool is_far = pace.taken > 20 && largest_unprescribed(context, way) > 4 * context.model.statics.extent;
  if (pace.drifts < 5 && !is_far) return {};
  return {Outcome::adrift, context.model.points.body[worst_node(context, way)]};
}

/// Keeps a sub-step that has been solved if it is accurate, and sets the pace of the next attempt. Returns whether the
/// step has ended.
template <class Team>
PLIANT_STAGE bool judge(const Context<Team>& context, const Iteration<Team>& iteration, bool has_converged,
                        Pace& pace) {
  const Model& model = context.model;
  Iterate& final = *iteration.now().at;
  add(context.team, final.displacement, final.positions, -1, context.state.positions);
  EnergyBudget budget = has_converged ? context.state.budget : EnergyBudget{};
  double error = 0;
  if (model.integrator == Integrator::adaptive && has_converged) {
    error = local_error(context, final, pace);
    if (pace.refine(error)) return false;
    if (!is_within_budget(context, iteration.now(), budget)) {
      pace.is_cautious = true;
      return false;
    }
  }
  pace.is_rough = pace.is_rough || (!has_converged && !model.solver.must_converge);
  const double noise = 1e12 * context.work.rounding * context.topology.greatest_stiffness / model.scales.modulus;
  const bool ends_step =
      model.integrator == Integrator::statics
          ? pace.relax(model, largest_unprescribed(context, final.displacement), noise, iteration.count, has_converged)
          : pace.advance(error, Pace::is_easy(model, iteration.count));
  commit(context, iteration, ends_step);
  context.team.once([&] { context.state.budget = budget; });
  return ends_step;
}

/// Makes one attempt at the next sub-step, or goes on with a suspended one. If it is done, the step may have further to
/// go. If it fails, the motion is as the step started.
template <class Team, class Factor>
PLIANT_SHARED Outcome attempt_substep(const Context<Team>& context, Factor& factor) {
  const Model& model = context.model;
  State& state = context.state;
  Pace pace = state.pace;
  const double step = pace.is_starting ? 0 : static_cast<double>(state.counters.steps + 1);
  if (pace.is_starting) {
    context.team.for_each(state.channels.size(), [&](int i) { context.work.goals[i] = state.channels[i]; });
  } else if (const int bad = evaluate_signals(context, step * model.dt, model.dt); bad >= 0) {
    rewind(context);
    return {Outcome::bad_signal, bad};
  }
  begin_step(context, pace.next(model, step));
  const double extent = largest_unprescribed(context, state.positions);
  context.team.once([&] { context.work.rounding = 0x1p-50 * extent; });

  Iteration<Team> iteration(context, state.suspension.active ? state.suspension.iterations : 0);
  Outcome outcome = initial_guess(context, iteration);
  if (outcome.is_done()) {
    outcome = model.solver.is_matrix_free()
                  ? solve(context, iteration, Pncg<Team>(context, iteration))
                  : solve(context, iteration, QuasiNewton<Team, Factor>(context, iteration, factor));
  }
  if (outcome.is_request()) {
    if (iteration.has_started()) suspend(context, iteration);
    return outcome;
  }

  bool ends_step = false;
  const bool is_unconverged = outcome.kind == Outcome::unconverged;
  if (outcome.is_done() ||
      (is_unconverged && (!model.solver.must_converge ||
                          pace.may_creep(model, largest_unprescribed(context, iteration.now().at->displacement))))) {
    ends_step = judge(context, iteration, outcome.is_done(), pace);
    outcome = model.integrator == Integrator::statics && !ends_step ? check_drift(context, pace) : Outcome{};
  } else if (is_unconverged) {
    outcome =
        pace.cut(model) ? Outcome{} : Outcome{Outcome::unconverged, worst_node(context, iteration.now().at->gradient)};
  }
  if (!ends_step) back_up(context);
  context.team.once([&] {
    state.pace = pace;
    state.counters.iterations += iteration.count;
    state.suspension.active = state.suspension.has_new_pattern = false;
  });
  if (ends_step) end_step(context);
  if (!outcome.is_done()) rewind(context);
  return outcome;
}

/// Reads out a state that no step has led to, under the workspace's goals.
template <class Team>
PLIANT_SHARED Outcome observe(const Context<Team>& context) {
  Iterate& iterate = context.work.iterates[0];
  begin_step(context, {.tether = context.model.statics.least_tether, .is_still = true});
  clear(context.team, context.work.move);
  const Outcome outcome = advance(context, context.state.positions, infinity, iterate.positions, false).outcome;
  if (!outcome.is_done()) return outcome;
  add(context.team, iterate.displacement, iterate.positions, -1, context.state.positions);
  read_out(context, iterate, true);
  return outcome;
}

}  // namespace pliant::core
