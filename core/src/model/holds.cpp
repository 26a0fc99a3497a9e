// Holds, and the points of each Dirichlet condition.

#include <set>
#include <utility>

#include "model/builder.hpp"

namespace pliant::core {
namespace {

/// How many times stiffer than a pin each spring is. A body then gives 3,000 times as much for each of its elements.
constexpr double over_a_pin = 30;

/// The mean speed at which it brings its nodes back, as a share of the body's least speed of sound.
constexpr double homing_speed = 0.05;

void prescribe(ActuatorReader& reader, const std::vector<int>& nodes) {
  ModelBuilder& builder = reader.builder;
  const MeshedBody& body = reader.body;
  for (const int node : nodes) {
    int& drive = builder.model.points.drive[body.first_node + node];
    if (drive >= 0) {
      reader.entry.fail_at(body.mesh.nodes[node],
                           "node " + std::to_string(node) + " of " + in_quotes(body.name) + ", at " +
                               describe_point(body.mesh.nodes[node]) + ", is held by " +
                               in_quotes(builder.layout.actuators[builder.directory.actuator_of_drive(drive)].name) +
                               " already. A node can follow only one hold, so select other nodes or join the two.");
    }
    drive = count_of(builder.drives);
  }
}

/// A rigid body has the speed of the scene's softest material, which it may have to push.
Real slowness_of(const ModelBuilder& builder, const MeshedBody& body) {
  if (builder.model.integrator == Integrator::statics) return 0;
  Real squared = infinity;
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const Real modulus = body.is_soft(t) ? builder.modulus_of(body, t) : builder.model.scales.modulus;
    squared = min(squared, modulus / builder.materials[body.materials[t]].density);
  }
  return 1 / (homing_speed * sqrt(squared) * builder.model.dt);
}

PenaltyHoldOf<Real> read_penalty_hold(ActuatorReader& reader, int angle) {
  ModelBuilder& builder = reader.builder;
  const Value along = reader.entry["along"];
  const Value active = reader.entry["active"];
  if (reader.body.kind == BodyKind::kinematic) {
    (along ? along : active)
        .fail(in_quotes(reader.body.name) +
              R"( is kinematic, so it goes only where its hold takes it, and cannot slide or be let go. Make it )"
              R"("rigid", or remove this.)");
  }
  PenaltyHoldOf<Real> hold{.angle = angle,
                           .homing = reader.internal_variables(Homing::count),
                           .drive = count_of(builder.drives),
                           .stiffness = over_a_pin * reader.firm_modulus(),
                           .slowness = slowness_of(builder, reader.body)};
  hold.stalling_force = reader.contact.rigid_stress * sqrt(builder.layout.bodies[reader.described.body].area);
  builder.model.penalty_stiffness = max(builder.model.penalty_stiffness, plain(hold.stiffness));
  if (active) hold.active = reader.scalar("active");
  if (along) {
    const RealVec2 way = along.real_point();
    if (norm(way) < limits::smallest)
      along.fail("has no direction. It is the one in which the nodes are held: [0, 1] lets them slide along x.");
    hold.along = reader.direction(way / norm(way));
    reader.stroke(angle, 0);
  }
  return hold;
}

/// Gives each node of a penalty hold its guide, and returns those.
std::vector<int> add_guides(ModelBuilder& builder, int actuator, std::vector<Guided>& guided) {
  ModelOf<Real>& model = builder.model;
  const Layout::Actuator& described = builder.layout.actuators[actuator];
  const int number = builder.drives[builder.directory.actuators[actuator].drive].penalty;
  builder.penalty_holds[number].guided = {count_of(guided), count_of(described.nodes)};
  std::vector<int> guides;
  std::set<int> pieces;
  bool has_effect = false;
  for (const int node : builder.bodies[described.body].to_points(described.nodes)) {
    const int piece = model.points.piece[node];
    guides.push_back(model.point_count() + count_of(guided));
    guided.push_back({node, guides.back(), number, model.internal_variables, piece < 0 || pieces.insert(piece).second});
    model.internal_variables += 2;
    has_effect = has_effect || model.points.drive[node] < 0;
  }
  if (!has_effect) {
    builder.warn(builder.scene["actuators"][actuator],
                 R"(has no effect, as each of its nodes follows a hold without "along" or "active".)");
  }
  return guides;
}

}  // namespace

ActuatorType hold_type() {
  return {"hold",
          "Clamps nodes, or moves them.",
          {
              nodes_key(),
              Key::signal("translation", "Move by", "mm").pair().by_default(0),
              Key::signal("angle", "Turn by", "°").by_default(0),
              Key::place("about", "Turn about").in_role("point").otherwise("the centre of mass").rare(),
              Key::number("along", "Only along", Key::any_unit)
                  .pair()
                  .in_role("direction")
                  .otherwise("both ways")
                  .example("[0, 1]")
                  .about("The one direction in which it holds, as a roller or a plane of symmetry does."),
              Key::signal("active", "Active")
                  .at_least(0)
                  .otherwise("always")
                  .example(R"x("1 - ramp(t, 0.5, 0.5)")x")
                  .about("It holds at 1 and lets go at 0, changing over at 0.5."),
          }};
}

void read_hold(ActuatorReader& reader) {
  ModelBuilder& builder = reader.builder;
  const MeshedBody& body = reader.body;
  const Value& entry = reader.entry;
  std::vector<int>& nodes = reader.nodes("nodes");
  if (body.kind == BodyKind::kinematic) nodes = indices_where(body.mesh.node_count(), [](int) { return true; });
  if (nodes.size() == 1 && entry["nodes"]["side"] && !entry["along"]) {
    builder.warn(entry["nodes"]["side"],
                 "selects one node, at " + describe_point(body.mesh.nodes[nodes[0]]) + ", so " + in_quotes(body.name) +
                     R"( can turn about it. A side is taken after the "pose". To clamp a face that is not square to )"
                     R"(the axes, select a "box" round it; for a pivot, select "near".)");
  }
  builder.directory.actuators.back().drive = count_of(builder.drives);
  DirichletConditionOf<Real> drive;
  drive.translation = reader.vector("translation");
  drive.angle = reader.scalar("angle");
  drive.about = entry["about"] ? entry["about"].real_point() : body.centre_of_mass;
  if (entry["along"] || entry["active"]) {
    drive.penalty = count_of(builder.penalty_holds);
    builder.penalty_holds.push_back(read_penalty_hold(reader, drive.angle));
  } else {
    prescribe(reader, nodes);
  }
  builder.drives.push_back(drive);
}

void build_drives(ModelBuilder& builder) {
  ModelOf<Real>& model = builder.model;
  std::vector<int> driven;
  std::vector<Guided> guided;
  for (int c = 0; c < model.colliders.size(); ++c) {
    builder.drives[builder.directory.collider_drives[c]].points = append(driven, {model.colliders[c].point});
  }
  for (int i = 0; i < count_of(builder.layout.actuators); ++i) {
    const Layout::Actuator& hold = builder.layout.actuators[i];
    const int drive = builder.directory.actuators[i].drive;
    if (drive < 0) continue;
    DirichletConditionOf<Real>& own = builder.drives[drive];
    own.points = append(
        driven, own.penalty < 0 ? builder.bodies[hold.body].to_points(hold.nodes) : add_guides(builder, i, guided));
  }
  std::vector<RealVec2> places(guided.size());
  for (int i = 0; i < count_of(guided); ++i) places[i] = model.points.rest[guided[i].node];
  add_points(model, places, Role::held);
  for (const Guided& own : guided) model.points.drive[own.guide] = builder.penalty_holds[own.hold].drive;
  model.guided = std::move(guided);
  model.penalty_holds = builder.penalty_holds;
  model.drives = builder.drives;
  model.driven = std::move(driven);

  for (int node = 0; node < model.node_count; ++node) {
    if (model.points.drive[node] < 0) continue;
    model.points.velocity[node] = {};
    if (model.points.role[node] == Role::free) model.points.role[node] = Role::held;
  }
}

}  // namespace pliant::core
