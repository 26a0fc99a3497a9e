#pragma once

// An objective for many scenes at once, with or without its gradient. Each result is bit-identical to a lone run's.

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "pliant/batch.hpp"
#include "pliant/gradient.hpp"

namespace pliant {

struct Score {
  int index = 0;
  /// `invalid`: the scene has a mistake, or the objective does not suit it. `failed`: the run has no answer, its value
  /// is not finite, or it has no gradient.
  Status status = Status::ok;
  std::string message;                                      ///< why it is not ok
  double value = std::numeric_limits<double>::quiet_NaN();  ///< it stays if only the gradient fails
  std::int64_t unconverged_steps = 0;
  Gradient gradient;                  ///< from gradient_batch
  std::vector<std::string> warnings;  ///< Layout::warnings
};

/// As BatchObserver. An adjoint step counts as a step too.
struct ScoreObserver {
  std::function<void(const Score&)> finished;
  std::function<bool(const BatchProgress&)> carry_on;
};

/// As run_batch, with the value of an Objective for each scene.
bool score_batch(int count, const std::function<Scene(int)>& scene_at, std::string_view objective,
                 const ScoreObserver& observer, const BatchOptions& options = {});

/// As score_batch, with gradients. Each thread holds one Rollout at a time, and `options.memory` is shared between
/// them. It runs on the CPU: asking for `cuda` is an InputError.
bool gradient_batch(int count, const std::function<Scene(int)>& scene_at, std::string_view objective,
                    const ScoreObserver& observer, const BatchOptions& options = {});

}  // namespace pliant
