#pragma once

#include "assembly/topology.hpp"
#include "sparse/matrix.hpp"

namespace pliant::core {

/// The sparsity pattern: the links of the mesh, of the actuators, of contact at and around these positions, and those
/// to be kept.
Pattern pattern_around(const Model& model, const Topology& topology, const Vectors& positions, const Array<Edge>& kept);

}  // namespace pliant::core
