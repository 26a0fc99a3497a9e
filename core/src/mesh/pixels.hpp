#pragma once

// The mesh of a pixel drawing, numbered as docs/physics.md says.

#include <vector>

#include "mesh/mesh.hpp"

namespace pliant::core {

enum class Diagonals { alternate, rising };

struct PixelGrid {
  int columns = 0;  ///< before `refine`
  int rows = 0;
  std::vector<bool> solid;  ///< pixel (ix, iy) is at ix · rows + iy, with iy = 0 at the bottom
  Vec2 size;                ///< of the whole grid
  Vec2 center;
  int refine = 1;
  Diagonals diagonals = Diagonals::alternate;
};

struct PixelMesh {
  Mesh mesh;
  std::vector<int> pixel_of_triangle;  ///< an index into PixelGrid::solid
};

/// Time and memory go with the pixels given and the triangles made, 2 · refine² for each solid pixel, whose number the
/// caller has limited. Nodes that mirror each other are at exactly opposite offsets from the centre.
/// Pixels that meet only at a corner show up in Boundary::hinges.
PixelMesh mesh_pixels(const PixelGrid& grid);

/// The centre of the refined pixel that a triangle of mesh_pixels is half of. The mesh may have been moved since,
/// or subdivided.
Vec2 pixel_centre(const Mesh& mesh, int triangle, bool is_subdivided = false);

}  // namespace pliant::core
