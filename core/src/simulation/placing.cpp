// Putting a body somewhere else between steps.

#include <utility>

#include "physics/rigid.hpp"
#include "simulation/impl.hpp"
#include "team/solo.hpp"

namespace pliant {

using namespace core;

namespace {

void check_upright(const Layout::Body& body, const Points& positions) {
  const auto at = [&](int node) { return Vec2{positions(node, 0), positions(node, 1)}; };
  for (size_t t = 0; t < body.triangles.size(); ++t) {
    const auto [a, b, c] = body.triangles[t];
    if (cross(at(b) - at(a), at(c) - at(a)) > 0) continue;
    throw InputError("these positions flatten or invert element " + std::to_string(t) + " of " + in_quotes(body.name) +
                     ".");
  }
}

/// `turned_by` tells the body's angle probes which of the angles that fit the new positions is meant.
void place(Engine& engine, int index, const Points& positions, const Points& velocities, const double* turned_by) {
  const Model& model = engine.model();
  const Layout::Body& body = engine.scene().layout.bodies[index];
  const Range nodes = model.bodies[index].nodes;
  check_upright(body, positions);

  Vectors x = engine.state().positions;
  Vectors v = engine.state().velocities;
  for (int i = 0; i < nodes.count; ++i) {
    const bool is_held = model.points.role[nodes.first + i] == Role::held;
    x[nodes.first + i] = {positions(i, 0), positions(i, 1)};
    v[nodes.first + i] = is_held ? Vec2{} : Vec2{velocities(i, 0), velocities(i, 1)};
  }
  carry(Solo{}, model, x);
  for (int i = 0; i < nodes.count; ++i) {
    if (norm(x[nodes.first + i] - Vec2{positions(i, 0), positions(i, 1)}) <= 1e-3 * body.element_size) continue;
    throw InputError("node " + std::to_string(i) + " of " + in_quotes(body.name) +
                     " is in a rigid piece, and these positions would bend it. Move the piece as a whole.");
  }

  Vectors readings = engine.state().readings;
  for (int i = 0; i < model.probes.size(); ++i) {
    const Probe& probe = model.probes[i];
    if (turned_by != nullptr && probe.kind == ProbeKind::angle && probe.body == index) readings[i].x = *turned_by;
  }
  engine.place(std::move(x), std::move(v), std::move(readings));
}

}  // namespace

void Simulation::set_nodes(std::string_view body, const Points& positions, const Points& velocities) {
  const int count = impl_->nodes_of(body).count;
  Impl::check_rows(positions, count, "the positions of " + in_quotes(body));
  Impl::check_rows(velocities, count, "the velocities of " + in_quotes(body));
  place(*impl_, impl_->body(body), positions, velocities, nullptr);
}

void Simulation::set_pose(std::string_view body, const Pose& pose) {
  const PointTable& points = impl_->model().points;
  const Range nodes = impl_->nodes_of(body);
  const Vec2 translation{pose.translation.x(), pose.translation.y()};
  const Vec2 velocity{pose.velocity.x(), pose.velocity.y()};
  const Mat2 turn = rotation(pose.angle);
  if (!is_finite(translation) || !is_finite(velocity) || !is_finite(Vec2{turn.xx, pose.omega})) {
    throw InputError("the pose of " + in_quotes(body) + " must be finite.");
  }

  double mass = 0;
  Vec2 centre;
  for (int node = nodes.first; node < nodes.end(); ++node) {
    mass += points.mass[node];
    centre += points.mass[node] * points.rest[node];
  }
  centre = centre / mass;

  Points positions(nodes.count, 2);
  Points velocities(nodes.count, 2);
  for (int i = 0; i < nodes.count; ++i) {
    const Vec2 arm = turn * (points.rest[nodes.first + i] - centre);
    const Vec2 x = (centre + translation) + arm;
    const Vec2 v = velocity + pose.omega * perpendicular(arm);
    positions.row(i) << x.x, x.y;
    velocities.row(i) << v.x, v.y;
  }
  place(*impl_, impl_->body(body), positions, velocities, &pose.angle);
}

}  // namespace pliant
