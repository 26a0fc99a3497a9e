#pragma once

// What a sub-step is given: its signals, and all that follows from them.

#include "solver/interpolation.hpp"
#include "solver/workspace.hpp"

namespace pliant::core {

/// Fills the goals. Returns the first signal that is out of its range, or -1. A dt of 0 stands for the start.
template <class Team>
PLIANT_STAGE int evaluate_signals(const Context<Team>& context, double time, double dt) {
  const Signals& signals = context.model.signals;
  const Commands& commands = context.state.commands;
  Array<double>& channels = context.work.goals;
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

template <class Team, class T>
PLIANT_SHARED void place_targets(const Team& team, const ModelOf<T>& model, const Commands& commands,
                                 InputsOf<T>& inputs) {
  for (int d = 0; d < model.drives.size(); ++d) {
    const DirichletConditionOf<T>& drive = model.drives[d];
    const Vector2<T> translation = vector_at(inputs.goals, drive.translation);
    const T angle = drive.angle < 0 ? T(0) : inputs.goals[drive.angle];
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

/// Lets each term add to the inputs, which must have their channels and the step's targets.
template <class Team, class T>
PLIANT_SHARED void begin_terms(const Team& team, const StepOf<T>& step) {
  if (const double share = step.inputs.integrator.substep.share; share < 1) interpolate_targets(team, step, share);
  for_each_term(step.model, [&](const auto& term) { term.begin_step(team, step); });
}

/// All that follows from the goals.
template <class Team>
PLIANT_STAGE void begin_step(const Context<Team>& context, const Substep& substep) {
  const Model& model = context.model;
  const State& state = context.state;
  Workspace& work = context.work;
  interpolate_signals(context.team, context.step(work.iterates[0]), substep);
  place_targets(context.team, model, state.commands, work);
  const Inertia<double> law(model, work.channels, substep);
  context.team.stream(model.point_count(), [&, law](int i) {
    const double mass = model.points.mass[i];
    const double* velocity = coordinates(state.velocities) + 2 * i;
    coordinates(work.inertia)[2 * i] = coordinates(work.inertia)[2 * i + 1] = mass * law.by_displacement;
    coordinates(work.load)[2 * i] = mass * (law.by_velocity * velocity[0] + law.gravity.x);
    coordinates(work.load)[2 * i + 1] = mass * (law.by_velocity * velocity[1] + law.gravity.y);
  });
  if (law.lead > 0) {
    context.team.for_each(model.point_count(), [&](int i) {
      const Vec2 last_step = state.history.differences[0][i];
      const Vec2 gain = state.velocities[i] - state.earlier_velocities[i];
      work.load[i] += (law.lead * model.points.mass[i]) * (law.by_displacement * last_step + law.by_velocity * gain);
    });
  }
  context.team.once([&] { work.integrator = law; });
  begin_terms(context.team, context.step(work.iterates[0]));
}

}  // namespace pliant::core
