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

/// What backward Euler asks of each unit of mass: its force is by_displacement · u − by_velocity · vₙ − gravity.
template <class T>
struct Inertia {
  T by_displacement;
  T by_velocity;
  Vector2<T> gravity;

  Inertia() = default;
  PLIANT_SHARED Inertia(const ModelOf<T>& model, const Array<T>& channels)
      : by_displacement(1 / square(model.dt)),
        by_velocity(exp(-model.dt * model.damping) / model.dt),
        gravity(vector_at(channels, model.gravity)) {}
};

/// Adds forces and magnets to the load.
template <class Team, class T>
PLIANT_SHARED void add_loads(const Team& team, const ModelOf<T>& model, const Commands& commands, InputsOf<T>& inputs) {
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

/// Works out all that the actuators' channels give.
template <class Team, class T>
PLIANT_SHARED void apply_actuators(const Team& team, const ModelOf<T>& model, const Commands& commands,
                                   InputsOf<T>& inputs) {
  add_loads(team, model, commands, inputs);
  place_targets(team, model, commands, inputs);
  stretch_rest_shapes(team, model, inputs.channels, inputs.active);
}

/// All that follows from the channels. A state that is only being looked at has no momentum.
template <class Team>
PLIANT_STAGE void apply_channels(const Context<Team>& context, bool has_momentum) {
  const Model& model = context.model;
  const State& state = context.state;
  Workspace& work = context.work;
  const Inertia<double> law(model, work.channels);
  const double by_velocity = has_momentum ? law.by_velocity : 0;
  context.team.for_each(model.point_count(), [&](int i) {
    const double mass = model.points.mass[i];
    work.inertia[i] = {mass * law.by_displacement, mass * law.by_displacement};
    work.load[i] = mass * (by_velocity * state.velocities[i] + law.gravity);
  });
  apply_actuators(context.team, model, state.commands, work);
  add_grab(context.team, model, state.commands.grabs[0], state.positions, work.inertia, work.load);
  work.elements.constants.fill(context.team, model, context.elements());
}

}  // namespace pliant::core
