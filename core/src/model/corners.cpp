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

/// Per node, whether just three quadrilaterals meet there, all of one material.
std::vector<bool> find_corners(const MeshedBody& body) {
  std::vector<int> cells(body.mesh.node_count());
  std::vector<int> materials(cells.size());
  for (int t = 0; t < body.mesh.triangle_count(); t += 2) {
    for (const int node : body.cell_corners(t)) {
      const bool is_alike = body.is_in_quadrilateral(t) && (cells[node] == 0 || materials[node] == body.materials[t]);
      cells[node] += is_alike ? 1 : 4;
      materials[node] = body.materials[t];
    }
  }
  std::vector<bool> is_corner(cells.size());
  for (int node = 0; node < count_of(cells); ++node) is_corner[node] = cells[node] == 3;
  return is_corner;
}

void add_corner_cells(const ModelOf<Real>& model, const MeshedBody& body, Range triangles,
                      std::vector<CornerCellOf<Real>>& found) {
  const std::vector<bool> is_corner = find_corners(body);
  std::vector<int> after(is_corner.size(), -1);  // a corner's neighbours on the boundary
  std::vector<int> before = after;
  for (const auto& [from, to] : body.boundary.edges) {
    if (is_corner[from]) after[from] = to;
    if (is_corner[to]) before[to] = from;
  }
  for (int t = 0; t < triangles.count; t += 2) {
    const std::array<int, 4> nodes = body.cell_corners(t);
    Vec2 corners;  // on its open sides along ξ, and along η
    for (int k = 0; k < 4; ++k) {
      const int next = nodes[(k + 1) % 4];
      (k % 2 == 0 ? corners.x : corners.y) += (after[nodes[k]] == next ? 1 : 0) + (before[next] == nodes[k] ? 1 : 0);
    }
    if (corners == Vec2{}) continue;
    if (corners.x > 0 && corners.y > 0) corners = share_on_stairs * corners;

    const int e = model.element_of_triangle[triangles.first + t];
    const Real shear = (corners.x + corners.y) * model.elements.mu[e] / model.elements.bending_modulus[e];
    const Vec2 bending = Mat2{compliance_along, compliance_across, compliance_across, compliance_along} * corners;
    const auto share = [](auto compliance) { return compliance / (1 + compliance); };
    const RealVec2 edge = body.nodes[nodes[1]] - body.nodes[nodes[0]];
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
