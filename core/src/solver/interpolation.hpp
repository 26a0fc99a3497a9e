#pragma once

// Signals are sampled once a step. This says what they are in between, where a sub-step ends.
//
// A load follows the parabola through its samples, or their chord where they are not smooth. Commands, feedback and
// parameters have one value for the whole step. A drive or a stroke cannot jump, so it starts from where it is.

#include "terms/step.hpp"

namespace pliant::core {
namespace detail {

/// The channels at another time, under the step's own commands, feedback and parameters.
template <class T>
PLIANT_STAGE void sample(const Signals& signals, const Commands& commands, T time, InputsOf<T>& inputs) {
  Array<T>& row = inputs.samples;
  for (int i = 0; i < row.size(); ++i) row[i] = inputs.goals[i];
  for (int signal = 0; signal < signals.count(); ++signal) {
    const int channel = signals.channel_of(signal);
    if (commands.has_value[channel] || !signals.may_follow_time(signal)) continue;
    const T value = evaluate_signal<T>(signals, signal, row.data(), nullptr, time, 0);
    if (is_in(signals.domains[signal], plain(value))) row[channel] = value;
  }
}

template <class T>
PLIANT_SHARED T minmod(T a, T b) {
  return a * b <= 0 ? T(0) : abs(a) < abs(b) ? a : b;
}

}  // namespace detail

/// From the goals to the channels. A kink at each sample would take the acceleration out of every reaction, and ring.
template <class Team, class T>
PLIANT_STAGE void interpolate_signals(const Team& team, const StepOf<T>& step, const Substep& substep) {
  const ModelOf<T>& model = step.model;
  InputsOf<T>& inputs = step.inputs;
  const Array<T>& goals = inputs.goals;
  Array<T>& channels = inputs.channels;
  Array<T>& bends = inputs.bends;
  if (substep.share == 1) return team.for_each(goals.size(), [&](int i) { channels[i] = goals[i]; });

  team.once([&] {
    const auto for_samples = [&](int offset, const auto& visit) {
      if (substep.step > 0) detail::sample(model.signals, step.commands, (substep.step + offset) * model.dt, inputs);
      for (int i = 0; i < goals.size(); ++i) visit(i, substep.step > 0 ? inputs.samples[i] : goals[i]);
    };
    for_samples(-1, [&](int i, T start) { channels[i] = goals[i] - start; });  // the change, for now
    for_samples(-2, [&](int i, T earlier) { bends[i] = 2 * channels[i] - (goals[i] - earlier); });
    for_samples(1, [&](int i, T later) { bends[i] = detail::minmod(bends[i], (later - goals[i]) - channels[i]); });

    const auto sag = [](double part) { return -0.5 * part * (1 - part); };
    for (int i = 0; i < goals.size(); ++i) {
      channels[i] = goals[i] - (1 - substep.end) * channels[i] + sag(substep.end) * bends[i];
      bends[i] *= sag(substep.end) - (1 - substep.share) * sag(substep.end - substep.length);
    }
    for (const StrokeOf<T>& stroke : model.strokes) {
      const T goal = goals[stroke.channel];
      const T before = stroke.built + step.internal[stroke.variable];
      channels[stroke.channel] = goal + (1 - substep.share) * (before - goal) + bends[stroke.channel];
    }
  });
}

/// From the step's targets to the sub-step's. Each drive turns about its own pivot, so that it keeps its shape.
template <class Team, class T>
PLIANT_STAGE void interpolate_targets(const Team& team, const StepOf<T>& step, double share) {
  const ModelOf<T>& model = step.model;
  VectorsOf<T>& targets = step.inputs.targets;
  team.for_each(model.drives.size(), [&](int d) {
    const DirichletConditionOf<T>& drive = model.drives[d];
    const Span<int> points{model.driven.begin() + drive.points.first, model.driven.begin() + drive.points.end()};
    Vector2<T> centre;
    for (const int point : points) centre += targets[point] / T(points.size());
    Vector2<T> turn;
    for (const int point : points)
      turn += turn_between(step.previous[point] - step.previous[points[0]], targets[point] - centre);
    const T angle = abs(turn.y) > 1e-9 * turn.x ? atan2(turn.y, turn.x) : T(0);
    const bool has_signals = !step.commands.has_targets[d];
    const T swing = (share - 1) * angle + (has_signals && drive.angle >= 0 ? step.inputs.bends[drive.angle] : T(0));
    const Matrix2<T> arc = (rotation(swing) - scaling(T(1))) - T(1 - share) * (rotation(-angle) - scaling(T(1)));
    const Vector2<T> pivot = has_signals ? drive.about + vector_at(step.inputs.goals, drive.translation) : centre;
    const Vector2<T> bend = has_signals ? vector_at(step.inputs.bends, drive.translation) : Vector2<T>{};
    for (const int point : points) {
      const Vector2<T> target = targets[point];
      targets[point] = target + T(1 - share) * (step.previous[point] - target) + (arc * (target - pivot) + bend);
    }
  });
}

}  // namespace pliant::core
