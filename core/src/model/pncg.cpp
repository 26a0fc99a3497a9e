// Set-up for "pncg": the iteration budget of a step, and the unconstrained parts, which have rigid-body modes.

#include <utility>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

constexpr int least_budget = 40;
constexpr int least_budget_with_contact = 120;
constexpr int iteration_cap = 2000;

/// The largest Courant number: how many element edges a pressure wave crosses in one time step.
double courant_number(const ModelBuilder& builder) {
  const ModelOf<Real>& model = builder.model;
  if (model.integrator == Integrator::statics) return iteration_cap / 2.0 - 1;
  double most = 0;
  for (int b = 0; b < model.bodies.size(); ++b) {
    const MeshedBody& body = builder.bodies[b];
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      if (!body.is_soft(t)) continue;
      const int e = model.element_of_triangle[model.bodies[b].triangles.first + t];
      const Real density = builder.materials[body.materials[t]].density;
      const double speed = plain(sqrt((model.elements.lambda[e] + 2 * model.elements.mu[e]) / density));
      const Triangle& corners = body.mesh.triangles[t];
      for (int k = 0; k < 3; ++k) {
        const Vec2 side = body.mesh.nodes[corners[k]] - body.mesh.nodes[corners[(k + 1) % 3]];
        most = max(most, speed * builder.layout.dt / norm(side));
      }
    }
  }
  return most;
}

void set_budget(ModelBuilder& builder) {
  SolverSettings& settings = builder.model.solver;
  const double courant = courant_number(builder);
  settings.horizon = clamp(courant, 1.0, iteration_cap / 2.0);
  const Value solver = builder.scene["solver"];
  if (solver["max_iterations"]) {
    settings.budget = settings.max_iterations;
    return;
  }
  const bool has_contact = !builder.model.colliders.empty() || builder.model.contact.bodies != BodyContact::off;
  const double wanted = max<double>(floor(2 * courant) + 1, has_contact ? least_budget_with_contact : least_budget);
  settings.budget = static_cast<int>(min<double>(wanted, iteration_cap));
  settings.max_iterations = iteration_cap;
  if (wanted <= iteration_cap) return;
  builder.warn(solver["method"],
               "at this dt, \"pncg\" may need " + count_text(wanted) + " iterations in a step, and stops at " +
                   count_text(iteration_cap) +
                   R"(. If steps end unconverged, shorten "dt", set "max_iterations", or use "auto".)");
}

/// Finds the connected components, by material or by joints, that are deformable and have no held point.
Islands find_islands(const ModelOf<Real>& model, const std::vector<Edge>& joins) {
  const std::vector<int> roots = connected_components(model.point_count(), [&](const auto& join) {
    for (int e = 0; e < model.elements.count(); ++e) {
      for (const int k : {1, 2, 3}) join(model.elements.nodes[0][e], model.elements.nodes[k][e]);
    }
    for (const auto& [a, b] : joins) join(a, b);
    for (const CarriedOf<Real>& carried : model.carried)
      join(carried.node, model.pieces[model.points.piece[carried.node]].anchors[0]);
  });
  std::vector<bool> is_held(roots.size());
  std::vector<bool> bends(roots.size());
  for (int point = 0; point < model.point_count(); ++point) {
    const int piece = model.points.piece[point];
    if (model.points.role[point] == Role::held || point >= model.node_count) is_held[roots[point]] = true;
    if (piece < 0 || piece != model.points.piece[roots[point]]) bends[roots[point]] = true;
  }
  int count = 0;
  Array<int> of_point(model.point_count(), -1);
  for (int point = 0; point < model.point_count(); ++point) {
    const int root = roots[point];
    if (bends[root] && !is_held[root]) of_point[point] = root == point ? count++ : of_point[root];
  }
  if (count == 0) return {};
  Lists<int> nodes = make_lists<int>(count, [&](const auto& add) {
    for (int point = 0; point < model.point_count(); ++point) {
      if (of_point[point] >= 0) add(of_point[point], point);
    }
  });
  return {count, std::move(nodes), std::move(of_point)};
}

}  // namespace

void prepare_pncg(ModelBuilder& builder) {
  const bool has_rigid_modes = builder.scene["solver"]["rigid_modes"].flag();
  if (!builder.model.solver.is_matrix_free()) return;
  set_budget(builder);
  if (has_rigid_modes && !builder.model.is_axisymmetric)
    builder.model.islands = find_islands(builder.model, builder.directory.joins);
}

}  // namespace pliant::core
