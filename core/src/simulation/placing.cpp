// Putting a body somewhere else between steps.

#include <utility>

#include "model/affine_body.hpp"
#include "simulation/impl.hpp"
#include "team/solo.hpp"

namespace pliant {

using namespace core;

namespace {

/// The rows are for all nodes, or for the visible ones.
/// `turned_by` tells the body's angle probes which of the angles that fit the new positions is meant.
void place(Simulation::Impl& engine, int index, const Points& positions, const Points& velocities,
           const double* turned_by) {
  const Model& model = engine.model();
  const Range nodes = model.bodies[index].nodes;

  Vectors x = engine.recalled().state().positions;
  Vectors v = engine.state().velocities;
  for (int i = 0; i < positions.rows(); ++i) {
    x[nodes.first + i] = {positions(i, 0), positions(i, 1)};
    v[nodes.first + i] = {velocities(i, 0), velocities(i, 1)};
  }
  if (positions.rows() < nodes.count)
    move_midsides(model, model.bodies[index], engine.state().positions, engine.state().velocities, x, v);
  for (int node = nodes.first; node < nodes.end(); ++node) {
    if (model.points.role[node] == Role::held) v[node] = {};
  }
  engine.check_shape(index, x, Flags(x.size(), 1), "these positions");
  prolong(Solo{}, model, x);

  Vectors readings = engine.state().readings;
  for (int i = 0; i < model.probes.size(); ++i) {
    const bool is_own_angle = engine.summary().probes[i].type == "angle" && model.probes[i].body == index;
    if (turned_by != nullptr && is_own_angle) readings[i].x = *turned_by;
  }
  engine.place(std::move(x), std::move(v), std::move(readings));
}

}  // namespace

void Simulation::Impl::check_shape(int index, const Vectors& x, const Flags& given, const std::string& what) const {
  const Model& model = scene().model;
  const Layout::Body& body = summary().bodies[index];
  const Array<std::array<int, 3>>& triangles = lists[index].triangles;
  const int first = model.bodies[index].nodes.first;
  for (int t = 0; t < triangles.size(); ++t) {
    const int a = first + triangles[t][0];
    const int b = first + triangles[t][1];
    const int c = first + triangles[t][2];
    if (!given[a] || !given[b] || !given[c] || cross(x[b] - x[a], x[c] - x[a]) > 0) continue;
    throw InputError(what + " flatten or invert element " + std::to_string(t) + " of " + in_quotes(body.name) + ".");
  }

  const Range pieces = model.bodies[index].pieces;
  for (int p = pieces.first; p < pieces.end(); ++p) {
    const AffineBody& piece = model.pieces[p];
    if (!given[piece.anchors[0]] || !given[piece.anchors[1]] || !given[piece.anchors[2]]) continue;
    const Mat2 frame = frame_of(piece, x);
    const Mat2 deformation = frame * inverse(frame_of(piece, model.points.rest));
    bool is_rigid = squared_norm(transpose(deformation) * deformation - scaling(1.0)) < square(0.05);
    for (int i = piece.carried.first; i < piece.carried.end(); ++i) {
      const Carried& carried = model.carried[i];
      const Vec2 error = x[carried.node] - (x[piece.anchors[0]] + frame * Vec2{carried.u, carried.v});
      is_rigid = is_rigid && (!given[carried.node] || norm(error) <= 1e-3 * body.element_size);
    }
    if (is_rigid) continue;
    throw InputError(what + " would bend or stretch rigid piece " + std::to_string(p - pieces.first) + " of " +
                     in_quotes(body.name) + ". Move the piece as a whole.");
  }
}

void Simulation::set_nodes(std::string_view body, const Points& positions, const Points& velocities) {
  const int count = impl_->nodes_of(body).count;
  Impl::check_rows(positions, count, "the positions of " + in_quotes(body));
  Impl::check_rows(velocities, count, "the velocities of " + in_quotes(body));
  place(*impl_, impl_->body(body), positions, velocities, nullptr);
}

void Simulation::set_pose(std::string_view body, const Pose& pose) {
  const PointTable& points = impl_->model().points;
  const Range nodes = impl_->model().bodies[impl_->body(body)].nodes;
  const Vec2 translation{pose.translation.x(), pose.translation.y()};
  const Vec2 velocity{pose.velocity.x(), pose.velocity.y()};
  const Mat2 turn = rotation(pose.angle);
  if (!is_finite(translation) || !is_finite(velocity) || !is_finite(Vec2{turn.xx, pose.omega})) {
    throw InputError("the pose of " + in_quotes(body) + " must be finite.");
  }

  Vec2 moment;
  for (int node = nodes.first; node < nodes.end(); ++node) moment += points.mass[node] * points.rest[node];
  const Vec2 centre = moment / mass_of(impl_->model(), impl_->model().bodies[impl_->body(body)]);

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
