#pragma once

// The patch by which a joint holds a body. One point would tear out of soft material, the more so the finer the mesh.
// So a joint takes a patch as wide as the body is thick, and holds the affine map that best fits its rim.

#include <vector>

#include "model/body_point.hpp"

namespace pliant::core {

/// A node's part in that map.
struct PatchNode {
  int node = 0;
  Real weight;  ///< in its value at the joint
  RealVec2 shape_gradient;
};

/// About half of the body's thickness around a place. It depends on the outline alone, not on the mesh.
Real half_thickness(const PointFinder& finder, const RealVec2& at);

/// In a rigid piece or a kinematic body the patch is one triangle.
std::vector<PatchNode> patch_around(const PointFinder& finder, const RealVec2& at, Real radius);

}  // namespace pliant::core
