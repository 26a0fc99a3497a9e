// Finds the cells at re-entrant corners, and how much terms/elements/corner_relief.hpp softens each.
//
// The shares are those that best give the converged energy of frames, notches and steps with members of one to four
// cells, under tension, shear and bending, for any Poisson's ratio. docs/validation.md has what is left.

#include <bit>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

// The compliance that a corner adds, in units of 4 / E′.
constexpr double facing_shear = 0.55;  ///< to the cell that is opposite the void
constexpr double side_shear = 0.9;     ///< to the two that border on it
constexpr double side_axial = 0.1;
/// The share that those two lose of their stiffness against bending across their free edge.
constexpr double side_bending = 0.9;

/// Per node, bit k says that it is corner k of a quadrilateral. It is 0 where materials meet.
std::vector<unsigned> cells_round_nodes(const MeshedBody& body) {
  constexpr int none = -2;
  constexpr int mixed = -1;
  std::vector<unsigned> cells(body.mesh.node_count());
  std::vector<int> materials(body.mesh.node_count(), none);
  for (int t = 0; t < body.mesh.triangle_count(); t += 2) {
    const int own = body.is_in_quadrilateral(t) ? body.materials[t] : mixed;
    for (int k = 0; k < 4; ++k) {
      const int node = body.cell_corners(t)[k];
      materials[node] = materials[node] == none || materials[node] == own ? own : mixed;
      cells[node] = materials[node] == mixed ? 0 : cells[node] | 1U << k;
    }
  }
  return cells;
}

void add_corner_cells(const ModelOf<Real>& model, const MeshedBody& body, Range triangles,
                      std::vector<CornerCellOf<Real>>& found) {
  const std::vector<unsigned> cells = cells_round_nodes(body);
  for (int t = 0; t < triangles.count; t += 2) {
    const std::array<int, 4> corners = body.cell_corners(t);
    bool faces = false;
    Vec2 bending;
    for (int k = 0; k < 4; ++k) {
      if (std::popcount(cells[corners[k]]) != 3) continue;
      const int missing = std::countr_one(cells[corners[k]]);
      if (missing == (k ^ 2)) {
        faces = true;
      } else {
        (missing + k == 3 ? bending.y : bending.x) = side_bending;
      }
    }
    const bool borders = !(bending == Vec2{});
    if (!faces && !borders) continue;
    const int e = model.element_of_triangle[triangles.first + t];
    const auto share = [&](double compliance) {
      return 1 - 1 / (1 + 4 * compliance * model.elements.mu[e] / model.elements.bending_modulus[e]);
    };
    const RealVec2 edge = body.nodes[corners[1]] - body.nodes[corners[0]];
    found.push_back({e,
                     edge / norm(edge),
                     {share(borders * side_axial), share(borders * side_shear + faces * facing_shear)},
                     bending});
  }
}

}  // namespace

void relieve_corners(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<CornerCellOf<Real>> found;
  for (int b = 0; b < model.bodies.size(); ++b) {
    if (builder.bodies[b].element == ElementKind::quadrilateral)
      add_corner_cells(model, builder.bodies[b], model.bodies[b].triangles, found);
  }
  model.elements.corner_cells = std::move(found);
}

}  // namespace pliant::core
