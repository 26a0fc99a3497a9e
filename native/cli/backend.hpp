#pragma once

#include <string>

#include "commands.hpp"
#include "pliant/batch.hpp"

namespace pliant::cli {

/// Throws InputError, with the reason, if the back end that the options ask for is not available.
BatchOptions batch_options(const Options& options);

/// As --backend spells it.
std::string name_of(BackendKind kind);

}  // namespace pliant::cli
