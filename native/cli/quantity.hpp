#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scene/units.hpp"

namespace pliant::cli {

/// As core::fitting_multiple, but radians stay radians.
core::Multiple multiple_for(double magnitude, std::string_view unit);

/// A number rounded to so many significant digits; its whole part is kept.
std::string number(double value, int digits = 5);

/// One value or (x, y), given in SI, in the multiple of its unit that suits it: "(4.5916, -41.745) mm".
/// `unit` may itself be a multiple, such as "kPa". A component below the other's last digit is shown as 0.
std::string quantity(const std::vector<double>& values, std::string_view unit, int digits = 5);

/// "1 step", "270 steps".
std::string count(std::int64_t amount, std::string_view noun);

inline constexpr const char* cure_for_unconverged =
    R"(Leave out solver.max_iterations and "pncg", and a step is cut until it converges.)";

}  // namespace pliant::cli
