#pragma once

// Lengths and places as messages give them.

#include <string>

#include "math/linear.hpp"

namespace pliant::core {

/// Such as "2.5 mm".
std::string describe_length(double length);
/// Such as "(3 mm, -12.5 mm)".
std::string describe_point(const Vec2& point);

}  // namespace pliant::core
