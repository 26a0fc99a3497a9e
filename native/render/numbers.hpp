#pragma once

// Numbers as a figure shows them.

#include <string>
#include <string_view>
#include <vector>

#include "scene/units.hpp"

namespace pliant::render {

/// To four digits at most, with a true minus sign.
std::string figure_number(double value, int digits = 4);
/// "12 kPa"
std::string figure_quantity(double value, std::string_view si);
/// "stress (kPa)"
std::string with_unit(const std::string& name, const core::Multiple& unit);

/// The largest of 1, 2 and 5 times a power of ten that is no larger.
double round_down(double value);
/// Round values between the two, about `count` at most.
std::vector<double> ticks(double low, double high, double count);
/// Each with the digits that tell it from the next.
std::string tick_label(double tick, const std::vector<double>& all);

}  // namespace pliant::render
