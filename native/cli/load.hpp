#pragma once

#include <string_view>

#include "commands.hpp"
#include "gallery/gallery.hpp"
#include "pliant/simulation.hpp"

namespace pliant::cli {

/// Throws InputError, with the nearest name, if there is no such example.
const Example& example_named(std::string_view name);

/// Builds the scene that the options name, with their changes, and prints its warnings.
/// An InputError starts with the file or the option that is at fault.
Simulation load(const Options& options);

}  // namespace pliant::cli
