#pragma once

// Meshes a figure so that the result has derivatives.
//
// A mesher makes thousands of choices, and the least change in its input would flip one of them. So it is given a
// rounded copy of the figure, which stays the same while the real one changes a little. Then the nodes on the rims are
// put on the real figure, and those inside follow them linearly.

#include <optional>
#include <vector>

#include "mesh/figure.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

struct FigureMesh {
  std::vector<RealVec2> nodes;
  std::vector<Triangle> triangles;
};

/// The figure must have no flaw; `clearances` are its survey's. Gives nothing if it takes too many triangles.
std::optional<FigureMesh> mesh_figure(Figure figure, const std::vector<double>& clearances, Real element_size,
                                      int most_triangles);

}  // namespace pliant::core
