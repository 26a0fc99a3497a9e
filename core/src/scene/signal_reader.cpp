#include "scene/signal_reader.hpp"

#include <tuple>

namespace pliant::core {
namespace {

void read_slider(const Value& entry, Layout::Parameter& parameter) {
  parameter.unit = entry["unit"].text_or("");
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

}  // namespace

void check_identifier(std::string_view name, const Value& place, const Names& taken) {
  if (!is_identifier(name)) {
    place.fail(in_quotes(name) +
               " cannot be used in an expression. Use letters, digits and _, and do not start with a digit.");
  }
  if (name == "t" || name == "pi") place.fail(in_quotes(name) + " has a meaning already. Choose another name.");
  if (taken.count(name) > 0) {
    place.fail(in_quotes(name) + " is taken. Parameters, signals and probes all need different names.");
  }
}

std::vector<Layout::Parameter> read_parameters(const Value& scene, Scope& scope) {
  for (const Value& group : {scene["parameters"], scene["signals"]}) {
    for (const std::string_view name : group.keys()) {
      check_identifier(name, group[name], scope.names);
      scope.names.emplace(name, static_cast<int>(scope.names.size()));
    }
  }
  const Value entries = scene["parameters"];
  scope.uses.resize(entries.keys().size());
  std::vector<Layout::Parameter> parameters;
  for (const std::string_view name : entries.keys()) parameters.push_back(read_parameter(name, entries[name], scope));
  return parameters;
}

SignalReader::SignalReader(const Value& scene, const Scope& scope) {
  for (const Real& parameter : scope.parameters) parameters_.push_back(plain(parameter));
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

Signals SignalReader::signals() const { return {parameters_, named_count_, domains_, definitions_, keyframes_, code_}; }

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
    if (time < latest - jump_allowance * abs(latest)) {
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
