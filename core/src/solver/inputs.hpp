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

/// The share of the velocity that damping lets into a step.
template <class T>
PLIANT_SHARED T momentum_of(const ModelOf<T>& model) {
  return exp(-model.dt * model.damping);
}

template <class Team, class T>
PLIANT_SHARED void gather_loads(const Team& team, const ModelOf<T>& model, const Commands& commands,
                                const VectorsOf<T>& velocities, T momentum, InputsOf<T>& inputs) {
  const Vector2<T> gravity = vector_at(inputs.channels, model.gravity);
  const T per_dt = momentum / model.dt;
  const T per_dt_squared = 1 / square(model.dt);
  team.for_each(model.point_count(), [&](int i) {
    const T mass = model.points.mass[i];
    const T inertia = mass * per_dt_squared;
    inputs.inertia[i] = {inertia, inertia};
    inputs.load[i] = mass * (per_dt * velocities[i] + gravity);
  });
  for (int l = 0; l < model.loads.size(); ++l) {
    const Load& load = model.loads[l];
    const Vector2<T> total = vector_at(inputs.channels, load.vector);
    team.for_each(load.shares.count, [&](int i) {
      const int entry = load.shares.first + i;
      const ShareOf<T>& share = model.shares[entry];
      inputs.load[share.node] += commands.has_forces[l] ? constant<T>(commands.forces[entry]) : share.weight * total;
    });
  }
}

template <class Team, class T>
PLIANT_SHARED void place_targets(const Team& team, const ModelOf<T>& model, const Commands& commands,
                                 InputsOf<T>& inputs) {
  for (int d = 0; d < model.drives.size(); ++d) {
    const DriveOf<T>& drive = model.drives[d];
    const Vector2<T> translation = vector_at(inputs.channels, drive.translation);
    const T angle = drive.angle < 0 ? T(0) : inputs.channels[drive.angle];
    // Written as a change, so that a clamp's target is exactly its rest position.
    const Matrix2<T> turn = angle == 0 && is_constant(angle) ? Matrix2<T>{} : rotation(angle) - scaling(T(1));
    team.for_each(drive.points.count, [&](int i) {
      const int entry = drive.points.first + i;
      const Vector2<T> rest = model.points.rest[model.driven[entry]];
      const Vector2<T> moved = drive.absolute ? translation : rest + (turn * (rest - drive.about) + translation);
      inputs.targets[model.driven[entry]] = commands.has_targets[d] ? constant<T>(commands.targets[entry]) : moved;
    });
  }
}

/// Works out the rest of the inputs from their channels.
template <class Team, class T>
PLIANT_SHARED void complete_inputs(const Team& team, const ModelOf<T>& model, const Commands& commands,
                                   const VectorsOf<T>& velocities, T momentum, InputsOf<T>& inputs) {
  gather_loads(team, model, commands, velocities, momentum, inputs);
  place_targets(team, model, commands, inputs);
  stretch_rest_shapes(team, model, inputs.channels, inputs.active);
}

/// All that follows from the channels.
template <class Team>
PLIANT_STAGE void apply_channels(const Context<Team>& context, double momentum) {
  const State& state = context.state;
  Workspace& work = context.work;
  complete_inputs(context.team, context.model, state.commands, state.velocities, momentum, work);
  add_grab(context.team, context.model, state.commands.grabs[0], state.positions, work.inertia, work.load);
  work.elements.constants.fill(context.team, context.model, context.elements());
}

}  // namespace pliant::core
