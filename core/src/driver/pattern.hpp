#pragma once

#include <vector>

#include "solver/state.hpp"

namespace pliant::core {

/// The pairs that are within `margin` of touching.
std::vector<Pair> pairs_within(const Model& model, const SurfaceIndex& surface, const Vectors& positions,
                               double margin);

/// The links of the mesh, of the actuators, of contact at and around these positions, and those to be kept.
Pattern pattern_around(const Model& model, const Topology& topology, const Vectors& positions, const Array<Edge>& kept);

}  // namespace pliant::core
