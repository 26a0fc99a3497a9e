#pragma once

// The files that are made from the description of the scene format (scene/key.hpp), and from the table of units.

#include <string>

#include "scene/key.hpp"

namespace pliant::describe {

using core::Key;

inline const std::string notice =
    "Made by ./run describe from the core's description of the scene format. Do not edit.";

std::string json_schema();
std::string cpp_definitions();
/// The members of each of those structs, for Scene::add.
std::string cpp_member_lists();
std::string typescript_types();
std::string typescript_multiples();

/// Breaks a line at spaces, to fit 120 columns. The later lines start with `indent`.
std::string wrapped(std::string line, const std::string& indent);
/// "MaxStress" for "max_stress".
std::string in_pascal_case(std::string_view name);

}  // namespace pliant::describe
