#pragma once

// Modes side by side, each under its frequency or its load factor.

#include <vector>

#include "pliant/modes.hpp"
#include "render/figure.hpp"

namespace pliant::render {

/// A run for each mode, whose frames go through one swing from its widest. Throws InputError if there is no mode.
std::vector<RecordedRun> swings_of(const Simulation& simulation, const Modes& modes, int frames);

/// Suits a style to such runs.
Style style_for_swings(Style style, const std::vector<RecordedRun>& swings);

}  // namespace pliant::render
