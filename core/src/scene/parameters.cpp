#include "scene/parameters.hpp"

#include <utility>

namespace pliant::core {

Key parameters_key() {
  Key entry = Key::number("", "Value", Key::any_unit).example(R"({"value": 1, "min": 0, "max": 2})");
  entry.type_name = "Parameter";
  entry.members = {
      Key::number("value", "Value", Key::any_unit),
      Key::number("min", "From", Key::any_unit).optional().about("The low end of its slider."),
      Key::number("max", "To", Key::any_unit).optional().about("The high end of its slider."),
      Key::text("unit", "Shown in").optional().about("The unit that it is shown in, which fixes its dimension."),
      Key::text("label", "Label").optional().about("What viewers call it."),
  };
  return Key::table("parameters", "Parameters", entry).about("Named constants: the sliders.");
}

namespace {

void check_identifier(std::string_view name, const Value& place, const Names& taken) {
  if (!is_identifier(name)) {
    place.fail(in_quotes(name) +
               " cannot be used in an expression. Use letters, digits and _, and do not start with a digit.");
  }
  if (name == "t" || name == "pi") place.fail(in_quotes(name) + " has a meaning already. Choose another name.");
  if (taken.count(name) > 0 || taken.count(std::string(name) + ".x") > 0) {
    place.fail(in_quotes(name) + " is taken. Parameters, signals, states and probes all need different names.");
  }
}

/// A name for a bare number may stand for a gain in any unit.
Inferred as_named(const Inferred& value) { return value.dimension ? value : Inferred::unknown(); }

Layout::Parameter read_parameter(std::string_view name, const Value& entry, Scope& scope) {
  ParameterEntry own(entry);
  const int index = static_cast<int>(scope.parameters.size());
  const Real value = variable(own["value"].real());
  scope.uses[index].sources = channels_in(own["value"].program(index));
  own.check("value");
  own.declare(index, scope);

  Layout::Parameter parameter{std::string(name), std::string(name), own.unit(), plain(value)};
  if (entry.is_object()) {
    parameter.label = entry["label"].text_or(name);
    for (const auto& [key, end] : {std::pair("min", &parameter.min), std::pair("max", &parameter.max)}) {
      if (!entry[key]) continue;
      *end = plain(own[key].real());
      own.check(key);
    }
    if (parameter.min.value_or(-infinity) > parameter.max.value_or(infinity)) {
      entry["min"].fail("is greater than \"max\". Swap the two.");
    }
  }
  scope.parameters.push_back(value);
  return parameter;
}

}  // namespace

void declare_names(const Value& scene, Scope& scope) {
  const auto declare = [&](const std::string& name, const Inferred& dimension) {
    scope.names.emplace(name, static_cast<int>(scope.dimensions.size()));
    scope.dimensions.push_back(dimension);
  };
  const auto declare_all = [&](const Value& table) {
    for (const std::string_view name : table.keys()) {
      check_identifier(name, table[name], scope.names);
      declare(std::string(name), Inferred::unknown());
    }
  };
  declare_all(scene["parameters"]);
  scope.uses.resize(scope.names.size());
  for (const Value& probe : scene["probes"].entries()) {
    const std::string name(probe["name"].text());
    check_identifier(name, probe["name"], scope.names);
    const Key::Reading& reading = probe.key().reading;
    const Inferred dimension{.dimension = read_unit(reading.unit_in(scope.has_depth)).dimension, .any_gain = true};
    declare(reading.size == 1 ? name : name + ".x", reading.has_any_unit ? Inferred::unknown() : dimension);
    if (reading.size == 2) declare(name + ".y", dimension);
  }
  declare_all(scene["states"]);
  declare_all(scene["signals"]);
}

void declare_signal(std::string_view name, const Value& signal, Scope& scope) {
  Inferred known = signal.is_object() ? Inferred() : signal.expression().inferred;
  for (int i = 0; signal.is_object() && i < signal["keyframes"].size(); ++i) {
    const Value value = signal["keyframes"][i][1];
    const Inferred both[] = {known, value.expression().inferred};
    std::string fault;
    known = infer(Op::add, both, {}, fault);
    if (!fault.empty()) throw UnitError("with the keyframes above it, this " + fault, value.path());
  }
  scope.dimensions[scope.names.find(name)->second] = as_named(known);
}

ParameterEntry::ParameterEntry(Value entry) : entry_(std::move(entry)) {
  if (!entry_.is_object()) return;
  unit_ = canonical_unit(entry_["unit"].text_or(""));
  const std::optional<Unit> unit = find_unit(unit_);
  if (!unit) entry_["unit"].fail(unknown_unit(unit_) + R"( Words that are only to be shown go in the "label".)");
  needs_unit_ = !unit->is_si();
}

Value ParameterEntry::operator[](std::string_view key) const {
  const Value value = entry_.is_object() ? entry_[key] : entry_;
  return unit_.empty() ? value : value.measured_in(unit_);
}

void ParameterEntry::check(std::string_view key) const {
  const Value value = (*this)[key];
  const auto [code, inferred, written_in, has_unit] = value.expression();
  const double number = code[0].constant;
  if (!needs_unit_ || has_unit || inferred.dimension || code.size() != 1 || inferred.any_gain || number == 0) return;
  const std::string shown = number_text(number);
  const std::string si = si_symbol(read_unit(unit_).dimension);
  throw UnitError(shown + " is ambiguous beside the unit " + in_quotes(unit_) + ", since a bare number is SI. Write " +
                      in_quotes(shown + " " + unit_) + ", or " + in_quotes(with_unit(number, si.empty() ? unit_ : si)) +
                      " if it is SI.",
                  value.path());
}

void ParameterEntry::declare(int index, Scope& scope) {
  if (!unit_.empty()) {
    scope.dimensions[index] = {read_unit(unit_).dimension};
    return;
  }
  const Expression value = (*this)["value"].expression();
  scope.dimensions[index] = as_named(value.inferred);
  unit_ = value.unit.empty() ? si_symbol(value.inferred.dimension.value_or(Dimension())) : value.unit;
  if (!find_unit(unit_)) unit_.clear();
  needs_unit_ = channels_in(value.code).empty() && !read_unit(unit_).is_si();
}

std::vector<Layout::Parameter> read_parameters(const Value& scene, Scope& scope) {
  declare_names(scene, scope);
  const Value entries = scene["parameters"];
  check_keys(entries);
  std::vector<Layout::Parameter> parameters;
  for (const std::string_view name : entries.keys()) parameters.push_back(read_parameter(name, entries[name], scope));
  return parameters;
}

}  // namespace pliant::core
