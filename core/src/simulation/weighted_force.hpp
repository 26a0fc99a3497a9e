#pragma once

#include "driver/engine.hpp"

namespace pliant::core {

/// Σ weight · elastic force over the nodes, as Diff_2D_FEM's scripts differentiate it.
struct WeightedForce {
  Array<double> shares;  ///< of each triangle
  Vectors slope;         ///< by the positions
};

/// For a scene of linear triangles. `weights` has an entry for each point.
WeightedForce weighted_force(const Engine& engine, const Vectors& weights);

}  // namespace pliant::core
