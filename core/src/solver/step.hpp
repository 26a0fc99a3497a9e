#pragma once

// One step in time, or one load step: read the signals, guess, minimise, and commit.

#include "readout/probes.hpp"
#include "solver/inputs.hpp"
#include "solver/minimiser.hpp"

namespace pliant::core {
namespace detail {

/// Leaps to where the drives lead, and the steps before too if it is to extrapolate.
template <class Team, class Factor>
PLIANT_STAGE Outcome guess(const Context<Team>& context, Minimiser<Team, Factor>& minimiser, bool extrapolates) {
  const State& state = context.state;
  Workspace& work = context.work;
  // A drive that is still blocked would cut the whole guess down to nothing.
  context.team.for_each(work.stalled.size(), [&](int d) { work.stalled[d] = state.stalled[d]; });
  extrapolates ? extrapolate(context.team, state.history, work.move) : clear(context.team, work.move);
  Drives<Team>(context).plan(state.positions, work.move);
  prolong(context.team, context.model, work.move);
  context.team.for_each(work.stalled.size(), [&](int d) { work.stalled[d] = 0; });
  return minimiser.leap(state.positions, state.clearance);
}

/// Without inertia a free body can turn at no cost. Extrapolating that turn swells it, and the next step turns it more.
template <class Team, class Factor>
PLIANT_STAGE Outcome guess_with_care(const Context<Team>& context, Minimiser<Team, Factor>& minimiser) {
  Minimiser<Team, Factor> scout = minimiser;
  if (const Outcome outcome = guess(context, scout, false); !outcome.is_done()) return outcome;
  const double energy_to_beat = scout.now().energy;
  const Outcome outcome = guess(context, minimiser, true);
  if (outcome.is_request() || (outcome.is_done() && minimiser.now().energy <= energy_to_beat)) return outcome;
  return guess(context, minimiser, false);
}

/// The first iterate: a guess, or where a suspended step had got to.
template <class Team, class Factor>
PLIANT_SHARED Outcome start(const Context<Team>& context, Minimiser<Team, Factor>& minimiser) {
  const State& state = context.state;
  if (!state.suspension.active) {
    const bool needs_care = context.model.integrator == Integrator::statics && state.history.order > 0;
    return needs_care ? guess_with_care(context, minimiser) : guess(context, minimiser, true);
  }
  clear(context.team, context.work.move);
  context.team.for_each(context.work.stalled.size(), [&](int d) { context.work.stalled[d] = 0; });
  return minimiser.leap(state.suspension.positions, state.clearance);
}

template <class Team>
PLIANT_SHARED void suspend(const Context<Team>& context, const Iterate& reached, int iterations) {
  Suspension& suspension = context.state.suspension;
  copy(context.team, suspension.positions, reached.positions);
  context.team.once([&] {
    suspension.active = true;
    suspension.iterations = iterations;
  });
}

/// Finds out as much about the final iterate as the probes need, and returns its contacts if they are needed.
template <class Team>
PLIANT_SHARED Contacts examine(const Context<Team>& context, Iterate& final) {
  const ProbeNeeds needs = needs_of(context.model);
  if (needs == ProbeNeeds::gradient) return evaluate(context, final).contacts;
  if (needs == ProbeNeeds::contacts) return locate(context, final).contacts;
  add(context.team, final.displacement, final.positions, -1, context.state.positions);
  return {};
}

template <class Team>
PLIANT_STAGE void read_probes(const Context<Team>& context, const Iterate& final, Contacts contacts) {
  State& state = context.state;
  Workspace& work = context.work;
  const Frame frame{context.model,    context.topology.surface, work.channels, context.elements(), final.positions,
                    state.velocities, final.displacement,       work.targets,  final.gradient,     contacts};
  for (int i = 0; i < context.model.probes.size(); ++i) {
    const Vec2 reading = read_probe(context.team, frame, context.model.probes[i], state.readings[i], work.covered);
    context.team.once([&] { state.readings[i] = reading; });
  }
  context.team.for_each(work.channels.size(), [&](int i) { state.channels[i] = work.channels[i]; });
}

template <class Team>
PLIANT_SHARED void update_velocities(const Context<Team>& context, const Vectors& displacement) {
  State& state = context.state;
  if (state.earlier_velocities.empty())
    return scale(context.team, state.velocities, 1 / context.model.dt, displacement);
  const Inertia<double> law(context.model, context.work.channels, state.phase);
  context.team.for_each(displacement.size(), [&](int i) {
    state.earlier_velocities[i] = state.velocities[i];
    state.velocities[i] = law.rate * (displacement[i] - law.lead * state.history.differences[0][i]);
  });
}

template <class Team>
PLIANT_STAGE void commit(const Context<Team>& context, const Evaluation& final, int iterations, bool converged) {
  const Team& team = context.team;
  State& state = context.state;
  const Contacts contacts = examine(context, *final.at);
  copy(team, state.positions, final.at->positions);
  update_velocities(context, final.at->displacement);
  record_displacement(context, final.at->displacement);
  read_probes(context, *final.at, contacts);
  team.for_each(state.stalled.size(), [&](int d) { state.stalled[d] = context.work.stalled[d]; });
  team.once([&] {
    state.clearance = final.clearance;
    state.phase = Phase::later;
    state.suspension.active = state.suspension.has_new_pattern = false;
    state.counters.steps += 1;
    state.counters.iterations += iterations;
    state.counters.unconverged_steps += converged ? 0 : 1;
    // Too few conjugate gradients leave the soft modes much as they were guessed, and extrapolation would feed on that.
    if (!converged && context.model.solver.is_matrix_free()) state.history.order = 0;
  });
}

}  // namespace detail

/// Takes a step, or goes on with a suspended one. Unless it is done or unconverged, the motion is unchanged.
template <class Team, class Factor>
PLIANT_SHARED Outcome step(const Context<Team>& context, Factor& factor) {
  const Model& model = context.model;
  const State& state = context.state;
  const int bad_signal = evaluate_signals(context, static_cast<double>(state.counters.steps + 1) * model.dt, model.dt);
  if (bad_signal >= 0) return {Outcome::bad_signal, bad_signal};
  apply_channels(context, state.phase);
  const double extent = largest_unprescribed(context, state.positions);
  context.team.once([&] { context.work.rounding = 0x1p-50 * extent; });

  Minimiser<Team, Factor> minimiser(context, factor, state.suspension.active ? state.suspension.iterations : 0);
  Outcome outcome = detail::start(context, minimiser);
  if (outcome.is_done()) outcome = minimiser.solve();

  if (outcome.is_done() || outcome.kind == Outcome::unconverged) {
    detail::commit(context, minimiser.now(), minimiser.iterations(), outcome.is_done());
  } else if (outcome.is_request() && minimiser.has_started()) {
    detail::suspend(context, *minimiser.now().at, minimiser.iterations());
  }
  return outcome;
}

/// Reads the probes of a state that no step has led to, under the workspace's channels.
template <class Team>
PLIANT_SHARED Outcome observe(const Context<Team>& context) {
  Iterate& iterate = context.work.iterates[0];
  apply_channels(context, Phase::still);
  clear(context.team, context.work.move);
  const Outcome outcome = advance(context, context.state.positions, infinity, iterate.positions, false).outcome;
  if (outcome.is_done()) detail::read_probes(context, iterate, detail::examine(context, iterate));
  return outcome;
}

}  // namespace pliant::core
