#pragma once

// Values as people give them to a parameter. The core reads the units; this adds what a scene does not check.

#include <optional>
#include <string>
#include <string_view>

#include "pliant/layout.hpp"
#include "scene/expression.hpp"

namespace pliant::study {

using Parameter = Layout::Parameter;

/// The SI value of an expression of numbers and units, such as "18 kPa". Throws InputError.
double evaluate(std::string_view expression);

/// Whether it is a unit that the core knows. Empty text is not.
bool si_unit(std::string_view unit);

/// The SI value of numbers and units that suit a parameter. Throws InputError.
double evaluate(std::string_view expression, const Parameter& parameter);

/// Throws InputError if the unit is unknown, or measures something else than the parameter's own.
void check_unit(std::string_view unit, const Parameter& parameter);

/// A warning if a number without a unit, which is SI, would suit the parameter better in the unit that it is shown in.
std::optional<std::string> unit_warning(double bare, const Parameter& parameter);

/// Without the spaces around it.
std::string_view trim(std::string_view text);

}  // namespace pliant::study
