#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "failure.hpp"

namespace pliant::cli {

/// The state after a run's last step, or after the last one that succeeded.
struct RunResult {
  struct Reading {
    std::string name;
    std::string unit;
    std::vector<double> value;  ///< one number or [x, y]
  };

  std::int64_t steps = 0;
  double time = 0;
  std::vector<Reading> probes;
  std::int64_t unconverged_steps = 0;
  std::int64_t iterations = 0;
  double solve_seconds = 0;
  std::string state_hash;
  std::string backend = "cpu";
  std::vector<std::string> warnings;  ///< about the readings
  std::optional<Failure> failure;
};

}  // namespace pliant::cli
