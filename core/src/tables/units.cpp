#include "tables/units.hpp"

#include <algorithm>
#include <cmath>

#include "model/compile.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::tables {

double evaluate(std::string_view expression, Parameter& parameter) {
  if (!parameter.unit.empty()) return core::read_quantity(expression, parameter.unit);
  parameter.unit = core::compile_expression(expression, {}, {}, "").unit;
  return core::read_quantity(expression);
}

bool is_unit(std::string_view unit) { return !unit.empty() && core::find_unit(unit); }

void check_unit(std::string_view unit, Parameter& parameter) {
  const core::Dimension given = core::read_unit(unit).dimension;
  if (parameter.unit.empty()) parameter.unit = unit;
  const core::Dimension own = core::read_unit(parameter.unit).dimension;
  if (given == own) return;
  throw InputError(core::in_quotes(unit) + " is a unit of " + describe(given) + ", but " +
                   core::in_quotes(parameter.name) + " is " + describe(own) + ".");
}

void check_unit_in_use(Scene scene, const Parameter& own, const std::string& given_unit) {
  if (!own.unit.empty() || given_unit.empty()) return;
  scene.set_parameter(own.name, core::with_unit(own.value, given_unit));
  try {
    core::compile(scene);
  } catch (const core::UnitError& error) {
    throw InputError(core::in_quotes(own.name) + " cannot be in " + given_unit + ": " + error.what());
  } catch (const InputError&) {  // The values that it is given may mend this.
  }
}

std::optional<std::string> unit_warning(double bare, const Parameter& parameter) {
  const core::Unit unit = core::read_unit(parameter.unit);
  if (bare == 0 || unit.is_si()) return std::nullopt;
  const double usual =
      std::max({std::abs(parameter.value), std::abs(parameter.min.value_or(0)), std::abs(parameter.max.value_or(0))});
  const auto remoteness = [&](double value) { return std::abs(std::log(std::abs(value) / usual)); };
  if (!(remoteness(bare * unit.in_si("1")) < remoteness(bare))) return std::nullopt;
  const std::string number = core::number_text(bare);
  const std::string si = si_symbol(unit.dimension);
  return number + " has no unit, so it means " + (si.empty() ? core::with_unit(bare, "%") : number + " " + si) +
         ". Did you mean " + number + " " + parameter.unit + "?";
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

}  // namespace pliant::tables
