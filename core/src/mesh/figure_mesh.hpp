#pragma once

// Meshes a figure so that the nodes are differentiable with respect to its dimensions.
//
// A mesher makes thousands of discrete choices, and the least change in its input would flip one. So it is given a
// quantised copy of the figure, which stays the same while the real one changes a little. Then the boundary nodes are
// put on the real figure, and the inner nodes follow by barycentric interpolation.

#include <optional>
#include <vector>

#include "mesh/figure.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

class Triangulation;
struct SiteOrigin;

struct FigureMesh {
  std::vector<RealVec2> nodes;
  std::vector<Triangle> triangles;

  /// Side `edge` % 3 of triangle `edge` / 3 is a chord of a circle. The radius is negative for a hole.
  struct Arc {
    int edge;
    Real radius;
  };
  std::vector<Arc> arcs;

  /// Takes the copy's triangles, and places the inner nodes by those of the rims, which must be in place. `scale` is
  /// the length of the copy's unit.
  void follow(const Triangulation& copy, const std::vector<SiteOrigin>& origins, Real scale);
  void note_rim(int edge, const Figure& figure, int rim) {
    if (figure[rim].is_circle()) arcs.push_back({edge, rim == 0 ? figure[rim].radius : -figure[rim].radius});
  }
};

/// Triangles of one size, but where a detail needs smaller ones.
/// The figure must have no flaw; `clearances` are its survey's. Gives nothing if it takes too many triangles.
std::optional<FigureMesh> mesh_figure(Figure figure, const std::vector<double>& clearances, Real element_size,
                                      int max_triangles);

}  // namespace pliant::core
