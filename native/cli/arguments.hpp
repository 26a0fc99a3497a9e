#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

namespace pliant::cli {

/// Parses the arguments after the program's name, and runs the command or prints its help. Throws InputError.
Status dispatch(const std::vector<std::string>& arguments);

}  // namespace pliant::cli
