#include "study/units.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pliant/error.hpp"
#include "scene/expression.hpp"
#include "scene/wording.hpp"

namespace pliant::study {
namespace {

constexpr std::pair<std::string_view, std::string_view> si_units[] = {
    {"m", "m"},     {"cm", "m"},    {"mm", "m"},        {"um", "m"},        {"\u00b5m", "m"},    {"\u03bcm", "m"},
    {"s", "s"},     {"ms", "s"},    {"Pa", "Pa"},       {"kPa", "Pa"},      {"MPa", "Pa"},       {"GPa", "Pa"},
    {"rad", "rad"}, {"deg", "rad"}, {"°", "rad"},       {"T", "T"},         {"mT", "T"},         {"N/m", "N/m"},
    {"A/m", "A/m"}, {"m/s", "m/s"}, {"m/s²", "m/s²"},   {"m/s^2", "m/s²"},  {"m/s2", "m/s²"},    {"m²", "m²"},
    {"Hz", "1/s"},  {"1/s", "1/s"}, {"rad/s", "rad/s"}, {"kg/m³", "kg/m³"}, {"kg/m^3", "kg/m³"}, {"kg/m3", "kg/m³"}};

}  // namespace

double evaluate(std::string_view expression) {
  const core::Program code = core::compile_expression(expression, {}, "");
  // Constant parts are worked out, so anything more than one number depends on t.
  if (code.size() != 1 || code[0].op != core::Op::constant || !std::isfinite(code[0].constant)) {
    throw InputError(core::in_quotes(expression) + " is not a finite number.");
  }
  return code[0].constant;
}

std::optional<std::string_view> si_unit(std::string_view unit) {
  for (const auto& [written, si] : si_units) {
    if (written == unit) return si;
  }
  return std::nullopt;
}

void check_unit(std::string_view unit, const Parameter& parameter) {
  const auto given = si_unit(unit);
  if (!given) {
    core::Words known;
    for (const auto& entry : si_units) known.push_back(entry.first);
    throw InputError(core::in_quotes(unit) + " is not a unit that Pliant knows." + core::suggestion(unit, known) +
                     " Without a unit, a number is in SI.");
  }
  if (const auto own = si_unit(parameter.unit); own && own != given) {
    throw InputError(core::in_quotes(parameter.name) + " is measured in " + parameter.unit + ", not in " +
                     std::string(unit) + ".");
  }
}

std::optional<std::string> unit_warning(double bare, const Parameter& parameter) {
  const auto si = si_unit(parameter.unit);
  if (bare == 0 || !si || *si == parameter.unit || si->find('/') != si->npos) return std::nullopt;
  const double usual =
      std::max({std::abs(parameter.value), std::abs(parameter.min.value_or(0)), std::abs(parameter.max.value_or(0))});
  const auto remoteness = [&](double value) { return std::abs(std::log(std::abs(value) / usual)); };
  if (!(remoteness(bare * evaluate("1 " + parameter.unit)) < remoteness(bare))) return std::nullopt;
  const std::string number = core::number_text(bare);
  return number + " has no unit, so it means " + number + " " + std::string(*si) + ". Did you mean " + number + " " +
         parameter.unit + "?";
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces[] = {" ", "\t", "\r", "\n", "\u00a0", "\u202f", "\u3000", "\u200b", "\ufeff"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace pliant::study
