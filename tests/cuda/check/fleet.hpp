#pragma once

// Engines for a back end to step. Unlike Batch this needs no oneTBB, so the check of a GPU needs no library at all.

#include <functional>
#include <memory>
#include <vector>

#include "driver/backend.hpp"

namespace pliant::cuda {

using Fleet = std::vector<std::unique_ptr<core::Engine>>;

void on_all_cores(int count, const std::function<void(int)>& body);

/// They share their constants, as those of a Batch do.
Fleet fleet_of(const std::vector<Scene>& scenes);

/// For each to reach the end of its scene.
std::vector<core::StepJob> whole_runs(const Fleet& fleet);

/// Whether the positions, velocities, readings and counts of steps, iterations, factors and analyses have equal bits.
bool move_alike(const core::Engine& a, const core::Engine& b);

}  // namespace pliant::cuda
