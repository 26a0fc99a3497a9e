#pragma once

// What the commands that write files share.

#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "files/origin.hpp"
#include "output/file.hpp"
#include "study/plan.hpp"

namespace pliant::cli {

/// Throws InputError if an output that the options name would replace another output, their table or an input.
/// Loading a scene does this check, so no command can leave it out.
void check_outputs(const Options& options, core::Paths inputs);

/// The scenes' own files and those that they name, even for a scene with a fault.
core::Paths files_of(const std::vector<study::Source>& sources);

/// Whether replacing it would lose data.
bool is_nonempty_file(const std::filesystem::path& file);

/// Throws InputError, under the option's name, if the file cannot be written.
output::File output_file(const std::string& option, const std::string& name);

/// The extension of the -o file. Throws InputError if it is none of these.
std::string out_extension(const Options& options, const std::vector<std::string>& known);

/// Writes the -o file, and reports it: in a line that ends with `what`, or as JSON.
void save(const output::File& file, const std::string& bytes, const std::string& what, const Options& options);

/// A length greater than 0, as in "40mm". Throws InputError under the option's name.
std::optional<double> read_length(const std::string& option, const std::optional<std::string>& text);

}  // namespace pliant::cli
