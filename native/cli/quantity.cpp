#include "quantity.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numbers>
#include <sstream>

#include "study/base_unit.hpp"

namespace pliant::cli {
namespace {

/// In ascending size for each base unit.
constexpr Multiple multiples[] = {
    {"m", "um", 1e-6},  {"m", "mm", 1e-3},     {"m", "m", 1},      {"m²", "mm²", 1e-6},
    {"m²", "m²", 1},    {"s", "ms", 1e-3},     {"s", "s", 1},      {"Pa", "Pa", 1},
    {"Pa", "kPa", 1e3}, {"Pa", "MPa", 1e6},    {"Pa", "GPa", 1e9}, {"T", "mT", 1e-3},
    {"T", "T", 1},      {"m/s", "mm/s", 1e-3}, {"m/s", "m/s", 1},  {"%", "%", 0.01},
};

}  // namespace

Multiple multiple_for(double magnitude, std::string_view unit) {
  const std::string_view base = study::base_unit(unit);
  const Multiple* chosen = nullptr;
  for (const Multiple& multiple : multiples) {
    if (multiple.base == base && (!chosen || magnitude >= multiple.size)) chosen = &multiple;
  }
  return chosen && magnitude > 0 ? *chosen : Multiple{base, base, 1};
}

std::string number(double value, int digits) {
  std::ostringstream text;
  if (std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e9) {
    text << std::llround(value);
  } else {
    text << std::setprecision(digits) << (value == 0 ? 0 : value);  // never "-0"
  }
  return text.str();
}

std::string quantity(const std::vector<double>& values, std::string_view unit, int digits) {
  double magnitude = 0;
  for (const double value : values) magnitude = std::max(magnitude, std::abs(value));
  const Multiple multiple = multiple_for(magnitude, unit);

  std::string text;
  for (const double value : values) {
    const bool negligible = std::abs(value) < magnitude * std::pow(10, -digits);
    text += (text.empty() ? "" : ", ") + number(negligible ? 0 : value / multiple.size, digits);
  }
  if (values.size() > 1) text = "(" + text + ")";
  if (!unit.empty()) text += " " + std::string(multiple.name);
  if (multiple.base == "rad") text += " (" + number(values[0] * 180 / std::numbers::pi, digits) + "°)";
  return text;
}

std::string count(std::int64_t amount, std::string_view noun) {
  return std::to_string(amount) + " " + std::string(noun) + (amount == 1 ? "" : "s");
}

}  // namespace pliant::cli
