#pragma once

// A step that fails, or is interrupted, leaves the motion as it was. So one that changes it on the way keeps a copy.

#include "solver/workspace.hpp"

namespace pliant::core {
namespace detail {

PLIANT_STAGE void copy_motion(const auto& team, Motion& to, const Motion& from) {
  copy(team, to.positions, from.positions);
  copy(team, to.velocities, from.velocities);
  copy(team, to.earlier_velocities, from.earlier_velocities);
  for (int k = 0; k < History::depth; ++k) copy(team, to.history.differences[k], from.history.differences[k]);
  team.for_each(to.channels.size(), [&](int i) { to.channels[i] = from.channels[i]; });
  team.for_each(to.internal.size(), [&](int i) { to.internal[i] = from.internal[i]; });
  team.for_each(to.stalled.size(), [&](int i) { to.stalled[i] = from.stalled[i]; });
  team.once([&] {
    to.history.order = from.history.order;
    to.history.length = from.history.length;
    to.pace = from.pace;
    to.counters = from.counters;
    to.budget = from.budget;
    to.clearance = from.clearance;
    to.watched_force = from.watched_force;
  });
}

}  // namespace detail

/// Before any change to the motion but the step's last.
template <class Team>
PLIANT_SHARED void back_up(const Context<Team>& context) {
  Suspension& suspension = context.state.suspension;
  if (context.team.once([&] { return suspension.has_backup; })) return;
  detail::copy_motion(context.team, suspension.backup, context.state);
  context.team.once([&] { suspension.has_backup = true; });
}

/// Takes the motion back to the start of the step.
template <class Team>
PLIANT_SHARED void rewind(const Context<Team>& context) {
  Suspension& suspension = context.state.suspension;
  if (context.team.once([&] { return suspension.has_backup; }))
    detail::copy_motion(context.team, context.state, suspension.backup);
  context.team.once([&] { suspension.active = suspension.has_new_pattern = suspension.has_backup = false; });
}

}  // namespace pliant::core
