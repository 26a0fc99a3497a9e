// Finds the cells at re-entrant corners, and how much terms/elements/corner_relief.hpp softens each.
//
// The compliances are a least-squares fit to the converged deflections of 118 random fingers, notched beams, frames and
// sheets, with walls of one to five cells and Poisson's ratios from 0.3 to ½. docs/validation.md has what is left on
// other drawings.

#include <bit>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

// What a corner adds to each of the two cells that border on its void, in units of 1 / E′. The two large ones free the
// cell's open side of the shear and normal stress that so simple an element would leave there.
constexpr Vec2 shear_compliance{0.3, 2.6};
constexpr double compliance_along = 1;    ///< against bending the fibres that run along the open side
constexpr double compliance_across = 44;  ///< and those that end on it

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
    int count = 0;
    Vec2 bending;
    for (int k = 0; k < 4; ++k) {
      const int missing = std::countr_one(cells[corners[k]]);
      if (std::popcount(cells[corners[k]]) != 3 || missing == (k ^ 2)) continue;
      ++count;
      bending += missing + k == 3 ? Vec2{compliance_along, compliance_across} : Vec2{compliance_across, compliance_along};
    }
    if (count == 0) continue;
    const int e = model.element_of_triangle[triangles.first + t];
    const Real shear = count * model.elements.mu[e] / model.elements.bending_modulus[e];
    const auto share = [](auto compliance) { return compliance / (1 + compliance); };
    const RealVec2 edge = body.nodes[corners[1]] - body.nodes[corners[0]];
    found.push_back({e,
                     edge / norm(edge),
                     {share(shear * shear_compliance.x), share(shear * shear_compliance.y)},
                     {share(bending.x / 12), share(bending.y / 12)}});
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
