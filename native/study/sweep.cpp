#include "study/sweep.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "files/csv.hpp"
#include "files/cursor.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"
#include "tables/numeral.hpp"

namespace pliant::study {

const Parameter& parameter_named(std::string_view name, const std::vector<Parameter>& parameters) {
  core::Words names;
  for (const Parameter& parameter : parameters) {
    if (parameter.name == name) return parameter;
    names.push_back(parameter.name);
  }
  throw InputError("there is no parameter " + core::in_quotes(name) + "." + core::suggestion(name, names) +
                   (names.empty() ? " Give the scene some, under \"parameters\"."
                                  : " You can sweep " + core::list_text(names) + "."));
}

double read_value(std::string_view text, Parameter& parameter, std::vector<std::string>& warnings) {
  const std::optional<tables::Numeral> numeral = tables::split_numeral(text);
  if (numeral && tables::is_unit(numeral->unit) && numeral->digits.find_first_of(", ") == text.npos) {
    tables::check_unit(numeral->unit, parameter);
    return tables::value_of(*numeral, '.');
  }
  const double value = tables::evaluate(text, parameter);
  if (numeral && numeral->unit.empty()) {
    if (const auto warning = tables::unit_warning(value, parameter)) warnings.push_back(*warning);
  }
  return value;
}

namespace {

std::int64_t read_count(std::string_view text) {
  const double count = core::parse_number(text).value_or(0);
  if (count < 1 || count != std::floor(count)) {
    throw InputError("the last part, " + core::in_quotes(text) +
                     ", is how many values to take, so it must be a whole number from 1 up. It is not a step.");
  }
  if (count > 1e15) throw InputError(core::number_text(count) + " values are more than any batch can hold.");
  return static_cast<std::int64_t>(count);
}

double to_twelve_digits(double value) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::scientific, 11);
  std::from_chars(digits.data(), written.ptr, value);
  return value;
}

}  // namespace

double Sweep::operator[](std::int64_t i) const {
  if (i == 0) return from;
  if (i == count - 1) return to;
  const double share = static_cast<double>(i) / static_cast<double>(count - 1);
  const double value = from * (1 - share) + to * share;
  const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::max(std::abs(from), std::abs(to));
  if (std::abs(value) < rounding) return 0;
  const double decimal = to_twelve_digits(value);
  return std::abs(decimal - value) < rounding ? decimal : value;
}

Sweep read_sweep(std::string_view text, const std::vector<Parameter>& parameters, std::vector<std::string>& warnings) {
  const std::size_t equals = text.find('=');
  std::string_view range = equals == text.npos ? "" : text.substr(equals + 1);
  const core::Cells parts = core::take_record(range, ':').cells;
  if (parts.size() != 3 || !range.empty()) {
    throw InputError("write NAME=FROM:TO:COUNT, as in P=0:18kPa:10. For a list of values, use a table.");
  }
  Parameter parameter = parameter_named(tables::trim(text.substr(0, equals)), parameters);
  Sweep sweep{parameter.name, read_value(tables::trim(parts[0]), parameter, warnings),
              read_value(tables::trim(parts[1]), parameter, warnings), read_count(tables::trim(parts[2])),
              parameter.unit};
  if (sweep.count == 1 && sweep.from != sweep.to) {
    warnings.emplace_back("with a count of 1, only the first value is taken. The last part is a count, not a step.");
  }
  return sweep;
}

}  // namespace pliant::study
