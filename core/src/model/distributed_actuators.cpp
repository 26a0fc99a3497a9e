// Reads the actuators that act over a part of a body.

#include <numeric>
#include <utility>

#include "mesh/describe.hpp"
#include "model/actuator_reader.hpp"
#include "model/selection.hpp"

namespace pliant::core {
namespace {

std::vector<int> all_below(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<int> choose_chambers(const MeshedBody& body, const Value& entry) {
  const int count = count_of(body.boundary.chambers);
  if (count == 0) {
    entry.fail(in_quotes(body.name) +
               " has no chamber. A chamber is a void (\".\" in rows) with material all around it, so close any gap to "
               "the outside; or "
               "set \"ambient\": true to press on the outline.");
  }
  const Value at = entry["at"];
  if (!at) return all_below(count);
  const int chamber = chamber_at(body.mesh, body.boundary, at.point());
  if (chamber < 0) {
    at.fail_at(at.point(), "the point " + describe_point(at.point()) + " is in no chamber of " + in_quotes(body.name) +
                               ". Its first chamber is around " +
                               describe_point(chamber_centre(body.mesh, body.boundary, 0)) + ".");
  }
  return {chamber};
}

void add_chamber(ActuatorReader& reader, const std::vector<int>& loops, int pressure, const std::string& name) {
  const MeshedBody& body = reader.body;
  Chamber chamber{{count_of(reader.tables.chamber_edges)}, pressure, reader.described.ambient};
  for (const int index : loops) {
    const Boundary::Loop& loop = body.boundary.loops[index];
    if (loop.hinge >= 0 && !body.is_drawn()) {
      reader.entry.fail_at(body.mesh.nodes[loop.hinge],
                           "two boundary loops of " + in_quotes(body.name) + " share vertex " +
                               std::to_string(loop.hinge) + ", at " + describe_point(body.mesh.nodes[loop.hinge]) +
                               ", so it is unclear what the pressure acts on. Put material between them.");
    }
    std::vector<int>& nodes = reader.described.loops.emplace_back();
    for (int e = loop.edges.first; e < loop.edges.end(); ++e) {
      const auto [a, b] = body.boundary.edges[e];
      nodes.push_back(a);
      reader.tables.chamber_edges.push_back({body.first_node + a, body.first_node + b});
      chamber.perimeter += norm(body.mesh.nodes[b] - body.mesh.nodes[a]);
    }
    chamber.edges.count += loop.edges.count;
  }
  count_selected(reader.builder, chamber.edges.count, reader.entry);
  reader.tables.chambers.push_back(chamber);
  reader.builder.directory.chamber_names.push_back(name);
  ++reader.subject.count;
}

}  // namespace

void ActuatorReader::hold() {
  described.nodes = select_nodes(builder, body, entry["nodes"]);
  if (body.kind == BodyKind::kinematic) described.nodes = all_below(body.mesh.node_count());
  listed.drive = count_of(builder.drives);
  subject = {listed.drive, 1};
  for (const int node : described.nodes) {
    int& drive = builder.model.points.drive[body.first_node + node];
    if (drive >= 0) {
      entry.fail_at(body.mesh.nodes[node],
                    "node " + std::to_string(node) + " of " + in_quotes(body.name) + ", at " +
                        describe_point(body.mesh.nodes[node]) + ", is held by " +
                        in_quotes(builder.layout.actuators[builder.directory.actuator_of_drive(drive)].name) +
                        " already. A node can follow only one hold, so select other nodes or join the two.");
    }
    drive = listed.drive;
  }
  DirichletConditionOf<Real> drive;
  drive.translation = offer("translation", builder.signals.vector_or_zero(entry["translation"]), 2);
  drive.angle = scalar_or("angle", 0);
  drive.about = entry["about"].real_point_or(body.centre_of_mass);
  builder.drives.push_back(drive);
}

void ActuatorReader::pressure() {
  const bool is_syringe = entry["area"] && entry.one_key_of({"pressure", "area"}) == "area";
  const int channel = is_syringe ? -1 : scalar("pressure");
  subject.first = count_of(tables.chambers);
  described.ambient = entry["ambient"].flag_or(false);
  if (described.ambient) {
    if (is_syringe)
      entry["area"].fail(R"(is that of a chamber, but "ambient" acts on the outline. Give a "pressure".)");
    if (entry["at"]) entry["at"].fail(R"(picks a chamber, but "ambient" acts on the outline. Keep one of the two.)");
    return add_chamber(*this, body.boundary.outline, channel, "the outline under " + in_quotes(described.name));
  }
  for (const int chamber : choose_chambers(body, entry)) {
    const Vec2 centre = chamber_centre(body.mesh, body.boundary, chamber);
    add_chamber(*this, body.boundary.chambers[chamber], channel,
                "the chamber of " + in_quotes(described.name) + " around " + describe_point(centre));
  }
  if (!is_syringe) return;
  Real built;
  const Array<RealVec2>& rest = builder.model.points.rest;
  for (int e = tables.chambers[subject.first].edges.first; e < count_of(tables.chamber_edges); ++e) {
    const auto [a, b] = tables.chamber_edges[e];
    built -= cross(rest[a] - body.nodes[0], rest[b] - body.nodes[0]) / 2;
  }
  tables.syringes.push_back({subject, scalar("area", Domain::positive), builder.rigid_modulus / built});
}

void ActuatorReader::active() {
  described.elements = select_elements(builder, body, entry["elements"]);
  const int first_triangle = builder.model.bodies[described.body].triangles.first;
  std::vector<int> soft;
  for (const int t : described.elements) {
    if (body.is_soft(t)) soft.push_back(builder.model.element_of_triangle[first_triangle + t]);
  }
  if (soft.empty()) entry.fail("selects no soft element, and only soft material can be active. Select some.");

  ActiveRegionOf<Real> region{append(tables.active_elements, soft)};
  region.stretch = region.transverse = scalar("stretch", Domain::positive);
  if (entry["fiber"]) {
    const Real angle = entry["fiber"].angle_or_zero();
    region.fiber = {cos(angle), sin(angle)};
    region.transverse = scalar_or("transverse", 1, Domain::positive);
    described.direction = to_point(plain(region.fiber));
  } else if (entry["transverse"]) {
    entry["transverse"].fail(R"(is the stretch across a fibre. Add "fiber", the fibre's angle.)");
  }
  tables.active_regions.push_back(region);
}

void ActuatorReader::force() {
  described.nodes = select_nodes(builder, body, entry["nodes"]);
  std::vector<bool> selected(body.mesh.node_count(), false);
  for (const int node : described.nodes) selected[node] = true;
  std::vector<Real> lengths(body.mesh.node_count(), 0.0);
  Real total = 0;
  for (const auto& [a, b] : body.boundary.edges) {
    if (!selected[a] || !selected[b]) continue;
    const Real length = norm(body.nodes[b] - body.nodes[a]);
    // On the side of a six-node triangle, Simpson's rule.
    for (const int end : {a, b})
      lengths[end] += length / (!body.is_quadratic() ? 2 : end < body.corner_count() ? 3 : 1.5);
    total += length;
  }
  std::vector<ShareOf<Real>> shares;
  for (const int node : described.nodes) {
    const Real share = total > 0 ? lengths[node] / total : 1.0 / count_of(described.nodes);
    shares.push_back({body.first_node + node, share / builder.model.depth});
  }
  listed.load = count_of(tables.loads);
  tables.loads.push_back({append(tables.shares, shares), vector("force")});
}

void ActuatorReader::magnet() {
  described.elements = select_elements(builder, body, entry["elements"]);
  const RealVec2 magnetization = entry["magnetization"].real_point();
  described.direction = to_point(plain(magnetization));
  std::vector<Real> weights(body.mesh.node_count(), 0.0);
  for (const int t : described.elements) {
    const Triangle& corners = body.mesh.triangles[t];
    for (int k = 0; k < 3; ++k) {
      // area · ∇N is half of the opposite edge, turned inwards.
      const RealVec2 opposite = body.nodes[corners[(k + 2) % 3]] - body.nodes[corners[(k + 1) % 3]];
      weights[corners[k]] += cross(opposite, magnetization) / 2;
    }
  }
  // Inside the region the terms cancel, and only rounding is left.
  const double noise = 1e-12 * norm(plain(magnetization)) * body.edge_lengths.median;
  std::vector<ShareOf<Real>> shares;
  for (int node = 0; node < count_of(weights); ++node) {
    const Real weight = abs(weights[node]) > noise ? weights[node] : with_value(weights[node], 0);
    if (weight != 0 || !is_constant(weight)) shares.push_back({body.first_node + node, weight});
  }
  tables.loads.push_back({append(tables.shares, shares), vector("field")});
}

}  // namespace pliant::core
