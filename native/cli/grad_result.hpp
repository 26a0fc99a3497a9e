#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "study/differences.hpp"

namespace pliant::cli {

struct GradResult {
  struct Partial {
    std::string name;
    double derivative = 0;
    std::optional<study::Differences> differences;  ///< if it was checked
    std::string refusal;                            ///< why there is no derivative, if there is none
  };

  double value = 0;
  std::vector<Partial> partials;  ///< one for each parameter
  std::optional<std::vector<double>> fill;
  std::int64_t unconverged_steps = 0;
  double forward_seconds = 0;
  double backward_seconds = 0;
};

}  // namespace pliant::cli
