#pragma once

#include <string>
#include <utility>
#include <vector>

#include "scene/parameters.hpp"
#include "scene/signals.hpp"

namespace pliant::core {

Key signals_key();
Key states_key();

/// Gathers a scene's signals. Each gets a channel of its own, even if it is missing and has its default.
class SignalReader {
 public:
  /// Starts with the signals that have names.
  SignalReader(const Value& scene, Scope& scope);

  /// These return the signal's channel.
  int scalar(const Value& signal);
  int scalar_or(const Value& signal, double fallback);
  int vector(const Value& signal);
  /// A signal that the scene has no way to write, but that can be commanded.
  int constant(double value, const Value& place);

  [[nodiscard]] bool is_always_zero(int channel) const;
  /// The unit of a channel's key. None if the scene leaves that key out, or it takes any unit.
  [[nodiscard]] std::optional<std::string_view> stated_unit(int channel) const;
  [[nodiscard]] Signals signals() const;
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

 private:
  int add(const Signal& definition, const Value& place);
  Range append(const Program& program);
  Signal read_keyframes(const Value& signal);
  Signal read_state(const Value& state, int readable);
  [[nodiscard]] int readable_channels() const;

  std::vector<double> parameters_;
  int named_count_ = 0;
  Range probe_channels_;
  bool has_states_ = false;
  std::vector<Domain> domains_;
  std::vector<Signal> definitions_;
  std::vector<Keyframe> keyframes_;
  std::vector<Instruction> code_;
  std::vector<std::string> paths_;
  std::vector<std::optional<std::string_view>> stated_units_;
};

/// The whole row of channels at one time, with no readings yet and the states as they start.
template <class T>
std::vector<T> channels_at(const Signals& signals, std::vector<T> parameters, T time) {
  std::vector<T> channels = std::move(parameters);
  for (int i = 0; i < signals.count(); ++i)
    channels.push_back(evaluate_signal<T>(signals, i, channels.data(), nullptr, time, 0));
  return channels;
}
inline std::vector<double> channels_at(const Signals& signals, double time) {
  return channels_at(signals, {signals.parameters.begin(), signals.parameters.end()}, time);
}

}  // namespace pliant::core
