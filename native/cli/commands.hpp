#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pliant::cli {

/// The program's exit status.
enum class Status { done = 0, broken = 1, bad_input = 2, failed_solve = 3, interrupted = 130 };

/// What the command line says to a command. Values stay text, because the core reads their expressions and units.
struct Options {
  std::string scene;                    ///< a file, or the name of an example
  std::vector<std::string> parameters;  ///< each NAME=VALUE
  std::optional<std::string> dt;
  std::optional<std::string> duration;
  std::optional<std::string> solver;
  std::string backend = "auto";
  int threads = 1;
  bool json = false;
};

/// A command prints its result and returns the exit status. It throws if it has no result at all.
using Command = Status (*)(const Options&);

Status check(const Options& options);
Status run(const Options& options);
Status examples(const Options& options);

}  // namespace pliant::cli
