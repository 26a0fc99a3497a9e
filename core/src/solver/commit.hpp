#pragma once

// The end of a step: from its last iterate to the next State.

#include "probes/probes.hpp"
#include "solver/iteration.hpp"

namespace pliant::core {

/// Reads the probes at the final iterate, and commits the terms' internal variables.
template <class Team>
PLIANT_STAGE void read_out(const Context<Team>& context, Iterate& final) {
  const Team& team = context.team;
  State& state = context.state;
  Workspace& work = context.work;
  const ProbeNeeds needs = needs_of(context.model);
  const ActiveSet active = needs == ProbeNeeds::gradient     ? evaluate(context, final).active
                           : needs == ProbeNeeds::active_set ? locate(context, final).active
                                                             : ActiveSet{};
  StepEndOf<double> end{context.step(final, active), state.velocities, final.gradient};
  for (int i = 0; i < context.model.probes.size(); ++i) {
    end.last_reading = team.once([&] { return state.readings[i]; });  // once, as a faster lane is about to write it
    const Vec2 reading = read_probe(team, end, context.model.probes[i]);
    team.once([&] { state.readings[i] = reading; });
  }
  team.for_each(work.channels.size(), [&](int i) { state.channels[i] = work.channels[i]; });
  if (state.internal.empty()) return;
  team.for_each(state.internal.size(), [&](int i) { work.next_internal[i] = state.internal[i]; });
  for_each_term(context.model, [&](const auto& term) { term.commit(team, end, work.next_internal); });
  team.for_each(state.internal.size(), [&](int i) { state.internal[i] = work.next_internal[i]; });
}

template <class Team>
PLIANT_STAGE void commit(const Context<Team>& context, const Iteration<Team>& iteration, bool converged) {
  const Team& team = context.team;
  State& state = context.state;
  Iterate& final = *iteration.now().at;
  add(team, final.displacement, final.positions, -1, state.positions);
  if (state.earlier_velocities.empty()) {
    scale(team, state.velocities, 1 / context.model.dt, final.displacement);
  } else {
    const Step step = context.step(final);
    team.for_each(state.velocities.size(), [&](int i) {
      state.earlier_velocities[i] = state.velocities[i];
      state.velocities[i] = step.velocity(i);
    });
  }
  read_out(context, final);
  copy(team, state.positions, final.positions);
  record_displacement(context, final.displacement);
  team.for_each(state.stalled.size(), [&](int d) { state.stalled[d] = context.work.stalled[d]; });
  team.once([&] {
    state.clearance = iteration.now().active.clearance;
    state.phase = Phase::later;
    state.suspension.active = state.suspension.has_new_pattern = false;
    state.counters.steps += 1;
    state.counters.iterations += iteration.count;
    state.counters.unconverged_steps += converged ? 0 : 1;
    if (!iteration.is_worth_extrapolating) state.history.order = 0;
  });
}

/// Keeps the iterate of a step that has a request for the driver.
template <class Team>
PLIANT_SHARED void suspend(const Context<Team>& context, const Iteration<Team>& iteration) {
  Suspension& suspension = context.state.suspension;
  copy(context.team, suspension.positions, iteration.x());
  context.team.once([&] {
    suspension.active = true;
    suspension.iterations = iteration.count;
  });
}

}  // namespace pliant::core
