// The water round the bodies: its keys, and the tables of the outlines that it wets.

#include <utility>

#include "mesh/caliper.hpp"
#include "model/builder.hpp"
#include "model/selection.hpp"
#include "terms/fluid/added_mass.hpp"

namespace pliant::core {

Key fluid_key() {
  const std::vector<Key> keys = {
      Key::number("density", "Density", "kg/m³").above(0).by_default(1000),
      Key::number("drag", "Drag")
          .pair()
          .at_least(0)
          .otherwise("2, 0.01")
          .example("[2, 0.01]")
          .about("The drag coefficient of a plate that moves broadside, and that of skin friction."),
      Key::number("added_mass", "Added mass")
          .at_least(0)
          .by_default(1)
          .about("With 1, a body carries the water in a circle as wide as it is across its motion."),
      Key::number("level", "Level", "mm").otherwise("all submerged").about("The height of its surface."),
  };
  return Key::object("fluid", "Fluid", "Fluid", keys).optional().rare().about("Still water round the bodies.");
}

namespace {

/// A loop of an outline, by its body's own nodes. The axis of a round scene is no part of it.
struct Hull {
  std::vector<Edge> edges;
  bool reaches_axis = false;
};

Hull hull_of(const ModelOf<Real>& model, const MeshedBody& body, int loop) {
  const Boundary& walls = body.walls();
  const auto is_on_axis = [&](int node) {
    return model.is_axisymmetric && body.mesh.nodes[node].x <= rounding_allowance(body);
  };
  Hull hull;
  for (int e = walls.loops[loop].edges.first; e < walls.loops[loop].edges.end(); ++e) {
    const auto [a, b] = walls.edges[e];
    hull.reaches_axis = hull.reaches_axis || is_on_axis(a);
    if (!is_on_axis(a) || !is_on_axis(b)) hull.edges.push_back({a, b});
  }
  return hull;
}

/// The depth of the water that each edge of a loop carries. If all had the depth δ, a motion along the unit vector n
/// would stir the mass ρ δ Σ ℓ (nₑ · n)², over the edges e. Each edge takes the δ that makes this the water in a circle
/// as wide as the loop, for a motion along its own normal. That is exact for a disc and for a plate, however they are
/// drawn, and the walls of slits add nothing.
///
/// What reaches the axis of a round scene counts with its mirror image, and has half of that depth, since water
/// gets round it on all sides. That is exact for a sphere.
std::vector<Real> layer_depths(const MeshedBody& body, const Hull& hull) {
  std::vector<RealVec2> corners;
  Matrix2<Real> spread;  // Σ ℓ t tᵀ, of the tangents
  for (const auto& [a, b] : hull.edges) {
    const RealVec2 span = body.nodes[b] - body.nodes[a];
    spread += outer(span, span / norm(span));
    corners.push_back(body.nodes[a]);
    if (hull.reaches_axis) corners.push_back({-body.nodes[a].x, body.nodes[a].y});
  }
  if (hull.reaches_axis) {
    for (const auto& [a, b] : hull.edges) corners.push_back(body.nodes[b]);
    spread = {2 * spread.xx, 0, 0, 2 * spread.yy};
  }

  std::vector<Vec2> places;
  for (const RealVec2& corner : corners) places.push_back(plain(corner));
  const Caliper caliper(places);
  std::vector<Real> depths;
  for (const auto& [a, b] : hull.edges) {
    const RealVec2 span = body.nodes[b] - body.nodes[a];
    const RealVec2 across = corners[caliper.furthest(plain(span))] - corners[caliper.furthest(-plain(span))];
    depths.push_back((hull.reaches_axis ? pi / 8 : pi / 4) * square(dot(across, span)) / dot(span, spread * span));
  }
  return depths;
}

/// Twice its area over its perimeter.
Real thickness_within(const MeshedBody& body, const std::vector<Edge>& edges) {
  const RealVec2 origin = body.nodes[edges[0].a];
  Real twice_area;
  Real perimeter;
  for (const auto& [a, b] : edges) {
    twice_area += cross(body.nodes[a] - origin, body.nodes[b] - origin);
    perimeter += norm(body.nodes[b] - body.nodes[a]);
  }
  return abs(twice_area) / perimeter;
}

void add_hull_edges(const MeshedBody& body, const std::vector<Edge>& edges, const RealVec2& datum,
                    std::vector<HullEdgeOf<Real>>& table) {
  const auto add = [&](int a, int b, double weight) {
    table.push_back({{body.first_node + a, body.first_node + b}, weight, datum});
  };
  // A quadratic side is a parabola, which by Archimedes bulges by 4/3 of the triangle on its three nodes.
  for (int e = 0; e < count_of(edges); ++e) {
    add(edges[e].a, edges[e].b, body.is_quadratic() ? 4.0 / 3 : 1);
    if (body.is_quadratic() && e % 2 == 1) add(edges[e - 1].a, edges[e].b, -1.0 / 3);
  }
}

/// `density` is that of the water, times the coefficient of added mass.
void add_hull_points(const ModelOf<Real>& model, const MeshedBody& body, const Hull& hull, Real density,
                     std::vector<HullPointOf<Real>>& table) {
  const std::vector<Edge>& edges = hull.edges;
  const std::vector<Real> depths = layer_depths(body, hull);
  const Real fade = thickness_within(body, edges) / 50;
  for (int e = 0; e < count_of(edges); ++e) {
    const auto [a, b] = edges[e];
    const RealVec2 span = body.nodes[b] - body.nodes[a];
    for (const double along : {gauss_point(0), gauss_point(1)}) {
      const Real area = 0.5 * norm(span) * max(model.girth(body.nodes[a].x + along * span.x), Real(0));
      table.push_back({{body.first_node + a, body.first_node + b}, along, density * depths[e] * area, fade});
    }
  }
}

}  // namespace

void read_fluid(ModelBuilder& builder) {
  const Value entry = builder.scene["fluid"];
  if (!entry) return;
  ModelOf<Real>& model = builder.model;
  FluidOf<Real>& fluid = model.fluid;
  fluid.density = entry["density"].real();
  const RealVec2 drag = entry["drag"] ? entry["drag"].real_point("[normal, tangential]") : RealVec2{2, 0.01};
  fluid.normal_drag = drag.x;
  fluid.tangential_drag = drag.y;
  fluid.has_level = static_cast<bool>(entry["level"]);
  fluid.level = entry["level"].real_or(0);
  const Real added_mass = entry["added_mass"].real();

  std::vector<HullEdgeOf<Real>> hull_edges;
  std::vector<HullPointOf<Real>> hull_points;
  for (const MeshedBody& body : builder.bodies) {
    // Where there is no surface, a body starts neither squeezed nor swollen, wherever it is drawn.
    const RealVec2 datum = fluid.has_level ? RealVec2{0, fluid.level} : body.centre_of_mass;
    for (const int loop : body.walls().outline) {
      const Hull hull = hull_of(model, body, loop);
      add_hull_edges(body, hull.edges, datum, hull_edges);
      add_hull_points(model, body, hull, added_mass * fluid.density, hull_points);
    }
  }
  if (!hull_points.empty() && (added_mass > 0 || !is_constant(added_mass))) {
    fluid.variables = model.internal_variables;
    model.internal_variables += AddedMass::variable_count * count_of(hull_points);
  }
  fluid.edges = std::move(hull_edges);
  fluid.points = std::move(hull_points);
}

}  // namespace pliant::core
