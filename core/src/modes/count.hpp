#pragma once

#include "pliant/simulation.hpp"

namespace pliant::core {

/// How many of so many modes there can be. Throws InputError, so that a front end can refuse them before a long run.
int checked_mode_count(const Simulation& simulation, int count);

}  // namespace pliant::core
