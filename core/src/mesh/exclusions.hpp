#pragma once

#include "math/array.hpp"
#include "mesh/boundary.hpp"

namespace pliant::core {

/// Per node, ascending: the boundary nodes within two mesh edges of it, or closer than `reach` along the mesh's edges;
/// itself among them, and empty off the boundary. A path as long as `reach` but for rounding is not closer, so moving
/// or scaling a scene changes nothing. The lists are symmetric.
/// The work grows with the reach, so pass 0 for a body that is rigid or kinematic as a whole.
/// Throws InputError if there are more pairs than memory can be expected to hold.
Lists<int> contact_exclusions(const Mesh& mesh, const Boundary& boundary, double reach);

}  // namespace pliant::core
