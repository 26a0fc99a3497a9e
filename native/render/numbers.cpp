#include "render/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "output/text.hpp"

namespace pliant::render {
namespace {

double decade_of(double value) { return std::pow(10, std::floor(std::log10(value) + 1e-9)); }

}  // namespace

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
  const core::Multiple shown = core::fitting_multiple(si, std::abs(value));
  return figure_number(value / shown.size) + (shown.symbol.empty() || shown.symbol == "°" ? "" : " ") + shown.symbol;
}

std::string with_unit(const std::string& name, const core::Multiple& unit) {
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
