// Finds the cells at re-entrant corners, and how much terms/elements/corner_relief.hpp softens each.
//
// The compliances are a least-squares fit to the converged deflections of 118 random fingers, notched beams, frames and
// sheets, with walls of one to five cells and Poisson's ratios from 0.3 to ½. docs/validation.md has what is left on
// other drawings.

#include "model/builder.hpp"

namespace pliant::core {
namespace {

// What a corner adds to each of the two cells that border on its void, in units of 1 / E′. The two large ones free the
// cell's open side of the shear and normal stress that so simple an element would leave there.
constexpr Vec2 shear_compliance{0.3, 2.6};
constexpr double compliance_along = 1;    ///< against bending the fibres that run along the open side
constexpr double compliance_across = 44;  ///< and those that end on it
/// A cell with corners on two adjacent sides is a step of a staircase, whose corners shield each other.
constexpr double share_on_stairs = 0.5;

/// A node at which just three quadrilaterals meet.
struct Corner {
  int cells = 0;
  int after = -1;  ///< its neighbours on the boundary
  int before = -1;
  Real moduli[2];  ///< of the cells on those two edges

  /// A far softer wall hardly weakens what it stands on. This is 1 where they are alike, and level there.
  [[nodiscard]] Real weight() const { return 4 * moduli[0] * moduli[1] / square(moduli[0] + moduli[1]); }
};

void add_corner_cells(const ModelOf<Real>& model, const MeshedBody& body, Range triangles,
                      std::vector<CornerCellOf<Real>>& found) {
  std::vector<Corner> corners(body.mesh.node_count());
  for (int t = 0; t < triangles.count; t += 2) {
    for (const int node : body.cell_corners(t)) corners[node].cells += body.is_in_quadrilateral(t) ? 1 : 4;
  }
  for (const auto& [from, to] : body.boundary.edges) {
    if (corners[from].cells == 3) corners[from].after = to;
    if (corners[to].cells == 3) corners[to].before = from;
  }
  // Calls visit(axis, corner, which of its edges) for each end of an open side that is a corner.
  const auto for_corners_of = [&](int t, const auto& visit) {
    const std::array<int, 4> nodes = body.cell_corners(t);
    for (int k = 0; k < 4; ++k) {
      const int next = nodes[(k + 1) % 4];
      if (corners[nodes[k]].after == next) visit(k % 2, corners[nodes[k]], 0);
      if (corners[next].before == nodes[k]) visit(k % 2, corners[next], 1);
    }
  };
  const ElementsOf<Real>& elements = model.elements;
  const int* element = &model.element_of_triangle[triangles.first];
  for (int t = 0; t < triangles.count; t += 2)
    for_corners_of(t, [&](int, Corner& corner, int edge) { corner.moduli[edge] = elements.mu[element[t]]; });

  for (int t = 0; t < triangles.count; t += 2) {
    Real counts[2];  // on its open sides along ξ, and along η
    for_corners_of(t, [&](int axis, const Corner& corner, int) { counts[axis] += corner.weight(); });
    if (counts[0] == 0 && counts[1] == 0) continue;
    if (counts[0] > 0 && counts[1] > 0) {
      for (Real& count : counts) count *= share_on_stairs;
    }
    const Real shear = (counts[0] + counts[1]) * elements.mu[element[t]] / elements.bending_modulus[element[t]];
    const auto share = [](Real compliance) { return compliance / (1 + compliance); };
    const auto bending = [&](int axis) {
      return share((compliance_along * counts[axis] + compliance_across * counts[1 - axis]) / 12);
    };
    const RealVec2 edge = body.nodes[body.cell_corners(t)[1]] - body.nodes[body.cell_corners(t)[0]];
    found.push_back({element[t],
                     edge / norm(edge),
                     {share(shear * shear_compliance.x), share(shear * shear_compliance.y)},
                     {bending(0), bending(1)}});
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
