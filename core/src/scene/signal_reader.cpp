#include "scene/signal_reader.hpp"

#include <algorithm>
#include <tuple>

#include "scene/typography.hpp"

namespace pliant::core {
namespace {

void read_slider(const Value& entry, Layout::Parameter& parameter) {
  parameter.unit = canonical_unit(entry["unit"].text_or(""));
  parameter.label = entry["label"].text_or(parameter.name);
  if (entry["min"]) parameter.min = plain(entry["min"].real());
  if (entry["max"]) parameter.max = plain(entry["max"].real());
  if (parameter.min.value_or(-infinity) > parameter.max.value_or(infinity)) {
    entry["min"].fail("is greater than \"max\". Swap the two.");
  }
}

Layout::Parameter read_parameter(std::string_view name, const Value& entry, Scope& scope) {
  if (entry.is_object()) entry.allow({"value", "min", "max", "unit", "label"});
  const Value definition = entry.is_object() ? entry["value"] : entry;
  const Real value = variable(definition.real());
  const int index = static_cast<int>(scope.parameters.size());
  scope.uses[index].sources = channels_in(definition.program(index));

  Layout::Parameter parameter;
  parameter.name = parameter.label = name;
  parameter.value = plain(value);
  if (entry.is_object()) read_slider(entry, parameter);
  scope.parameters.push_back(value);
  return parameter;
}

void check_identifier(std::string_view name, const Value& place, const Names& taken) {
  if (!is_identifier(name)) {
    place.fail(in_quotes(name) +
               " cannot be used in an expression. Use letters, digits and _, and do not start with a digit.");
  }
  if (name == "t" || name == "pi") place.fail(in_quotes(name) + " has a meaning already. Choose another name.");
  if (taken.count(name) > 0) {
    place.fail(in_quotes(name) + " is taken. Parameters, signals, states and probes all need different names.");
  }
}

void declare_names(const Value& scene, const std::vector<ProbeName>& probes, Scope& scope) {
  int probe_parts = 0;
  for (const ProbeName& probe : probes) probe_parts += probe.size;
  int channel = 0;
  for (const std::string_view key : {"parameters", "states", "signals"}) {
    if (key == "states") channel += probe_parts;
    for (const std::string_view name : scene[key].keys()) {
      check_identifier(name, scene[key][name], scope.names);
      scope.names.emplace(name, channel++);
    }
  }
  channel = static_cast<int>(scene["parameters"].keys().size());
  for (const auto& [name, size] : probes) {
    check_identifier(name, scene["probes"][static_cast<int>(scope.probe_sizes.size())]["name"], scope.names);
    scope.probe_sizes.push_back(size);
    scope.names.emplace(size == 1 ? name : name + ".x", channel++);
    if (size == 2) scope.names.emplace(name + ".y", channel++);
  }
}

}  // namespace

std::vector<Layout::Parameter> read_parameters(const Value& scene, Scope& scope, const std::vector<ProbeName>& probes) {
  declare_names(scene, probes, scope);
  const Value entries = scene["parameters"];
  scope.uses.resize(entries.keys().size());
  std::vector<Layout::Parameter> parameters;
  for (const std::string_view name : entries.keys()) parameters.push_back(read_parameter(name, entries[name], scope));
  return parameters;
}

SignalReader::SignalReader(const Value& scene, const Scope& scope) {
  for (const Real& parameter : scope.parameters) parameters_.push_back(plain(parameter));
  for (int probe = 0; probe < static_cast<int>(scope.probe_sizes.size()); ++probe) {
    for (int part = 0; part < scope.probe_sizes[probe]; ++part) {
      add({.kind = part == 0 ? Signal::probe_x : Signal::probe_y, .probe = probe}, scene["probes"][probe], Domain::any);
    }
  }
  probe_channels_ = {static_cast<int>(parameters_.size()), static_cast<int>(definitions_.size())};
  for (const std::string_view name : scene["states"].keys()) {
    add(read_state(scene["states"][name], static_cast<int>(scope.names.size())), scene["states"][name], Domain::any);
    has_states_ = true;
  }
  named_count_ = static_cast<int>(definitions_.size());

  const Value named = scene["signals"];
  for (const std::string_view name : named.keys()) {
    if (named[name].is_list()) {
      named[name].fail(
          "a named signal is one number. Name each part of a vector, and put keyframes in {\"keyframes\": […]}.");
    }
    scalar(named[name]);
    ++named_count_;
  }
}

int SignalReader::scalar(const Value& signal, Domain domain) {
  return add(signal.is_object() ? read_keyframes(signal) : Signal{append(signal.program(readable_channels()))}, signal,
             domain);
}

int SignalReader::scalar_or(const Value& signal, double fallback, Domain domain) {
  return signal ? scalar(signal, domain) : constant(fallback, signal, domain);
}

int SignalReader::vector(const Value& signal) {
  if (signal.is_object()) signal.fail(R"(must be [x, y], with a signal for each: [0, {"keyframes": […]}].)");
  signal.expect_list(2, "[x, y]");
  const int channel = scalar(signal[0]);
  scalar(signal[1]);
  return channel;
}

int SignalReader::vector_or_zero(const Value& signal) {
  if (signal) return vector(signal);
  const int channel = constant(0, signal);
  constant(0, signal);
  return channel;
}

int SignalReader::constant(double value, const Value& place, Domain domain) {
  return add({append({{Op::constant, 0, value}})}, place, domain);
}

bool SignalReader::is_always_zero(int channel) const {
  const Range code = definitions_[channel - parameters_.size()].code;
  return code.count == 1 && code_[code.first].op == Op::constant && code_[code.first].constant == 0;
}

Signals SignalReader::signals() const {
  const std::vector<int> read = channels_in(code_);
  const bool reads_probes =
      std::any_of(read.begin(), read.end(), [&](int channel) { return probe_channels_.contains(channel); });
  return {parameters_, named_count_, has_states_ || reads_probes, domains_, definitions_, keyframes_, code_};
}

int SignalReader::add(const Signal& definition, const Value& place, Domain domain) {
  if (code_.size() > limits::operations) {
    place.fail("with this, the scene's signals have more than the limit of " + count_text(limits::operations) +
               " numbers and operations. Write what they share once, in \"signals\".");
  }
  definitions_.push_back(definition);
  domains_.push_back(domain);
  paths_.push_back(place.path());
  return static_cast<int>(parameters_.size() + definitions_.size()) - 1;
}

Range SignalReader::append(const Program& program) {
  const Range range{static_cast<int>(code_.size()), static_cast<int>(program.size())};
  code_.insert(code_.end(), program.begin(), program.end());
  return range;
}

Signal SignalReader::read_state(const Value& state, int readable) {
  state.allow({"initial", "rate", "next"});
  const std::string_view key = state.one_key_of({"rate", "next"});
  std::ignore = state["initial"].real_or(0);  // it must be a constant
  const Range initial = append(state["initial"] ? state["initial"].program(readable) : Program(1));
  return {.code = append(state[key].program(readable)),
          .kind = key == "rate" ? Signal::rate : Signal::next,
          .initial = initial};
}

Signal SignalReader::read_keyframes(const Value& signal) {
  signal.allow({"keyframes", "ease", "repeat"});
  const Value frames = signal["keyframes"];
  Signal definition;
  definition.keyframes = {static_cast<int>(keyframes_.size()), frames.size(limits::keyframes)};
  definition.smooth = signal["ease"] && signal["ease"].choice({"linear", "smooth"}) == 1;
  definition.repeat = signal["repeat"].flag_or(false);
  if (definition.keyframes.count == 0) frames.fail("is empty. Add at least one [time, value].");

  double latest = -infinity;
  for (int i = 0; i < definition.keyframes.count; ++i) {
    const Value frame = frames[i];
    frame.expect_list(2, "[time, value]");
    const double time = plain(frame.real_at(0));
    if (time == latest) std::ignore = frame[0].number();  // the time of a jump
    if (time < latest - jump_tolerance * abs(latest)) {
      frame.fail("is at " + number_text(time) + " s, before the keyframe above it. Put them in order of time.");
    }
    latest = time;
    keyframes_.push_back(
        {append(frame[0].program(readable_channels())), append(frame[1].program(readable_channels()))});
  }
  if (definition.repeat && !(latest > frames[0].real_at(0))) {
    signal["repeat"].fail("needs the last keyframe to be later than the first.");
  }
  return definition;
}

int SignalReader::readable_channels() const { return static_cast<int>(parameters_.size()) + named_count_; }

}  // namespace pliant::core
