#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tables/units.hpp"

namespace pliant::study {

using tables::Parameter;

/// Evenly spaced values of one parameter, both ends included.
struct Sweep {
  std::string name;
  double from = 0;
  double to = 0;
  std::int64_t count = 1;
  std::string unit;  ///< that the parameter has, or was given

  /// Where a value is a short decimal but for rounding, it is that decimal, just as if it had been typed.
  [[nodiscard]] double operator[](std::int64_t i) const;
};

/// Throws InputError, with the names that there are.
const Parameter& parameter_named(std::string_view name, const std::vector<Parameter>& parameters);

/// In SI, from a number with or without a unit, or an expression. Adds to the warnings. Throws InputError.
double read_value(std::string_view text, Parameter& parameter, std::vector<std::string>& warnings);

/// Reads NAME=FROM:TO:COUNT, and adds to the warnings. Throws InputError.
Sweep read_sweep(std::string_view text, const std::vector<Parameter>& parameters, std::vector<std::string>& warnings);

}  // namespace pliant::study
