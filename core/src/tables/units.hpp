#pragma once

// Values as people give them to a parameter. The core reads the units; this adds what a scene does not check.

#include <optional>
#include <string>
#include <string_view>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"
#include "scene/expression.hpp"

namespace pliant::tables {

using Parameter = Layout::Parameter;

/// Whether it is a unit that the core knows. Empty text is not.
bool is_unit(std::string_view unit);

// A parameter that has no unit takes the first that it is given, for check_unit_in_use.

/// The SI value of numbers and units, such as "18 kPa", that suit a parameter. Throws InputError.
double evaluate(std::string_view expression, Parameter& parameter);
/// Throws InputError if the unit is unknown, or measures something else than the parameter's own.
void check_unit(std::string_view unit, Parameter& parameter);

/// A bare parameter has no dimension to hold a unit against, but the keys that use it have. Throws InputError.
void check_unit_in_use(Scene scene, const Parameter& own, const std::string& given_unit);

/// A warning if a number without a unit, which is SI, would suit the parameter better in the unit that it is shown in.
std::optional<std::string> unit_warning(double bare, const Parameter& parameter);

/// Without the spaces around it.
std::string_view trim(std::string_view text);

}  // namespace pliant::tables
