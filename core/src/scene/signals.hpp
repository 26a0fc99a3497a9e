#pragma once

// Signals as bytecode and flat tables, which the step evaluates itself.

#include "math/array.hpp"
#include "math/linear.hpp"
#include "scene/bytecode.hpp"

namespace pliant::core {

/// The values that a signal may take, besides being finite.
enum class Domain { any, positive, not_negative };

PLIANT_SHARED inline bool is_in(Domain domain, double value) {
  return is_finite(value) && (domain == Domain::any || value > 0 || (domain == Domain::not_negative && value == 0));
}

/// Two programs in Signals::code.
struct Keyframe {
  Range time;
  Range value;
};

/// One program, or a curve through keyframes; or a part of a probe, or a state.
struct Signal {
  /// As wide as to leave no padding, since a batch shares tables whose bytes are equal.
  enum Kind : short { formula, probe_x, probe_y, next, rate };

  Range code;       ///< in Signals::code, if there are no keyframes
  Range keyframes;  ///< in Signals::keyframes, in order of time
  bool smooth = false;
  bool repeat = false;
  Kind kind = formula;
  int probe = 0;
  Range initial;  ///< of a state, in Signals::code

  [[nodiscard]] PLIANT_SHARED bool is_probe() const { return kind == probe_x || kind == probe_y; }
};

/// A step keeps one row of numbers, the channels: the parameters, then each signal in order.
/// The signals start with those that have names: the probes' last readings, the states, and the scene's own. A state
/// may read any of these, and finds the last step's value in those not yet worked out; the others read only what is
/// before them. A vector takes two neighbouring channels.
struct Signals {
  Array<double> parameters;
  int named_count = 0;
  bool has_feedback = false;  ///< there are states, or a signal reads a probe
  Array<Domain> domains;      ///< per signal
  Array<Signal> definitions;
  Array<Keyframe> keyframes;
  Array<Instruction> code;

  [[nodiscard]] PLIANT_SHARED int count() const { return domains.size(); }
  [[nodiscard]] PLIANT_SHARED int channel_of(int signal) const { return parameters.size() + signal; }
  /// False for a constant, a probe and a state.
  [[nodiscard]] PLIANT_SHARED bool may_follow_time(int signal) const {
    const Signal& own = definitions[signal];
    return own.kind == Signal::formula &&
           (own.keyframes.count > 0 || own.code.count > 1 || code[own.code.first].op != Op::constant);
  }
  /// How many channels have names. They come first.
  [[nodiscard]] PLIANT_SHARED int named_channels() const { return channel_of(named_count); }
};

/// The value of one signal in the step of length dt that ends at `time`. A dt of 0 stands for the start.
template <class T>
PLIANT_SHARED T evaluate_signal(const Signals& signals, int signal, const T* channels, const Vector2<T>* readings,
                                T time, T dt) {
  const auto run = [&](Range code) {
    return run_program(signals.code.data() + code.first, code.count, channels, time);
  };
  const Signal& definition = signals.definitions[signal];
  if (definition.is_probe()) {
    return dt == 0                              ? T(0)
           : definition.kind == Signal::probe_x ? readings[definition.probe].x
                                                : readings[definition.probe].y;
  }
  if (definition.kind != Signal::formula && dt == 0) return run(definition.initial);
  if (definition.kind == Signal::rate) return channels[signals.channel_of(signal)] + dt * run(definition.code);
  if (definition.keyframes.count == 0) return run(definition.code);

  const Keyframe* frames = &signals.keyframes[definition.keyframes.first];
  const int count = definition.keyframes.count;
  const T tolerance = jump_tolerance * abs(time);
  T phase = time;
  if (definition.repeat) {
    const T start = run(frames[0].time);
    const T period = run(frames[count - 1].time) - start;
    if (time > start) phase = time - period * floor((time + tolerance - start) / period);
  }

  int passed = 0;  // keyframes, by bisection
  for (int limit = count; passed < limit;) {
    const int middle = (passed + limit) / 2;
    if (run(frames[middle].time) <= phase + tolerance) {
      passed = middle + 1;
    } else {
      limit = middle;
    }
  }
  if (passed == 0) return run(frames[0].value);
  const T before = run(frames[passed - 1].value);
  if (passed == count) return before;
  const T fraction = ramp(phase, run(frames[passed - 1].time), run(frames[passed].time));
  return before + (definition.smooth ? smooth(fraction) : fraction) * (run(frames[passed].value) - before);
}

}  // namespace pliant::core
