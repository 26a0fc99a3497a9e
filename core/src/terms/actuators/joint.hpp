#pragma once

// A joint: a stiff spring between a point of each body, and a moment about the angle between them.

#include <algorithm>

#include "terms/actuators/tables.hpp"

namespace pliant::core {

/// A joint holds each body by the affine map that best fits some of its nodes.
template <class T>
struct JointNode {
  int node = 0;
  int side = 0;  ///< 0 on `body`, 1 on the other
  T weight = 0;  ///< in the gap between the two
  Vector2<T> shape_gradient;

  PLIANT_SHARED double sign() const { return side == 0 ? 1 : -1; }
};

/// How the two sides of a joint lie.
template <class T>
struct JointPose {
  Vector2<T> gap;
  Vector2<T> headings[2];  ///< each side's (cos θ, sin θ), times twice its scale

  PLIANT_SHARED JointPose(const Array<JointNode<T>>& parts, const VectorsOf<T>& x) {
    const Vector2<T> origin = x[parts[0].node];  // a near one keeps the digits
    for (const JointNode<T>& part : parts) {
      const Vector2<T> arm = x[part.node] - origin;
      gap += part.weight * arm;
      headings[part.side] += Vector2<T>{dot(part.shape_gradient, arm), cross(part.shape_gradient, arm)};
    }
  }

  /// How far the first side has turned from the second, beyond `angle`; within half a turn.
  PLIANT_SHARED T turn_beyond(T angle) const {
    const Vector2<T> from = rotation(angle) * headings[1];
    return atan2(cross(from, headings[0]), dot(from, headings[0]));
  }

  /// The gradient of the side's angle at a node, and that of the logarithm of its scale.
  PLIANT_SHARED Vector2<T> turning(const JointNode<T>& part) const { return perpendicular(growing(part)); }
  PLIANT_SHARED Vector2<T> growing(const JointNode<T>& part) const {
    const Vector2<T> heading = headings[part.side];
    return (heading.x * part.shape_gradient + heading.y * perpendicular(part.shape_gradient)) / squared_norm(heading);
  }
};

template <class T>
struct Joint {
  Array<JointNode<T>> parts;
  T stiffness = 0;
  T turning_stiffness = 0;
  int angle = -1;        ///< channel: a servo's angle to hold
  int torque = -1;       ///< channel; -1 unless it is a free hinge
  int start_angle = -1;  ///< a free hinge's internal variable: its work counts from there, with no jump at half a turn

  static ActuatorType type() { return {"joint", {"to", "at", "kind", "radius", "angle", "torque", "stiffness"}}; }

  static Joint read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    const MeshedBody& body = reader.body;
    entry["to"].allow({"body"});
    const MeshedBody& other = reader.other_body(entry["to"]["body"]);
    if (&other == &body) entry["to"]["body"].fail("is the joint's own body. Name another one.");
    const RealVec2 at = reader.anchor(entry["at"].real_point());
    const Vec2 place = core::plain(at);
    count_search(reader.builder, 3.0 * (body.mesh.triangle_count() + other.mesh.triangle_count()), entry["at"]);
    reader.described.nodes = {snap_to_node(body, place, entry["at"])};
    reader.described.to_node = snap_to_node(other, place, entry["at"]);

    std::vector<JointNode<Real>> sides;
    add_side(body, 0, reader.described.nodes[0], at, sides);
    add_side(other, 1, reader.described.to_node, at, sides);
    Joint link{sides, reader.rigid_modulus()};

    const bool is_weld = entry["kind"] && entry["kind"].choice({"hinge", "weld"}) == 1;
    for (const std::string_view key : {"angle", "torque", "stiffness"}) {
      if (is_weld && entry[key]) entry[key].fail(R"(is for a motor, and a weld cannot turn. Make it a "hinge".)");
    }
    if (entry["stiffness"] && !entry["angle"])
      entry["stiffness"].fail(R"(is that of a servo. Add the "angle" to hold.)");
    if (is_weld || entry["angle"]) {
      if (entry["torque"]) entry["torque"].fail(R"(a motor has either a "torque" or an "angle". Keep one of the two.)");
      const Real firm = reader.rigid_modulus() * square(reader.scales.dx) * reader.depth();
      link.turning_stiffness = entry["stiffness"].real_or(firm, Domain::positive) / reader.depth();
      if (!is_weld) link.angle = reader.scalar("angle");
    } else {
      link.torque = reader.scalar_or("torque", 0);
      link.start_angle = reader.internal_variables(1);
    }
    reader.join(place, read_radius(reader, other, place));
    return link;
  }

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED int rows() const { return 1; }

  template <class Sink>
  PLIANT_STAGE void add(const StepOf<T>& step, int /*row*/, Sink& sink) const {
    const JointPose<T> pose(parts, step.x);
    const T turn = pose.turn_beyond(torque >= 0 ? step.internal[start_angle] : angle >= 0 ? step.signal(angle) : T(0));
    const T drive = torque < 0 ? T(0) : step.signal(torque) / step.model.depth;
    const T moment = turning_stiffness * turn - drive;
    sink.energy(0.5 * stiffness * squared_norm(pose.gap) + (0.5 * turning_stiffness * turn - drive) * turn);

    for (int i = 0; i < parts.size(); ++i) {
      const JointNode<T>& a = parts[i];
      sink.gradient(a.node, (stiffness * a.weight) * pose.gap + (a.sign() * moment) * pose.turning(a));
      if constexpr (Sink::wants_hessian) {
        for (int j = i; j < parts.size(); ++j) {
          const JointNode<T>& b = parts[j];
          const double twist = a.side == b.side ? blend(-a.sign() * moment, 0.0, sink.convexity) : 0;
          sink.hessian(a.node, b.node,
                       scaling(stiffness * a.weight * b.weight) +
                           (a.sign() * b.sign() * turning_stiffness) * outer(pose.turning(a), pose.turning(b)) +
                           twist * (outer(pose.growing(a), pose.turning(b)) + outer(pose.turning(a), pose.growing(b))));
        }
      }
    }
  }

  PLIANT_SHARED void commit(const StepOf<T>& step, int /*row*/, Array<T>& next) const {
    if (torque >= 0) next[start_angle] = JointPose<T>(parts, step.x).turn_beyond(0);
  }

 private:
  /// The nodes that a joint holds a body by. A few triangles share the load where one point would tear out of soft
  /// material.
  static std::vector<int> nodes_around(const MeshedBody& body, int centre) {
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

  /// Weights that give the place `at`, and the gradient, of the least-squares affine map of the nodes.
  static void add_side(const MeshedBody& body, int side, int centre, const RealVec2& at,
                       std::vector<JointNode<Real>>& sides) {
    const std::vector<int> nodes = nodes_around(body, centre);
    const double count = count_of(nodes);
    RealVec2 mean;
    for (const int node : nodes) mean += body.nodes[node] / count;
    Matrix2<Real> spread;
    for (const int node : nodes) spread += outer(body.nodes[node] - mean, body.nodes[node] - mean);
    const Matrix2<Real> to_gradient = inverse(spread);
    for (const int node : nodes) {
      const RealVec2 gradient = to_gradient * (body.nodes[node] - mean);
      sides.push_back(
          {body.first_node + node, side, (side == 0 ? 1 : -1) * (1 / count + dot(gradient, at - mean)), gradient});
    }
  }

  /// How far from `at` the boundary of one body is still in another, or within reach of it.
  static double overlap_extent(const MeshedBody& body, const MeshedBody& other, const Vec2& at, double reach) {
    const Bounds bounds = bounds_of(other.mesh.nodes);
    double extent = 0;
    for (const Segment& edge : body.boundary.edges) {
      const Vec2 node = body.mesh.nodes[edge[0]];
      if (!bounds.meets({node - Vec2{reach, reach}, node + Vec2{reach, reach}})) continue;
      if (distance_to_mesh(other.mesh, other.boundary, node) <= reach) extent = max(extent, norm(node - at));
    }
    return extent;
  }

  static double read_radius(ActuatorReader& reader, const MeshedBody& b, const Vec2& at) {
    const MeshedBody& a = reader.body;
    const Value given = reader.entry["radius"];
    const double dhat = core::plain(reader.contact.dhat);
    count_search(reader.builder, 2.0 * count_of(a.boundary.edges) * count_of(b.boundary.edges), reader.entry);
    const double extent = max(overlap_extent(a, b, at, dhat), overlap_extent(b, a, at, dhat));
    // The corners of two bars that overlap reach √2 times as far into each other as they turn.
    const double radius =
        given.number_or(1.5 * extent + max(a.edge_lengths.longest, b.edge_lengths.longest), Domain::positive);
    if (radius < extent && reader.contact.bodies != BodyContact::off) {
      given.fail_at(
          at,
          in_quotes(a.name) + " and " + in_quotes(b.name) + " meet as far as " + describe_length(extent) +
              " from the joint, and contact must be off wherever they start together. Enlarge it, or leave it out.");
    }
    return radius;
  }
};

}  // namespace pliant::core
