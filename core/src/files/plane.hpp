#pragma once

// Projects a planar mesh in 3D onto its own plane.

#include <array>
#include <span>
#include <vector>

#include "files/file.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

using Point3 = std::array<double, 3>;

inline constexpr const char* cure_for_3d = " Pliant is 2D: mesh a flat cross-section of the part.";

struct Flattened {
  std::vector<Vec2> nodes;
  double thickness = 0;  ///< that was dropped
};

/// Projects along the mean normal, with the axes of the nearest view along z, y or x. Face i has the `corners` from
/// `starts[i]` up to `starts[i + 1]`. Throws InputError if the points are not coplanar.
Flattened flatten(const std::vector<Point3>& points, std::span<const int> corners, std::span<const int> starts,
                  Notes& notes);

}  // namespace pliant::core
