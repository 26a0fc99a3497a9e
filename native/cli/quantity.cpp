#include "quantity.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numbers>
#include <sstream>

namespace pliant::cli {

core::Multiple multiple_for(double magnitude, std::string_view unit) {
  return unit == "rad" ? core::Multiple{"rad"} : core::fitting_multiple(unit, magnitude);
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
  const core::Multiple multiple = multiple_for(magnitude, unit);

  std::string text;
  for (const double value : values) {
    const bool negligible = std::abs(value) < magnitude * std::pow(10, -digits);
    text += (text.empty() ? "" : ", ") + number(negligible ? 0 : value / multiple.size, digits);
  }
  if (values.size() > 1) text = "(" + text + ")";
  text += (unit.empty() || multiple.symbol == "°" ? "" : " ") + multiple.symbol;
  if (unit == "rad") text += " (" + number(values[0] * 180 / std::numbers::pi, digits) + "°)";
  return text;
}

std::string count(std::int64_t amount, std::string_view noun) {
  return std::to_string(amount) + " " + std::string(noun) + (amount == 1 ? "" : "s");
}

}  // namespace pliant::cli
