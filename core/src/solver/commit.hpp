#pragma once

// The end of a sub-step: from its last iterate to the next State.

#include "probes/bookkeeper.hpp"
#include "probes/probes.hpp"
#include "solver/backup.hpp"
#include "solver/iteration.hpp"

namespace pliant::core {

/// Enters the sub-step in the ledger. The solver is done with the vectors that this borrows.
template <class Team>
PLIANT_STAGE void keep_accounts(const Context<Team>& context, const StepEndOf<double>& end) {
  Workspace& work = context.work;
  AccountedForces<double> forces{work.direction, work.correction, work.move};
  clear(context.team, forces.dissipative);
  clear(context.team, forces.contact);
  clear(context.team, forces.buoyant);
  forces.gather(end, [&](const auto& term, Vectors& sum) {
    return add_gradient(context.assembly(), term, end, sum, 1, /*on_colliders=*/true);
  });
  Bookkeeper<Team, double>(context.team, end, work.next_internal).enter(forces);
}

/// Commits the channels and the terms' internal variables at the final iterate. At the end of a step it reads the
/// probes too.
template <class Team>
PLIANT_STAGE void read_out(const Context<Team>& context, Iterate& final, bool ends_step) {
  const Team& team = context.team;
  const Model& model = context.model;
  State& state = context.state;
  Workspace& work = context.work;
  const ProbeNeeds needs = max(ends_step || model.ledger.is_open() ? needs_of(model) : ProbeNeeds::motion,
                               model.surface.slips.empty() ? ProbeNeeds::motion : ProbeNeeds::active_set);
  const ActiveSet active = needs >= ProbeNeeds::gradient     ? evaluate(context, final).active
                           : needs == ProbeNeeds::active_set ? locate(context, final).active
                                                             : ActiveSet{};
  StepEndOf<double> end{context.step(final, active), state.velocities, final.gradient};
  end.accounts = work.next_internal.data();
  end.readings = state.readings.data();
  end.time = max(work.integrator.substep.step, static_cast<double>(state.counters.steps)) * model.dt;
  team.for_each(state.internal.size(), [&](int i) { work.next_internal[i] = state.internal[i]; });
  if (model.ledger.is_open()) keep_accounts(context, end);
  // The second time round is for those that read the others.
  for (int k = 0; k < 2 * model.probes.size(); ++k) {
    const int i = k % model.probes.size();
    const int turn = model.probes[i].turn;
    if ((!ends_step && turn < 0) || (model.probes[i].needs == ProbeNeeds::readings) != (k > i)) continue;
    // Once, as a faster lane is about to write it.
    end.last_reading = team.once([&] { return state.readings[i] + Vec2{turn < 0 ? 0 : state.internal[turn], 0}; });
    const Vec2 reading = read_probe(team, end, model.probes[i]);
    team.once([&] {
      if (ends_step) state.readings[i] = reading;
      if (turn >= 0) work.next_internal[turn] = reading.x - state.readings[i].x;
    });
  }
  // Feedback reads the named channels as the last step left them.
  const int first = ends_step ? 0 : model.signals.named_channels();
  team.for_each(work.channels.size() - first, [&](int i) { state.channels[first + i] = work.channels[first + i]; });
  if (state.internal.empty()) return;
  for_each_term(model, [&](const auto& term) { term.commit(team, end, work.next_internal); });
  team.for_each(state.internal.size(), [&](int i) { state.internal[i] = work.next_internal[i]; });
}

/// The final iterate must have its displacement.
template <class Team>
PLIANT_STAGE void commit(const Context<Team>& context, const Iteration<Team>& iteration, bool ends_step) {
  const Team& team = context.team;
  State& state = context.state;
  const Inertia<double> law = context.work.integrator;
  const bool is_settling = state.pace.elapsed == 1;
  Iterate& final = *iteration.now().at;
  if (!ends_step) back_up(context);
  if (!state.earlier_velocities.empty()) copy(team, state.earlier_velocities, state.velocities);
  const auto velocity = [law, kept = law.substep.adds_speed ? 1.0 : 0.0](double v, double u, double last) {
    return kept * v + law.rate * (u - law.lead * last);
  };
  assign(team, state.velocities, velocity, state.velocities, final.displacement, state.history.differences[0]);
  read_out(context, final, ends_step);
  copy(team, state.positions, final.positions);
  if (!is_settling) record_displacement(context, final.displacement, law.substep.length);
  // That belongs to the last sub-step that had a load to follow.
  for (int k = 0; k < History::depth && is_settling; ++k)
    add(team, state.history.differences[k], state.history.differences[k], 1, final.displacement);
  team.for_each(state.stalled.size(), [&](int d) { state.stalled[d] = context.work.stalled[d]; });
  team.once([&] {
    state.clearance = iteration.now().active.clearance;
    state.watched_force = iteration.watched_force;
    ++state.counters.substeps;
    if (!iteration.is_worth_extrapolating || law.substep.is_still) state.history.order = 0;
  });
}

/// After the last sub-step of a step.
template <class Team>
PLIANT_SHARED void end_step(const Context<Team>& context) {
  State& state = context.state;
  context.team.once([&] {
    state.counters.steps += state.pace.is_starting ? 0 : 1;
    state.counters.unconverged_steps += state.pace.is_rough ? 1 : 0;
    state.pace.restart();
    state.suspension.has_backup = false;
  });
  context.team.for_each(state.stalled.size(), [&](int d) {
    if (state.stalled[d] && state.first_stalls[d] < 0) state.first_stalls[d] = static_cast<int>(state.counters.steps);
  });
}

/// Keeps the iterate of a sub-step that has a request for the driver.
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
