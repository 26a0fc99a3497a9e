#pragma once

// What a step is given: its signals, and from them the loads, the targets and the active rest shapes.

#include "solver/workspace.hpp"

namespace pliant::core {

/// Fills the channels. Returns the first signal that is out of its range, or -1.
template <class Team>
PLIANT_STAGE int evaluate_signals(const Context<Team>& context, double time) {
  const Signals& signals = context.model.signals;
  const Commands& commands = context.state.commands;
  Array<double>& channels = context.work.channels;
  return context.team.once([&] {
    for (int i = 0; i < signals.parameters.size(); ++i) channels[i] = commands.values[i];
    for (int signal = 0; signal < signals.count(); ++signal) {
      const int channel = signals.channel_of(signal);
      channels[channel] = commands.has_value[channel] ? commands.values[channel]
                                                      : evaluate_signal(signals, signal, channels.data(), time);
      if (!is_in(signals.domains[signal], channels[channel])) return signal;
    }
    return -1;
  });
}

/// `momentum` is the share of the velocity that is carried into the step.
template <class Team>
PLIANT_SHARED void gather_loads(const Context<Team>& context, double momentum) {
  const Model& model = context.model;
  const State& state = context.state;
  Workspace& work = context.work;
  const Vec2 gravity = vector_at(work.channels, model.gravity);
  const double per_dt = momentum / model.dt;
  const double per_dt_squared = 1 / square(model.dt);
  context.team.for_each(model.point_count(), [&](int i) {
    const double mass = model.points.mass[i];
    work.inertia[i] = {mass * per_dt_squared, mass * per_dt_squared};
    work.load[i] = mass * (per_dt * state.velocities[i] + gravity);
  });
  for (int l = 0; l < model.loads.size(); ++l) {
    const Load& load = model.loads[l];
    const Vec2 total = vector_at(work.channels, load.vector);
    context.team.for_each(load.shares.count, [&](int i) {
      const int entry = load.shares.first + i;
      const Share& share = model.shares[entry];
      work.load[share.node] += state.commands.has_forces[l] ? state.commands.forces[entry] : share.weight * total;
    });
  }
  add_grab(context.team, model, state.commands.grabs[0], state.positions, work.inertia, work.load);
}

template <class Team>
PLIANT_SHARED void place_targets(const Context<Team>& context) {
  const Model& model = context.model;
  const Commands& commands = context.state.commands;
  Workspace& work = context.work;
  for (int d = 0; d < model.drives.size(); ++d) {
    const Drive& drive = model.drives[d];
    const Vec2 translation = vector_at(work.channels, drive.translation);
    const double angle = drive.angle < 0 ? 0 : work.channels[drive.angle];
    // Written as a change, so that a clamp's target is exactly its rest position.
    const Mat2 turn = angle == 0 ? Mat2{} : rotation(angle) - scaling(1.0);
    context.team.for_each(drive.points.count, [&](int i) {
      const int entry = drive.points.first + i;
      const Vec2 rest = model.points.rest[model.driven[entry]];
      const Vec2 moved = drive.absolute ? translation : rest + (turn * (rest - drive.about) + translation);
      work.targets[model.driven[entry]] = commands.has_targets[d] ? commands.targets[entry] : moved;
    });
  }
}

/// All that follows from the channels.
template <class Team>
PLIANT_STAGE void apply_channels(const Context<Team>& context, double momentum) {
  gather_loads(context, momentum);
  place_targets(context);
  stretch_rest_shapes(context.team, context.model, context.work.channels, context.work.active);
  context.work.elements.constants.fill(context.team, context.model, context.elements());
}

}  // namespace pliant::core
