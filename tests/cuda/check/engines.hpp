#pragma once

// Engines for a back end to step. Unlike Batch this needs no oneTBB, so the check of a GPU needs no library at all.

#include <memory>
#include <vector>

#include "cuda/check/all_cores.hpp"
#include "cuda/same_bits.hpp"
#include "driver/backend.hpp"

namespace pliant::cuda {

using Engines = std::vector<std::unique_ptr<core::Engine>>;

/// They share their constants, as those of a Batch do.
Engines make_engines(const std::vector<Scene>& scenes);

std::vector<core::Engine*> pointers_to(const Engines& engines);

/// For each to reach the end of its scene.
std::vector<core::StepJob> whole_runs(const Engines& engines);

}  // namespace pliant::cuda
