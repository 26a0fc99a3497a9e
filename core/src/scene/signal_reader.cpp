#include "scene/signal_reader.hpp"

#include <algorithm>
#include <tuple>

namespace pliant::core {

Key signals_key() {
  return Key::table("signals", "Signals", Key::signal("", "Value", Key::any_unit).example(R"x("1 * ease(t, 0, 0.5)")x"))
      .about("Each may use those above it.");
}

Key states_key() {
  const Key state =
      Key::object(
          "", "State", "State",
          {
              Key::number("initial", "Starts at", Key::any_unit).by_default(0),
              Key::number("rate", "Rate", Key::any_unit).in_role("feedback").about("Its change in a second."),
              Key::number("next", "Or next value", Key::any_unit).in_role("feedback").about("Its value after a step."),
          })
          .one_of({"rate", "next"})
          .example(R"({"initial": 0, "rate": 1})");
  return Key::table("states", "States", state).about("Named values with memory, which signals may read.");
}

SignalReader::SignalReader(const Value& scene, Scope& scope) {
  for (const Real& parameter : scope.parameters) parameters_.push_back(plain(parameter));
  const std::vector<Value> probes = scene["probes"].entries();
  for (int probe = 0; probe < std::ssize(probes); ++probe) {
    for (int part = 0; part < probes[probe].key().reading.size; ++part) {
      add({.kind = part == 0 ? Signal::probe_x : Signal::probe_y, .probe = probe}, probes[probe]);
    }
  }
  probe_channels_ = {static_cast<int>(parameters_.size()), static_cast<int>(definitions_.size())};
  for (const std::string_view name : scene["states"].keys()) {
    add(read_state(scene["states"][name], static_cast<int>(scope.names.size())), scene["states"][name]);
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
    declare_signal(name, named[name], scope);
    ++named_count_;
  }
}

int SignalReader::scalar(const Value& signal) {
  return add(signal.is_object() ? read_keyframes(signal) : Signal{append(signal.program(readable_channels()))}, signal);
}

int SignalReader::scalar_or(const Value& signal, double fallback) {
  return signal ? scalar(signal) : constant(fallback, signal);
}

int SignalReader::vector(const Value& signal) {
  if (signal.is_object()) signal.fail(R"(must be [x, y], with a signal for each: [0, {"keyframes": […]}].)");
  if (signal || signal.key().is_required()) signal.expect_list(2, "[x, y]");
  const int channel = scalar(signal ? signal[0] : signal);
  scalar(signal ? signal[1] : signal);
  return channel;
}

int SignalReader::constant(double value, const Value& place) {
  return add({append({{Op::constant, 0, value}})}, place);
}

bool SignalReader::is_always_zero(int channel) const {
  const Range code = definitions_[channel - parameters_.size()].code;
  return code.count == 1 && code_[code.first].op == Op::constant && code_[code.first].constant == 0;
}

std::optional<std::string_view> SignalReader::stated_unit(int channel) const {
  return stated_units_[channel - parameters_.size()];
}

Signals SignalReader::signals() const {
  const std::vector<int> read = channels_in(code_);
  const bool reads_probes =
      std::any_of(read.begin(), read.end(), [&](int channel) { return probe_channels_.contains(channel); });
  return {parameters_, named_count_, has_states_ || reads_probes, domains_, definitions_, keyframes_, code_};
}

int SignalReader::add(const Signal& definition, const Value& place) {
  if (code_.size() > limits::operations) {
    place.fail("with this, the scene's signals have more than the limit of " + count_text(limits::operations) +
               " numbers and operations. Write what they share once, in \"signals\".");
  }
  definitions_.push_back(definition);
  const std::optional<Key::Bound>& least = place.key().least;
  domains_.push_back(!least ? Domain::any : least->is_open ? Domain::positive : Domain::not_negative);
  paths_.push_back(place.path());
  stated_units_.push_back(place ? place.unit() : std::nullopt);
  return static_cast<int>(parameters_.size() + definitions_.size()) - 1;
}

Range SignalReader::append(const Program& program) {
  const Range range{static_cast<int>(code_.size()), static_cast<int>(program.size())};
  code_.insert(code_.end(), program.begin(), program.end());
  return range;
}

Signal SignalReader::read_state(const Value& state, int readable) {
  const std::string_view key = state.alternative();
  std::ignore = state["initial"].real();  // it must be a constant
  const Range initial = append(state["initial"].program(readable));
  return {.code = append(state[key].program(readable)),
          .kind = key == "rate" ? Signal::rate : Signal::next,
          .initial = initial};
}

Signal SignalReader::read_keyframes(const Value& signal) {
  const Value frames = signal["keyframes"];
  Signal definition;
  definition.keyframes = {static_cast<int>(keyframes_.size()), frames.size(limits::keyframes)};
  definition.smooth = signal["ease"].word() == "smooth";
  definition.repeat = signal["repeat"].flag();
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
