#pragma once

// Which parameter a column's heading names.

#include <string>
#include <string_view>
#include <vector>

#include "tables/units.hpp"

namespace pliant::tables {

struct Heading {
  std::vector<const Parameter*> matches;  ///< none for a label; several if only letter case tells them apart
  std::string unit;                       ///< from "P (kPa)", "P [kPa]", "P / kPa", "P in kPa" or "P_kPa"
};

/// In lower case, and without spaces, hyphens and underscores.
std::string folded(std::string_view name);

/// Letter case, spaces, hyphens and underscores count only where they tell two parameters apart.
Heading read_heading(std::string_view written, const std::vector<Parameter>& parameters);

/// The parameter that a heading names too loosely for `read_heading`, or null: as one of its words, by the
/// parameter's label, with a homoglyph or with one typo. None if the heading ends in "label",
/// or numbers things, as "Load case" does.
const Parameter* parameter_hinted_at(std::string_view heading, const std::vector<Parameter>& parameters);

/// ` Did you mean "…"?` with the parameter whose name or label is nearest, or nothing.
std::string suggest_parameter(std::string_view heading, const std::vector<Parameter>& parameters);

}  // namespace pliant::tables
