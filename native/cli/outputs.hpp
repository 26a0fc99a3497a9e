#pragma once

// Keeps a command from writing over what it reads. Loading a scene does the check, so no command can leave it out.

#include <filesystem>
#include <vector>

#include "commands.hpp"
#include "files/origin.hpp"
#include "study/plan.hpp"

namespace pliant::cli {

/// Throws InputError if an output that the options name would replace another output, their table or an input.
void check_outputs(const Options& options, core::Paths inputs);

/// The scenes' own files and those that they name, even for a scene with a fault.
core::Paths files_of(const std::vector<study::Source>& sources);

/// Whether replacing it would lose data.
bool is_nonempty_file(const std::filesystem::path& file);

}  // namespace pliant::cli
