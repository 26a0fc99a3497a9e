// What makes a scene axisymmetric. A step works per metre of depth, so the scene takes a typical circumference for its
// depth, and each element, mass and contact is weighed by its own as a share of that.

#include <algorithm>
#include <cmath>

#include "mesh/contour.hpp"
#include "model/builder.hpp"
#include "terms/elements/cell_term.hpp"

namespace pliant::core {
namespace {

bool keeps_radius(const ModelOf<Real>& model, const MeshedBody& body, int node) {
  return body.mesh.nodes[node].x <= rounding_allowance(body) || model.points.piece[body.first_node + node] >= 0;
}

/// Refuses what would open a hole on the axis or stretch a rigid ring, and a field that would point outwards all round.
void check_actuator(const ModelBuilder& builder, int index) {
  const Layout::Actuator& actuator = builder.layout.actuators[index];
  const MeshedBody& body = builder.bodies[actuator.body];
  const Value entry = builder.scene["actuators"][index];
  const auto is_used = [&](std::string_view key) {
    const auto found = std::find(actuator.commands.begin(), actuator.commands.end(), key);
    return !builder.signals.is_always_zero(
        builder.directory.actuators[index].commands[found - actuator.commands.begin()].channel);
  };
  if (actuator.type == "magnet" && is_used("field"))
    entry["field"].fail("must be along the axis in an axisymmetric scene. Make its x 0.");
  const auto is_fixed = [&](int node) { return keeps_radius(builder.model, body, node); };
  if (actuator.type != "hold" || std::none_of(actuator.nodes.begin(), actuator.nodes.end(), is_fixed)) return;
  for (const char* key : {"translation", "angle"}) {
    if (is_used(key))
      entry[key].fail("would change the radius of a node on the axis, or of a rigid ring. Move those only along y.");
  }
}

void check_collider(const ModelBuilder& builder, int index) {
  const std::vector<Layout::Point>& outline = builder.layout.colliders[index].outline;
  const double centre = plain(builder.model.points.rest[builder.model.colliders[index].point].x);
  if (!outline.empty() && centre < 0) {
    builder.scene["colliders"][index]["center"].fail(
        "is on the far side of the axis. In an axisymmetric scene x is the radius, so make it 0 or more.");
  }
}

}  // namespace

void close_with_axis(MeshedBody& body) {
  body.is_axisymmetric = true;
  const std::vector<Vec2>& nodes = body.mesh.nodes;
  const Vec2 innermost = *std::min_element(nodes.begin(), nodes.end(), further_left);
  if (innermost.x < -rounding_allowance(body)) {
    body.entry.fail_at(innermost, in_quotes(body.name) + " crosses the axis, and reaches " + describe_point(innermost) +
                                      R"(. In an axisymmetric scene x is the radius, so draw only the half with x of )"
                                      R"(0 or more, or move its "center" to the right by )" +
                                      describe_length(-innermost.x) + ".");
  }
  body.closed_by_axis = closed_by_axis(body.mesh, body.boundary, rounding_allowance(body));
}

// A power of two, so that it has no derivative. Nothing that is read depends on it.
void choose_girth(ModelBuilder& builder) {
  double area = 0;
  double moment = 0;
  for (const MeshedBody& body : builder.bodies) {
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      area += triangle_area(body.mesh, t);
      moment += triangle_area(body.mesh, t) * triangle_centre(body.mesh, t).x;
    }
  }
  builder.model.depth = builder.layout.depth = 2 * pi * std::ldexp(1.0, std::ilogb(moment / area));
}

void revolve_elements(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  if (!model.is_axisymmetric) return;
  ElementsOf<Real>& elements = model.elements;
  model.rings.cells = cells_where(elements, [](int) { return true; });
  model.rings.viscous_cells = cells_where(elements, [&](int e) {
    return !elements.viscosity.empty() && (elements.viscosity[e] > 0 || !is_constant(elements.viscosity[e]));
  });
  elements.radius = Array<Real>(elements.count());
  for (const Cell& cell : model.rings.cells) {
    for_points_of(cell, [&](int point, int e) {
      elements.radius[e] = radius_at(cell, point, model.points.rest);
      elements.area[e] *= model.girth(elements.radius[e]);
    });
  }
}

void fix_radii(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  if (!model.is_axisymmetric) return;
  for (int a = 0; a < count_of(builder.layout.actuators); ++a) check_actuator(builder, a);
  for (int c = 0; c < model.colliders.size(); ++c) check_collider(builder, c);
  model.rings.fixed_radii = indices_where(model.node_count, [&](int point) {
    const MeshedBody& body = builder.bodies[model.points.body[point]];
    return model.points.role[point] == Role::free && keeps_radius(model, body, point - body.first_node);
  });
  if (!model.rings.fixed_radii.empty())
    model.rings.stiffness = std::ldexp(1.0, std::ilogb(plain(builder.firm_modulus)));
}

}  // namespace pliant::core
