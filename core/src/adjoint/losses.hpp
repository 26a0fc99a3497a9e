#pragma once

// What a gradient is of: a function that seeds each step on the way back.

#include <functional>
#include <string_view>

#include "adjoint/adjoint_step.hpp"
#include "adjoint/checkpoints.hpp"
#include "pliant/gradient.hpp"
#include "simulation/impl.hpp"

namespace pliant::core {

struct Loss {
  double value = 0;
  /// Is called with each step once that is recorded, and last with step 0, the start.
  std::function<void(AdjointStep& adjoint, int step)> seed;
};

// These throw InputError. A Loss must not outlive its arguments.

void expect_derivative(const Engine& run, int probe);
Loss loss_of(const Simulation::Impl& run, const Checkpoints& checkpoints, std::string_view objective);
Loss loss_of(const Simulation::Impl& run, const Seeds& seeds);

}  // namespace pliant::core
