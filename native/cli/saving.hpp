#pragma once

// What the commands that write files share.

#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "output/file.hpp"

namespace pliant::cli {

/// Throws InputError, under the option's name, if the file cannot be written.
output::File output_file(const std::string& option, const std::string& name);

/// The extension of the -o file. Throws InputError if it is none of these.
std::string out_extension(const Options& options, const std::vector<std::string>& known);

/// Writes the -o file, and reports it: in a line that ends with `what`, or as JSON.
void save(const output::File& file, const std::string& bytes, const std::string& what, const Options& options);

/// A length greater than 0, as in "40mm". Throws InputError under the option's name.
std::optional<double> read_length(const std::string& option, const std::optional<std::string>& text);

}  // namespace pliant::cli
