#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pliant::cli {

/// A convergence study: how far each probe's final value moves when the scene is discretised more finely.
struct ConvergeResult {
  struct Run {
    std::string name;     ///< "base", "mesh", "dt" or "dhat"
    std::string problem;  ///< why it has no values, or empty
    std::int64_t unconverged_steps = 0;
  };
  struct Probe {
    std::string name;
    std::string unit;
    std::vector<std::vector<double>> values;  ///< per run: one number, [x, y], or none
    std::vector<double> moves;                ///< per run: the distance from the first run's value
    std::optional<double> error;              ///< an estimate, if all the scene was refined in every way
    std::optional<int> digits;
    std::vector<std::string> warnings;  ///< why it has no limit to converge to
  };

  std::vector<Run> runs;
  std::vector<Probe> probes;
  std::vector<std::string> unrefined_bodies;
};

}  // namespace pliant::cli
