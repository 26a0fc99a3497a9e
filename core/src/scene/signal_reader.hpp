#pragma once

#include <string>
#include <utility>
#include <vector>

#include "pliant/layout.hpp"
#include "scene/signals.hpp"
#include "scene/value.hpp"

namespace pliant::core {

/// Refuses a name that a new parameter, named signal or probe cannot have.
void check_identifier(std::string_view name, const Value& place, const Names& taken);

/// Puts the scene's parameters, and the names of its signals, into its scope, which must be empty.
std::vector<Layout::Parameter> read_parameters(const Value& scene, Scope& scope);

/// Gathers a scene's signals. Each gets a channel of its own, even if it is missing and has its default.
class SignalReader {
 public:
  /// Starts with the scene's named signals.
  SignalReader(const Value& scene, const Scope& scope);

  /// These return the signal's channel.
  int scalar(const Value& signal, Domain domain = Domain::any);
  int scalar_or(const Value& signal, double fallback, Domain domain = Domain::any);
  int vector(const Value& signal);
  int vector_or_zero(const Value& signal);
  /// A signal that the scene has no way to write, but that can be commanded.
  int constant(double value, const Value& place, Domain domain = Domain::any);

  [[nodiscard]] bool is_always_zero(int channel) const;
  [[nodiscard]] Signals signals() const;
  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

 private:
  int add(const Signal& definition, const Value& place, Domain domain);
  Range append(const Program& program);
  Signal read_keyframes(const Value& signal);
  [[nodiscard]] int readable_channels() const;

  std::vector<double> parameters_;
  int named_count_ = 0;
  std::vector<Domain> domains_;
  std::vector<Signal> definitions_;
  std::vector<Keyframe> keyframes_;
  std::vector<Instruction> code_;
  std::vector<std::string> paths_;
};

/// The whole row of channels at one time.
template <class T>
std::vector<T> channels_at(const Signals& signals, std::vector<T> parameters, T time) {
  std::vector<T> channels = std::move(parameters);
  for (int i = 0; i < signals.count(); ++i) channels.push_back(evaluate_signal(signals, i, channels.data(), time));
  return channels;
}
inline std::vector<double> channels_at(const Signals& signals, double time) {
  return channels_at(signals, {signals.parameters.begin(), signals.parameters.end()}, time);
}

}  // namespace pliant::core
