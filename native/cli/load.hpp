#pragma once

#include "commands.hpp"
#include "pliant/simulation.hpp"
#include "study/plan.hpp"

namespace pliant::cli {

// An InputError from these names the file or option at fault. They refuse outputs that would replace an input.

struct Loaded {
  Scene scene;
  Simulation simulation;
};

/// Builds the scene that the options name, with their changes, and prints its warnings.
Loaded load(const Options& options);

struct Checked {
  Scene scene;
  Layout layout;
};

/// The same for a scene that is not to run. On a large mesh, the solver takes most of the time and the memory.
Checked load_without_solver(const Options& options);

/// Reads the scenes, the table and the sweeps that the options name, and prints their warnings.
study::Plan load_plan(const Options& options);

}  // namespace pliant::cli
