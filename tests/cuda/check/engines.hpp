#pragma once

// Engines for a back end to step. Unlike Batch this needs no oneTBB, so the check of a GPU needs no library at all.

#include <functional>
#include <memory>
#include <vector>

#include "driver/backend.hpp"

namespace pliant::cuda {

using Engines = std::vector<std::unique_ptr<core::Engine>>;

void on_all_cores(int count, const std::function<void(int)>& body);

/// They share their constants, as those of a Batch do.
Engines make_engines(const std::vector<Scene>& scenes);

/// For each to reach the end of its scene.
std::vector<core::StepJob> whole_runs(const Engines& engines);

/// Whether the positions, velocities, readings and counts of steps, iterations, factors and analyses have equal bits.
bool same_bits(const core::Engine& a, const core::Engine& b);

}  // namespace pliant::cuda
