#pragma once

// The host's side of a step: it provides the memory and the analyses that shared code cannot.

#include <utility>

#include "assembly/topology.hpp"
#include "math/interruption.hpp"
#include "solver/step.hpp"

namespace pliant::core {

/// Grants a step's request. Throws Interrupted.
void grant(const Model& model, const Topology& topology, State& state, auto& factor, const Outcome& request) {
  if (request.kind == Outcome::interrupted) throw Interrupted();
  if (request.kind == Outcome::needs_room) {
    state.near.pairs = Array<Pair>(request.detail + request.detail / 2);
  } else if (request.kind == Outcome::needs_precision) {
    factor.widen();
  } else {
    const Vectors& positions = state.suspension.active ? state.suspension.positions : state.positions;
    // Within one step the pattern only grows, or contacts that come and go could ask for ever.
    const Array<Edge> kept = state.suspension.has_new_pattern ? state.pattern.links : Array<Edge>();
    state.suspension.has_new_pattern = true;
    Pattern pattern = pattern_around(model, topology, positions, kept);
    factor.analyse(model.points, pattern, positions);
    state.pattern = std::move(pattern);
    state.record.valid = false;
    ++state.counters.analyses;
  }
}

/// Grants it, and makes room for that in the workspace.
template <class Team, class Factor>
void serve(const Context<Team>& context, Factor& factor, const Outcome& request) {
  grant(context.model, context.topology, context.state, factor, request);
  context.work.fit(context.state);
}

/// Repeats an attempt until it has no more requests.
template <class Team, class Factor, class Attempt>
Outcome serve_while_asked(const Context<Team>& context, Factor& factor, const Attempt& attempt) {
  for (;;) {
    const Outcome outcome = attempt();
    if (!outcome.is_request()) return outcome;
    serve(context, factor, outcome);
  }
}

/// Takes one whole step, or fails with the motion unchanged.
template <class Team, class Factor>
Outcome drive_step(const Context<Team>& context, Factor& factor, const SubstepWatcher& watcher = {}) {
  const State& state = context.state;
  context.state.make_room_to_suspend();
  Outcome outcome;
  do {
    const std::int64_t kept = state.counters.substeps;
    outcome = serve_while_asked(context, factor, [&] { return attempt_substep(context, factor); });
    if (watcher && state.counters.substeps > kept) watcher(context.work.integrator.substep);
  } while (is_within_step(state));
  return outcome;
}

/// Brings the readings up to date with positions that were set rather than stepped to.
template <class Team, class Factor>
void drive_observation(const Context<Team>& context, Factor& factor) {
  serve_while_asked(context, factor, [&] { return observe(context); });
}

/// Makes a new State ready for its first step. `analyse()` must grant it a first pattern.
template <class Team, class Factor, class Analyse>
void drive_start(const Context<Team>& context, Factor& factor, const Analyse& analyse) {
  // No step uses a signal's value at t = 0, so it need not have one.
  if (evaluate_signals(context, 0, 0) >= 0) evaluate_signals(context, context.model.dt, 0);
  context.work.fit(context.state);
  drive_observation(context, factor);
  if (!context.model.solver.is_matrix_free()) analyse();
  context.state.suspension.has_new_pattern = false;
  context.state.counters = {};
}

}  // namespace pliant::core
