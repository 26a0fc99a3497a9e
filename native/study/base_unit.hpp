#pragma once

#include <string_view>

namespace pliant::study {

/// The SI unit of a parameter's value, given the unit that it is shown in: "Pa" for "kPa", and "rad" for "°". A value
/// must never be printed beside the unit that it is shown in without being converted. Any other unit is its own base,
/// as it is in the playground. So is "%", whose values are held as fractions.
std::string_view base_unit(std::string_view shown);

}  // namespace pliant::study
