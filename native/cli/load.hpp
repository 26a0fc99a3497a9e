#pragma once

#include "failure.hpp"
#include "pliant/batch.hpp"
#include "study/plan.hpp"
#include "terminal.hpp"

namespace pliant::cli {

// What the options name: scenes, designs and a back end.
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

/// Calls `read` with a list for its warnings, and prefixes each of them, and any error, with the context.
template <class Read>
auto read_with_warnings(const std::string& context, const Read& read) {
  std::vector<std::string> warnings;
  auto value = in_context(context, [&] { return read(warnings); });
  warn_of(warnings, context + ": ");
  return value;
}

/// Reads the scenes, the table and the sweeps that the options name, and prints their warnings.
study::Plan load_plan(const Options& options);

/// Throws InputError, with the reason, if the back end that the options ask for is not available.
BatchOptions batch_options(const Options& options);

/// Such as "the CPU (2 threads): as asked."
std::string describe(const BackendChoice& choice);
/// Says what --backend auto has changed to, or stays with, and why.
void log_choice(const BackendChoice& choice);

/// As --backend spells it.
std::string name_of(BackendKind kind);

}  // namespace pliant::cli
