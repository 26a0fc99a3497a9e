#pragma once

// What a step is given: its signals, and from them the loads, the targets and the active rest shapes.

#include "solver/workspace.hpp"

namespace pliant::core {

/// Fills the channels. Returns the first signal that is out of its range, or -1. A dt of 0 stands for the start.
template <class Team>
PLIANT_STAGE int evaluate_signals(const Context<Team>& context, double time, double dt) {
  const Signals& signals = context.model.signals;
  const Commands& commands = context.state.commands;
  Array<double>& channels = context.work.channels;
  return context.team.once([&] {
    for (int i = 0; signals.has_feedback && i < channels.size(); ++i) channels[i] = context.state.channels[i];
    for (int i = 0; i < signals.parameters.size(); ++i) channels[i] = commands.values[i];
    for (int signal = 0; signal < signals.count(); ++signal) {
      const int channel = signals.channel_of(signal);
      channels[channel] = commands.has_value[channel] ? commands.values[channel]
                                                      : evaluate_signal(signals, signal, channels.data(),
                                                                        context.state.readings.data(), time, dt);
      if (!is_in(signals.domains[signal], channels[channel])) return signal;
    }
    return -1;
  });
}

/// Adds forces and magnets to the load.
template <class Team, class T>
PLIANT_SHARED void add_loads(const Team& team, const ModelOf<T>& model, const Commands& commands, InputsOf<T>& inputs) {
  for (int l = 0; l < model.loads.size(); ++l) {
    const Load& load = model.loads[l];
    const Vector2<T> total = vector_at(inputs.channels, load.vector);
    team.for_each(load.shares.count, [&](int i) {
      const int entry = load.shares.first + i;
      const ShareOf<T>& share = model.shares[entry];
      inputs.load[share.node] +=
          commands.has_forces[l] ? constant<T>(commands.forces[entry]) / model.depth : share.weight * total;
    });
  }
}

template <class Team, class T>
PLIANT_SHARED void place_targets(const Team& team, const ModelOf<T>& model, const Commands& commands,
                                 InputsOf<T>& inputs) {
  for (int d = 0; d < model.drives.size(); ++d) {
    const DirichletConditionOf<T>& drive = model.drives[d];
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

/// `earlier` is where the points were a step before x. It is read only if there is a lead.
template <class Team, class T>
PLIANT_SHARED void remember_strains(const Team& team, const ModelOf<T>& model, const Inertia<T>& law,
                                    const VectorsOf<T>& x, const VectorsOf<T>& earlier, PastStrains<T>& past) {
  const auto metric = [&](int e, const VectorsOf<T>& at) {
    const Matrix2<T> f = built_deformation(model.elements, e, at);
    return transpose(f) * f;
  };
  team.for_each(past.metrics.size(), [&](int e) {
    const Matrix2<T> now = metric(e, x);
    past.metrics[e] = law.lead > 0 ? now + law.lead * (now - metric(e, earlier)) : now;
  });
  team.once([&] { past.rate[0] = law.rate; });
}

/// All that follows from the channels.
template <class Team>
PLIANT_STAGE void apply_channels(const Context<Team>& context, Phase phase) {
  const Model& model = context.model;
  const State& state = context.state;
  Workspace& work = context.work;
  const Inertia<double> law(model, work.channels, phase);
  context.team.for_each(model.point_count(), [&](int i) {
    const double mass = model.points.mass[i];
    work.inertia[i] = {mass * law.by_displacement, mass * law.by_displacement};
    work.load[i] = mass * (law.by_velocity * state.velocities[i] + law.gravity);
  });
  if (law.lead > 0) {
    context.team.for_each(model.point_count(), [&](int i) {
      const Vec2 last_step = state.history.differences[0][i];
      const Vec2 gain = state.velocities[i] - state.earlier_velocities[i];
      work.load[i] += (law.lead * model.points.mass[i]) * (law.by_displacement * last_step + law.by_velocity * gain);
      work.spare[i] = state.positions[i] - last_step;
    });
  }
  if (model.is_viscous) remember_strains(context.team, model, law, state.positions, work.spare, work.past);
  if (const Array<Joint<double>>& joints = all<Joint>(model.actuators); !joints.empty()) {
    // A motor's work is counted from here, so that it has no jump at half a turn.
    context.team.for_each(joints.size(), [&](int j) {
      const Joint<double>& joint = joints[j];
      if (joint.torque >= 0)
        work.channels[joint.angle] = JointPose<double>(joint.parts, state.positions).turn_beyond(0);
    });
  }
  apply_actuators(context.team, model, state.commands, work);
  add_grab(context.team, model, state.commands.grabs[0], state.positions, work.inertia, work.load);
  work.elements.constants.fill(context.team, model, context.elements());
}

}  // namespace pliant::core
