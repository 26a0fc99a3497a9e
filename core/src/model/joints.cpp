// Reads joints, and gives servos enough load steps.

#include "model/builder.hpp"
#include "model/patch.hpp"
#include "model/seam.hpp"

namespace pliant::core {
namespace {

/// How far from `at` the boundary of one body is still in another, or within reach of it.
double overlap_extent(const MeshedBody& body, const PointFinder& other, const Vec2& at, double reach) {
  double extent = 0;
  for (const Segment& edge : body.boundary.edges) {
    const Vec2 node = body.mesh.nodes[edge[0]];
    if (other.nearest(node, reach).triangle >= 0) extent = max(extent, norm(node - at));
  }
  return extent;
}

/// Within which the two bodies do not touch.
double read_passing_radius(ActuatorReader& reader, const PointFinder& a, const PointFinder& b, const Vec2& at) {
  const Value given = reader.entry["radius"];
  const double dhat = plain(max(reader.contact.dhat, max(a.body.element_size, b.body.element_size) / 8));
  const double extent = max(overlap_extent(a.body, b, at, dhat), overlap_extent(b.body, a, at, dhat));
  // The corners of two bars that overlap reach √2 times as far into each other as they turn.
  const double radius =
      given ? given.number() : 1.5 * extent + max(a.body.edge_lengths.longest, b.body.edge_lengths.longest);
  if (radius < extent && reader.contact.bodies != BodyContact::off) {
    given.fail_at(
        at, in_quotes(a.body.name) + " and " + in_quotes(b.body.name) + " meet as far as " + describe_length(extent) +
                " from the joint, and contact must be off wherever they start together. Enlarge it, or leave it out.");
  }
  return radius;
}

/// The speed, in rad/s, at which a body's far end moves at a fifth of its speed of sound. Much more would tear it
/// apart.
double bearable_spin(const ModelBuilder& builder, const MeshedBody& body, const Vec2& at) {
  double squared = infinity;
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    if (body.is_soft(t))
      squared = min(squared, plain(builder.modulus_of(body, t) / builder.materials[body.materials[t]].density));
  }
  double reach = 0;
  for (const Vec2& node : body.mesh.nodes) reach = max(reach, norm(node - at));
  return 0.2 * sqrt(squared) / reach;
}

/// Whether, if nothing resists them, all servos are where they are told to be after so many steps.
bool servos_arrive(const ModelOf<Real>& model, int steps, double dt) {
  const Array<Joint<Real>>& joints = all<Joint>(model.actuators);
  std::vector<double> angles(joints.size());
  bool are_there = true;
  for (int step = 1; step <= steps; ++step) {
    const std::vector<double> channels = channels_at(model.signals, step * dt);
    are_there = true;
    for (int j = 0; j < joints.size(); ++j) {
      const double left = joints[j].angle < 0 ? 0 : channels[joints[j].angle] - angles[j];
      const bool is_far = abs(left) > Servo::longest_turn;
      angles[j] += !is_far ? left : left > 0 ? joints[j].servo.leg : -joints[j].servo.leg;
      are_there = are_there && !is_far;
    }
  }
  return are_there;
}

}  // namespace

template <>
Joint<Real> Joint<Real>::read(ActuatorReader& reader) {
  const Value& entry = reader.entry;
  const MeshedBody& other = reader.other_body(entry["to"]["body"]);
  if (&other == &reader.body) entry["to"]["body"].fail("is the joint's own body. Name another one.");
  const RealVec2 at = reader.anchor(entry["at"].real_point());
  const Vec2 place = core::plain(at);
  count_search(reader.builder, 30.0 * (reader.body.mesh.triangle_count() + other.mesh.triangle_count()), entry["at"]);
  const BodyPoint on_body = reader.point_at(at, entry["at"]);
  reader.other_point_at(at, entry["at"]);
  const bool is_weld = entry["kind"].word() == "weld";
  const PointFinder* sides[2] = {&reader.finder(reader.described.body), &reader.finder(reader.described.to_body)};
  reader.join(place, read_passing_radius(reader, *sides[0], *sides[1], place));

  Joint link{.stiffness = reader.rigid_modulus(), .point = to_table({on_body.shares})};
  const Real radius = entry["radius"].real_or(infinity);
  const Real halves[2] = {half_thickness(*sides[0], at), half_thickness(*sides[1], at)};
  const double shortest_seam = core::plain(min(radius, min(halves[0], halves[1]))) / 2;
  link.ties = to_table(is_weld ? find_ties(*sides[0], *sides[1], place, core::plain(radius), shortest_seam)
                               : std::vector<NodeSum>{});
  if (link.ties.size() > 0) return link;

  std::vector<JointNode<Real>> nodes;
  for (const int side : {0, 1}) {
    for (const PatchNode& part : patch_around(*sides[side], at, min(radius, halves[side])))
      nodes.push_back({part.node, side, side == 0 ? part.weight : -part.weight, part.shape_gradient});
  }
  link.parts = std::move(nodes);
  link.turned = reader.internal_variables(1);
  if (!is_weld && !entry["angle"]) {
    link.torque = reader.scalar("torque");
    return link;
  }
  // As stiff as a square of rigid material as thick as the thicker side that can move.
  const auto moving = [&](int side) { return sides[side]->body.kind == BodyKind::kinematic ? Real(0) : halves[side]; };
  const Real firm = link.stiffness * square(2 * max(moving(0), moving(1))) * reader.depth();
  link.turning_stiffness = entry["stiffness"].real_or(firm) / reader.depth();
  if (is_weld) return link;
  link.angle = reader.stroke(reader.scalar("angle"), 0);
  const ModelBuilder& builder = reader.builder;
  if (builder.model.integrator == Integrator::statics) return link;
  const double spin = min(bearable_spin(builder, reader.body, place), bearable_spin(builder, other, place));
  while (link.servo.leg > max(spin * builder.layout.dt, 1e-6)) link.servo.leg /= 2;  // so it has no derivative
  return link;
}

// Load steps are only the way to an answer, so there may as well be more of them.
void pace_servos(ModelBuilder& builder) {
  constexpr int most_steps = 4096;
  ModelOf<Real>& model = builder.model;
  Layout& layout = builder.layout;
  if (model.integrator != Integrator::statics || model.signals.has_feedback || all<Joint>(model.actuators).empty())
    return;
  for (int parts = 1; layout.steps <= most_steps / parts; parts *= 2) {
    if (!servos_arrive(model, layout.steps * parts, layout.dt / parts)) continue;
    model.dt = model.dt / parts;
    layout.dt /= parts;
    layout.steps *= parts;
    if (parts > 1 && builder.scene["dt"]) {
      builder.warn(builder.scene["dt"], "is shortened to " + number_text(layout.dt) +
                                            " s, as a servo turns by less than half a turn in each step.");
    }
    return;
  }
}

}  // namespace pliant::core
