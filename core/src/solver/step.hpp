#pragma once

// One implicit step in time, or one load step, as the minimisation of an incremental potential.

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
  const Outcome outcome = method.minimise(1);
  return outcome.is_done() ? iteration.finish() : outcome;
}

/// Takes a step, or goes on with a suspended one. Unless it is done or unconverged, the motion is unchanged.
template <class Team, class Factor>
PLIANT_SHARED Outcome take_step(const Context<Team>& context, Factor& factor) {
  const Model& model = context.model;
  const State& state = context.state;
  const int bad_signal = evaluate_signals(context, static_cast<double>(state.counters.steps + 1) * model.dt, model.dt);
  if (bad_signal >= 0) return {Outcome::bad_signal, bad_signal};
  begin_step(context, state.phase);
  const double extent = largest_unprescribed(context, state.positions);
  context.team.once([&] { context.work.rounding = 0x1p-50 * extent; });

  Iteration<Team> iteration(context, state.suspension.active ? state.suspension.iterations : 0);
  Outcome outcome = initial_guess(context, iteration);
  if (outcome.is_done()) {
    outcome = model.solver.is_matrix_free()
                  ? solve(context, iteration, Pncg<Team>(context, iteration))
                  : solve(context, iteration, QuasiNewton<Team, Factor>(context, iteration, factor));
  }

  if (outcome.is_done() || outcome.kind == Outcome::unconverged) {
    commit(context, iteration, outcome.is_done());
  } else if (outcome.is_request() && iteration.has_started()) {
    suspend(context, iteration);
  }
  return outcome;
}

/// Reads out a state that no step has led to, under the workspace's channels.
template <class Team>
PLIANT_SHARED Outcome observe(const Context<Team>& context) {
  Iterate& iterate = context.work.iterates[0];
  begin_step(context, Phase::still);
  clear(context.team, context.work.move);
  const Outcome outcome = advance(context, context.state.positions, infinity, iterate.positions, false).outcome;
  if (!outcome.is_done()) return outcome;
  add(context.team, iterate.displacement, iterate.positions, -1, context.state.positions);
  read_out(context, iterate);
  return outcome;
}

}  // namespace pliant::core
