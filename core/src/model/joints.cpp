// Reads joints.

#include <algorithm>
#include <utility>

#include "mesh/describe.hpp"
#include "model/actuator_reader.hpp"
#include "model/names.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

/// The nodes that a joint holds a body by. A few triangles share the load where one point would tear out of soft
/// material.
std::vector<int> nodes_around(const MeshedBody& body, int centre) {
  std::vector<int> chosen;
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const Triangle& corners = body.mesh.triangles[t];
    if (std::find(corners.begin(), corners.end(), centre) == corners.end()) continue;
    if (!body.is_soft(t)) return {corners.begin(), corners.end()};
    chosen.insert(chosen.end(), corners.begin(), corners.end());
  }
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

/// Weights that give the place `at`, and slopes that give the gradient, of the affine map that best fits the nodes.
void add_side(const MeshedBody& body, int side, int centre, const RealVec2& at, std::vector<JointNode<Real>>& parts) {
  const std::vector<int> nodes = nodes_around(body, centre);
  const double count = count_of(nodes);
  RealVec2 mean;
  for (const int node : nodes) mean += body.nodes[node] / count;
  Matrix2<Real> spread;
  for (const int node : nodes) spread += outer(body.nodes[node] - mean, body.nodes[node] - mean);
  const Matrix2<Real> to_slope = inverse(spread);
  for (const int node : nodes) {
    const RealVec2 slope = to_slope * (body.nodes[node] - mean);
    parts.push_back({body.first_node + node, side, (side == 0 ? 1 : -1) * (1 / count + dot(slope, at - mean)), slope});
  }
}

/// How far from `at` the boundary of one body is still in another, or within reach of it.
double overlap_extent(const MeshedBody& body, const MeshedBody& other, const Vec2& at, double reach) {
  const Bounds bounds = bounds_of(other.mesh.nodes);
  double extent = 0;
  for (const Segment& edge : body.boundary.edges) {
    const Vec2 node = body.mesh.nodes[edge[0]];
    if (!bounds.meets({node - Vec2{reach, reach}, node + Vec2{reach, reach}})) continue;
    if (distance_to_mesh(other.mesh, other.boundary, node) <= reach) extent = max(extent, norm(node - at));
  }
  return extent;
}

double read_radius(ModelBuilder& builder, const Value& entry, const MeshedBody& a, const MeshedBody& b,
                   const Vec2& at) {
  count_search(builder, 2.0 * count_of(a.boundary.edges) * count_of(b.boundary.edges), entry);
  const double extent =
      max(overlap_extent(a, b, at, builder.layout.dhat), overlap_extent(b, a, at, builder.layout.dhat));
  // The corners of two bars that overlap reach √2 times as far into each other as they turn.
  const double radius =
      entry["radius"].number_or(1.5 * extent + max(a.edge_lengths.longest, b.edge_lengths.longest), Domain::positive);
  if (radius < extent && builder.model.contact.bodies != BodyContact::off) {
    entry["radius"].fail_at(
        at, in_quotes(a.name) + " and " + in_quotes(b.name) + " meet as far as " + describe_length(extent) +
                " from the joint, and contact must be off wherever they start together. Enlarge it, or leave it out.");
  }
  return radius;
}

}  // namespace

template <>
Joint<Real> Joint<Real>::read(ActuatorReader& reader) {
  ModelBuilder& builder = reader.builder;
  const Value& entry = reader.entry;
  const MeshedBody& body = reader.body;
  Layout::Actuator& described = reader.described;
  entry["to"].allow({"body"});
  described.to_body = read_reference(entry["to"]["body"], names_of(builder.bodies), "body");
  if (described.to_body == described.body) entry["to"]["body"].fail("is the joint's own body. Name another one.");
  const MeshedBody& other = builder.bodies[described.to_body];
  const RealVec2 at = reader.anchor(entry["at"].real_point());
  const Vec2 place = core::plain(at);
  count_search(builder, 3.0 * (body.mesh.triangle_count() + other.mesh.triangle_count()), entry["at"]);
  described.nodes = {snap_to_node(body, place, entry["at"])};
  described.to_node = snap_to_node(other, place, entry["at"]);

  std::vector<JointNode<Real>> sides;
  add_side(body, 0, described.nodes[0], at, sides);
  add_side(other, 1, described.to_node, at, sides);
  Joint link{.parts = std::move(sides), .stiffness = builder.rigid_modulus, .depth = reader.depth()};

  const bool is_weld = entry["kind"] && entry["kind"].choice({"hinge", "weld"}) == 1;
  for (const std::string_view key : {"angle", "torque", "stiffness"}) {
    if (is_weld && entry[key]) entry[key].fail(R"(is for a motor, and a weld cannot turn. Make it a "hinge".)");
  }
  if (entry["stiffness"] && !entry["angle"]) entry["stiffness"].fail(R"(is that of a servo. Add the "angle" to hold.)");
  if (is_weld || entry["angle"]) {
    if (entry["torque"]) entry["torque"].fail(R"(a motor has either a "torque" or an "angle". Keep one of the two.)");
    const Real firm = builder.rigid_modulus * square(builder.model.contact.dx) * reader.depth();
    link.turning_stiffness = entry["stiffness"].real_or(firm, Domain::positive) / reader.depth();
    link.angle = is_weld ? builder.signals.constant(0, entry["angle"]) : reader.scalar("angle");
  } else {
    link.angle = builder.signals.constant(0, entry["angle"]);
    link.torque = reader.scalar_or("torque", 0);
  }

  const double radius = read_radius(builder, entry, body, other, place);
  const auto let_through = [&](const MeshedBody& own, int other_body) {
    for (const Segment& edge : own.boundary.edges) {
      if (norm(own.mesh.nodes[edge[0]] - place) <= radius)
        builder.passes.emplace_back(own.first_node + edge[0], other_body);
    }
  };
  let_through(body, described.to_body);
  let_through(other, described.body);
  return link;
}

}  // namespace pliant::core
