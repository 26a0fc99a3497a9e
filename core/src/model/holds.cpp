// Holds, and the points of each Dirichlet condition.

#include <utility>

#include "model/builder.hpp"

namespace pliant::core {

ActuatorType hold_type() {
  return {"hold",
          "Clamps nodes, or moves them.",
          {
              nodes_key(),
              Key::signal("translation", "Move by", "mm").pair().by_default(0),
              Key::signal("angle", "Turn by", "°").by_default(0),
              Key::place("about", "Turn about").in_role("point").otherwise("the centre of mass").rare(),
          }};
}

void read_hold(ActuatorReader& reader) {
  ModelBuilder& builder = reader.builder;
  const MeshedBody& body = reader.body;
  const Value& entry = reader.entry;
  std::vector<int>& nodes = reader.nodes("nodes");
  if (body.kind == BodyKind::kinematic) nodes = indices_where(body.mesh.node_count(), [](int) { return true; });
  if (nodes.size() == 1 && entry["nodes"]["side"]) {
    builder.warn(entry["nodes"]["side"],
                 "selects one node, at " + describe_point(body.mesh.nodes[nodes[0]]) + ", so " + in_quotes(body.name) +
                     R"( can turn about it. A side is taken after the "pose". To clamp a face that is not square to )"
                     R"(the axes, select a "box" round it; for a pivot, select "near".)");
  }
  builder.directory.actuators.back().drive = count_of(builder.drives);
  for (const int node : nodes) {
    int& drive = builder.model.points.drive[body.first_node + node];
    if (drive >= 0) {
      entry.fail_at(body.mesh.nodes[node],
                    "node " + std::to_string(node) + " of " + in_quotes(body.name) + ", at " +
                        describe_point(body.mesh.nodes[node]) + ", is held by " +
                        in_quotes(builder.layout.actuators[builder.directory.actuator_of_drive(drive)].name) +
                        " already. A node can follow only one hold, so select other nodes or join the two.");
    }
    drive = count_of(builder.drives);
  }
  DirichletConditionOf<Real> drive;
  drive.translation = reader.vector("translation");
  drive.angle = reader.scalar("angle");
  drive.about = entry["about"] ? entry["about"].real_point() : body.centre_of_mass;
  builder.drives.push_back(drive);
}

void build_drives(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<int> driven;
  for (int c = 0; c < model.colliders.size(); ++c) {
    builder.drives[builder.directory.collider_drives[c]].points = append(driven, {model.colliders[c].point});
  }
  for (int i = 0; i < count_of(builder.layout.actuators); ++i) {
    const Layout::Actuator& hold = builder.layout.actuators[i];
    const int drive = builder.directory.actuators[i].drive;
    if (drive >= 0) builder.drives[drive].points = append(driven, builder.bodies[hold.body].to_points(hold.nodes));
  }
  model.drives = builder.drives;
  model.driven = std::move(driven);

  for (int node = 0; node < model.node_count; ++node) {
    if (model.points.drive[node] < 0) continue;
    model.points.velocity[node] = {};
    if (model.points.role[node] == Role::free) model.points.role[node] = Role::held;
  }
}

}  // namespace pliant::core
