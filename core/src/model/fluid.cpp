// The water round the bodies: its keys, and the tables of the outlines that it wets.

#include <algorithm>
#include <optional>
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
          .about("First the drag coefficient of a plate that moves broadside, and then that of skin friction."),
      Key::number("added_mass", "Added mass")
          .at_least(0)
          .by_default(1)
          .about("With 1, a body carries the water that a plate of its width and depth would."),
      Key::number("level", "Level", "mm").otherwise("all submerged").about("The height of its surface."),
  };
  return Key::object("fluid", "Fluid", "Fluid", keys)
      .optional()
      .rare()
      .example("{}")
      .about("Still water round the bodies.");
}

namespace {

/// The axis of a round scene, a plane of symmetry, or a wall. Water moves as it would round a body and its image in it.
struct Mirror {
  RealVec2 origin;
  RealVec2 normal;  ///< unit

  [[nodiscard]] bool holds(const MeshedBody& body, int node) const {
    return abs(dot(plain(normal), body.mesh.nodes[node] - plain(origin))) <= rounding_allowance(body);
  }
};

/// A loop of an outline, by its body's own nodes.
struct Hull {
  const MeshedBody* body;
  std::vector<Edge> edges;
  std::vector<Edge> wetted;     ///< those that are not on a mirror
  std::vector<Mirror> mirrors;  ///< that it reaches
};

/// The straight faces that lie on rollers which stand still.
std::vector<Mirror> mirrors_of(const ModelBuilder& builder, int index) {
  const MeshedBody& body = builder.bodies[index];
  if (body.is_axisymmetric) return {{{}, {1, 0}}};
  std::vector<Mirror> mirrors;
  for (int a = 0; a < count_of(builder.layout.actuators); ++a) {
    const Layout::Actuator& hold = builder.layout.actuators[a];
    if (hold.body != index || hold.type != "hold" || !hold.direction || hold.nodes.size() < 2) continue;
    const Value entry = builder.scene["actuators"][a];
    if (entry["translation"] || entry["angle"] || entry["active"]) continue;
    const Mirror mirror{body.nodes[hold.nodes[0]], {(*hold.direction)[0], (*hold.direction)[1]}};
    const auto is_square = [&](const Mirror& other) { return abs(dot(other.normal, mirror.normal)) < 1e-6; };
    if (std::all_of(hold.nodes.begin(), hold.nodes.end(), [&](int node) { return mirror.holds(body, node); }) &&
        std::all_of(mirrors.begin(), mirrors.end(), is_square))
      mirrors.push_back(mirror);
  }
  return mirrors;
}

Hull hull_of(const MeshedBody& body, int loop, const std::vector<Mirror>& mirrors) {
  const Range edges = body.walls().loops[loop].edges;
  Hull hull{&body};
  for (int e = edges.first; e < edges.end(); ++e)
    hull.edges.push_back({body.walls().edges[e][0], body.walls().edges[e][1]});
  hull.wetted = hull.edges;
  for (const Mirror& mirror : mirrors) {
    const auto touches = [&](const Edge& edge) { return mirror.holds(body, edge.a); };
    if (std::any_of(hull.edges.begin(), hull.edges.end(), touches)) hull.mirrors.push_back(mirror);
    std::erase_if(hull.wetted, [&](const Edge& edge) { return touches(edge) && mirror.holds(body, edge.b); });
  }
  return hull;
}

/// The water that some hulls carry together, as a layer on their edges. If all had the depth δ, a motion along the unit
/// vector n would stir the mass ρ δ Σ ℓ (nₑ · n)², over the edges e. Each edge takes the δ that makes this the water in
/// a circle as wide as the hulls, for a motion along its own normal. That is exact for a disc and for a plate, however
/// they are drawn, and the walls of slits add nothing.
class Entrainment {
 public:
  Entrainment(const ModelBuilder& builder, const std::vector<Hull>& hulls) {
    std::vector<Mirror> mirrors;
    for (const Hull& hull : hulls) {
      if (hull.mirrors.size() > mirrors.size()) mirrors = hull.mirrors;
      for (const auto& [a, b] : hull.wetted) {
        const RealVec2 span = hull.body->nodes[b] - hull.body->nodes[a];
        spread_ += outer(span, span / norm(span));
      }
      for (const Edge& edge : hull.edges) corners_.push_back(hull.body->nodes[edge.a]);
    }
    for (const auto& [origin, normal] : mirrors) {
      const Matrix2<Real> flip = scaling(Real(1)) - Real(2) * outer(normal, normal);
      for (const RealVec2& corner : std::vector(corners_)) corners_.push_back(origin + flip * (corner - origin));
      spread_ += flip * spread_ * flip;
    }
    std::vector<Vec2> places;
    for (const RealVec2& corner : corners_) places.push_back(plain(corner));
    caliper_.emplace(places);
    // Water gets round a round part on all sides. A half is exact for a sphere.
    if (builder.model.is_axisymmetric && !mirrors.empty()) share_ = 0.5;
    if (builder.scene["depth"]) depth_ = builder.model.depth;
  }

  /// δ, for an edge with this span.
  [[nodiscard]] Real layer(const RealVec2& span) const {
    const RealVec2 along = span / norm(span);
    const Real width =
        dot(along, corners_[caliper_->furthest(plain(span))] - corners_[caliper_->furthest(-plain(span))]);
    const Real endless = share_ * pi / 4 * square(width) / dot(along, spread_ * along);
    if (depth_ == 0) return endless;
    // It gets round the ends of a part that has a depth too. This is Pabst's rule for a rectangular plate (1930).
    const Real diagonal = square(width) + square(depth_);
    return endless * depth_ / sqrt(diagonal) * (1 - 0.425 * width * depth_ / diagonal);
  }

 private:
  std::vector<RealVec2> corners_;
  Matrix2<Real> spread_;  ///< Σ ℓ t tᵀ, of the tangents
  std::optional<Caliper> caliper_;
  double share_ = 1;
  Real depth_;
};

/// Each loop carries its water alone, but for those of bodies that joints make into one swimmer.
std::vector<std::vector<Hull>> group_hulls(const ModelBuilder& builder) {
  const Array<int>& body_of = builder.model.points.body;
  std::vector<bool> is_jointed(builder.bodies.size());
  const std::vector<int> roots = connected_components(count_of(builder.bodies), [&](const auto& join) {
    for (const auto& [a, b] : builder.directory.joins) {
      join(body_of[a], body_of[b]);
      is_jointed[body_of[a]] = is_jointed[body_of[b]] = true;
    }
  });
  std::vector<std::vector<Hull>> groups(roots.size());
  for (int b = 0; b < count_of(roots); ++b) {
    const std::vector<Mirror> mirrors = mirrors_of(builder, b);
    for (const int loop : builder.bodies[b].walls().outline)
      (is_jointed[b] ? groups[roots[b]] : groups.emplace_back()).push_back(hull_of(builder.bodies[b], loop, mirrors));
  }
  std::erase_if(groups, [](const std::vector<Hull>& group) { return group.empty(); });
  return groups;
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

void add_hull_edges(const MeshedBody& body, const std::vector<Edge>& edges, std::vector<HullEdge>& table) {
  const auto add = [&](int a, int b, double weight) {
    table.push_back({{body.first_node + a, body.first_node + b}, weight});
  };
  // A quadratic side is a parabola, which by Archimedes bulges by 4/3 of the triangle on its three nodes.
  for (int e = 0; e < count_of(edges); ++e) {
    add(edges[e].a, edges[e].b, body.is_quadratic() ? 4.0 / 3 : 1);
    if (body.is_quadratic() && e % 2 == 1) add(edges[e - 1].a, edges[e].b, -1.0 / 3);
  }
}

/// `density` is that of the water, times the coefficient of added mass.
void add_hull_points(const ModelOf<Real>& model, const Hull& hull, const Entrainment& water, Real density,
                     std::vector<HullPointOf<Real>>& table) {
  const MeshedBody& body = *hull.body;
  const Real fade = thickness_within(body, hull.edges) / 50;
  for (const auto& [a, b] : hull.wetted) {
    const RealVec2 span = body.nodes[b] - body.nodes[a];
    const Real layer = water.layer(span);
    for (const double along : {gauss_point(0), gauss_point(1)}) {
      const Real area = 0.5 * norm(span) * max(model.girth(body.nodes[a].x + along * span.x), Real(0));
      table.push_back({{body.first_node + a, body.first_node + b}, along, density * layer * area, fade});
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

  if (fluid.has_level && builder.signals.is_always_zero(model.gravity) &&
      builder.signals.is_always_zero(model.gravity + 1))
    builder.warn(entry["level"], R"(gives no buoyancy, as the scene has no "gravity".)");

  // Where there is no surface, a body starts neither squeezed nor swollen, wherever it is drawn.
  std::vector<RealVec2> datums;
  for (const MeshedBody& body : builder.bodies)
    datums.push_back(fluid.has_level ? RealVec2{0, fluid.level} : body.centre_of_mass);
  fluid.datums = std::move(datums);
  if (model.is_plane_stress) fluid.sheets = cells_where(model.elements, [](int) { return true; });

  std::vector<HullEdge> hull_edges;
  std::vector<HullPointOf<Real>> hull_points;
  for (const std::vector<Hull>& group : group_hulls(builder)) {
    const Entrainment water(builder, group);
    for (const Hull& hull : group) {
      // The pressure on a plane of symmetry goes to its rollers.
      add_hull_edges(*hull.body, model.is_axisymmetric ? hull.wetted : hull.edges, hull_edges);
      add_hull_points(model, hull, water, added_mass * fluid.density, hull_points);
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
