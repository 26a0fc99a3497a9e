#pragma once

#include <filesystem>
#include <vector>

namespace pliant::bench {

/// Prints what the backward pass costs beside a plain run of each scene, and how a long rollout's memory grows.
void bench_gradients(const std::vector<std::filesystem::path>& files, int rounds);

}  // namespace pliant::bench
