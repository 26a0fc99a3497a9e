#pragma once

#include <string>

#include "commands.hpp"
#include "pliant/batch.hpp"

namespace pliant::cli {

/// Throws InputError, with the reason, if the back end that the options ask for is not available.
BatchOptions batch_options(const Options& options);

/// Such as "the CPU (2 threads): as asked."
std::string describe(const BackendChoice& choice);
/// Says what --backend auto has changed to, or stays with, and why.
void log_choice(const BackendChoice& choice);

/// As --backend spells it.
std::string name_of(BackendKind kind);

}  // namespace pliant::cli
