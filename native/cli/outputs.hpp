#pragma once

// Keeps a command from writing over what it reads. Loading a scene does the check, so no command can leave it out.

#include <filesystem>
#include <vector>

#include "commands.hpp"
#include "files/origin.hpp"
#include "study/plan.hpp"

namespace pliant::cli {

/// Throws InputError if a file that the options ask for would replace another of them, a table that they name, or one
/// of these inputs.
void check_outputs(const Options& options, core::Paths inputs);

/// The scenes' own files and those that they name, even for a scene with a fault.
core::Paths files_of(const std::vector<study::Source>& sources);

/// Whether there is anything to lose by replacing it.
bool holds_anything(const std::filesystem::path& file);

}  // namespace pliant::cli
