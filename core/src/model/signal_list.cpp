// Names the states and signals that users can read and plot, and finds their units.

#include <algorithm>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

std::string si_symbol_of(std::string_view unit) { return si_symbol(read_unit(unit).dimension); }

/// For each channel with a name, the unit of a key that is set to just that name, if there is one.
std::vector<std::string_view> units_by_use(const ModelBuilder& builder) {
  const Signals& signals = builder.model.signals;
  std::vector<std::string_view> units(signals.named_channels());
  for (int i = signals.named_count; i < signals.count(); ++i) {
    const Range code = signals.definitions[i].code;
    if (code.count != 1 || signals.code[code.first].op != Op::channel) continue;
    const std::optional<std::string_view> unit = builder.signals.stated_unit(signals.channel_of(i));
    if (unit) units[signals.code[code.first].channel] = *unit;
  }
  return units;
}

Inferred dimension_of_state(const Value& state) {
  const Inferred initial = state["initial"].expression().inferred;
  if (initial.dimension) return initial;
  Inferred change = state[state.alternative()].expression().inferred;
  if (change.dimension && state["rate"]) change.dimension = change.dimension->times(read_unit("s").dimension);
  return change;
}

/// Empty if the expression does not tell. "5 mm * t" may be meant as a length, so a product with t counts only if it
/// comes out as an everyday quantity.
std::string proven_unit(const Inferred& inferred) {
  std::string symbol = si_symbol(inferred.dimension.value_or(Dimension()));
  const std::vector<std::string_view> everyday = units_with_multiples();
  if (inferred.any_time && std::find(everyday.begin(), everyday.end(), symbol) == everyday.end()) symbol.clear();
  return symbol;
}

}  // namespace

void list_signals(ModelBuilder& builder) {
  const Signals& signals = builder.model.signals;
  const Scope& scope = builder.taped.scope;
  const auto list = [&](std::string name, const char* type, std::string unit, Range channels) {
    builder.layout.signals.push_back({std::move(name), type, std::move(unit), channels.count});
    builder.directory.signal_channels.push_back(channels.first);
  };

  const std::vector<std::string_view> used_as = units_by_use(builder);
  for (const bool is_state : {true, false}) {
    const Value table = builder.scene[is_state ? "states" : "signals"];
    for (const std::string_view name : table.keys()) {
      const int channel = scope.names.find(name)->second;
      const std::string own = proven_unit(is_state ? dimension_of_state(table[name]) : scope.dimensions[channel]);
      list(std::string(name), is_state ? "state" : "signal", own.empty() ? si_symbol_of(used_as[channel]) : own,
           {channel, 1});
    }
  }

  for (int a = 0; a < count_of(builder.layout.actuators); ++a) {
    const Layout::Actuator& actuator = builder.layout.actuators[a];
    for (int k = 0; k < count_of(actuator.commands); ++k) {
      const Directory::Command command = builder.directory.actuators[a].commands[k];
      if (const std::optional<std::string_view> unit = builder.signals.stated_unit(command.channel))
        list(actuator.name + "." + actuator.commands[k], "command", si_symbol_of(*unit),
             {command.channel, command.size});
    }
  }

  const auto changes = [&](int vector) {
    const int x = vector - signals.channel_of(0);
    return signals.may_follow_time(x) || signals.may_follow_time(x + 1);
  };
  for (int c = 0; c < count_of(builder.layout.colliders); ++c) {
    const Layout::Collider& collider = builder.layout.colliders[c];
    const int place = builder.model.drives[builder.directory.collider_drives[c]].translation;
    const bool is_ground = collider.shape == "ground";
    const char* key = is_ground ? ".height" : collider.shape == "plane" ? ".origin" : ".center";
    if (changes(place)) list(collider.name + key, "command", "m", is_ground ? Range{place + 1, 1} : Range{place, 2});
  }
  // A name of the scene's own comes first.
  if (changes(builder.model.gravity) && !scope.names.contains("gravity") && !scope.names.contains("gravity.x"))
    list("gravity", "command", "m/s²", {builder.model.gravity, 2});
}

}  // namespace pliant::core
