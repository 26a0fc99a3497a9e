#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

namespace pliant::cli {

/// Reads the words after the program's name, and carries out the command or prints the help that they ask for.
/// Throws InputError on a mistake in them.
Status dispatch(const std::vector<std::string>& arguments);

}  // namespace pliant::cli
