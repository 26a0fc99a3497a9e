#include "render/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "output/text.hpp"
#include "study/base_unit.hpp"

namespace pliant::render {
namespace {

struct Multiple {
  std::string_view si;
  std::string_view symbol;
  double size;
};

/// In ascending size for each SI unit.
constexpr Multiple multiples[] = {
    {"m", "µm", 1e-6},
    {"m", "mm", 1e-3},
    {"m", "m", 1},
    {"m²", "mm²", 1e-6},
    {"m²", "m²", 1},
    {"s", "ms", 1e-3},
    {"s", "s", 1},
    {"Pa", "Pa", 1},
    {"Pa", "kPa", 1e3},
    {"Pa", "MPa", 1e6},
    {"Pa", "GPa", 1e9},
    {"m/s", "mm/s", 1e-3},
    {"m/s", "m/s", 1},
    {"N/m", "N/m", 1},
    {"N/m", "kN/m", 1e3},
    {"T", "mT", 1e-3},
    {"T", "T", 1},
    {"%", "%", 0.01},
    {"rad", "°", std::numbers::pi / 180},
};

double decade_of(double value) { return std::pow(10, std::floor(std::log10(value) + 1e-9)); }

}  // namespace

Unit fitting_unit(std::string_view unit, double magnitude) {
  const std::string_view si = study::base_unit(unit);
  const Multiple* chosen = nullptr;
  for (const Multiple& multiple : multiples) {
    if (magnitude == 0 && multiple.symbol == unit) return {std::string(unit), multiple.size};
    if (multiple.si == si && (!chosen || multiple.size <= magnitude * (1 + 1e-9))) chosen = &multiple;
  }
  return chosen ? Unit{std::string(chosen->symbol), chosen->size} : Unit{std::string(si)};
}

std::string figure_number(double value, int digits) {
  std::array<char, 40> buffer{};
  const bool is_long = std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e6;
  const std::string text =
      is_long
          ? output::decimal(std::abs(value), 0)
          : std::string(
                buffer.data(),
                std::to_chars(buffer.begin(), buffer.end(), std::abs(value), std::chars_format::general, digits).ptr);
  return (value < 0 ? "−" : "") + text;
}

std::string figure_quantity(double value, std::string_view si) {
  const Unit shown = fitting_unit(si, std::abs(value));
  return figure_number(value / shown.size) + (shown.symbol.empty() || shown.symbol == "°" ? "" : " ") + shown.symbol;
}

std::string with_unit(const std::string& name, const Unit& unit) {
  return unit.symbol.empty() ? name : name + " (" + unit.symbol + ")";
}

double round_down(double value) {
  const double lead = value / decade_of(value) + 1e-9;
  return (lead >= 5 ? 5 : lead >= 2 ? 2 : 1) * decade_of(value);
}

std::vector<double> ticks(double low, double high, double count) {
  const double least = (high - low) / std::max(count, 1.0);
  double step = round_down(least);
  if (step < least * (1 - 1e-9)) step = round_down(2.6 * step);
  std::vector<double> values;
  const double first = std::ceil(low / step - 1e-6);
  for (int k = 0; k <= count + 1 && first + k <= high / step + 1e-6; ++k) values.push_back((first + k) * step);
  return values;
}

std::string tick_label(double tick, const std::vector<double>& all) {
  const double largest = std::max(std::abs(all.front()), std::abs(all.back()));
  const double step = all.size() > 1 ? all[1] - all[0] : largest;
  return figure_number(tick, step > 0 ? std::clamp(static_cast<int>(std::log10(largest / step)) + 2, 4, 15) : 4);
}

}  // namespace pliant::render
