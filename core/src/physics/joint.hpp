#pragma once

// A joint: a stiff spring between a point of each body, and a moment about the angle between them.

#include <type_traits>

#include "model/model.hpp"
#include "physics/convexity.hpp"
#include "physics/sink.hpp"

namespace pliant::core {

/// How the two sides of a joint lie.
template <class T>
struct JointPose {
  Vector2<T> gap;
  Vector2<T> headings[2];  ///< each side's (cos θ, sin θ), times twice its scale

  PLIANT_SHARED JointPose(const ModelOf<T>& model, const JointOf<T>& joint, const VectorsOf<T>& x) {
    const Vector2<T> origin = x[model.joint_nodes[joint.nodes.first].node];  // a near one keeps the digits
    for (int i = joint.nodes.first; i < joint.nodes.end(); ++i) {
      const JointNodeOf<T>& part = model.joint_nodes[i];
      const Vector2<T> arm = x[part.node] - origin;
      gap += part.weight * arm;
      headings[part.side] += Vector2<T>{dot(part.slope, arm), cross(part.slope, arm)};
    }
  }

  /// How far the first side has turned from the second, beyond `angle`; within half a turn.
  [[nodiscard]] PLIANT_SHARED T turn_beyond(T angle) const {
    const Vector2<T> from = rotation(angle) * headings[1];
    return atan2(cross(from, headings[0]), dot(from, headings[0]));
  }

  /// The gradient of the side's angle at a node, and that of the logarithm of its scale.
  [[nodiscard]] PLIANT_SHARED Vector2<T> turning(const JointNodeOf<T>& part) const {
    return perpendicular(growing(part));
  }
  [[nodiscard]] PLIANT_SHARED Vector2<T> growing(const JointNodeOf<T>& part) const {
    const Vector2<T> heading = headings[part.side];
    return (heading.x * part.slope + heading.y * perpendicular(part.slope)) / squared_norm(heading);
  }
};

template <class Target, class T>
PLIANT_STAGE void add_joint(const ModelOf<T>& model, const JointOf<T>& joint, const Array<T>& channels,
                            const VectorsOf<T>& x, Target& sink) {
  const JointPose<T> pose(model, joint, x);
  const T turn = pose.turn_beyond(channels[joint.angle]);
  const T torque = joint.torque < 0 ? T(0) : channels[joint.torque] / model.depth;
  const T moment = joint.turning_stiffness * turn - torque;
  sink.energy(0.5 * joint.stiffness * squared_norm(pose.gap) + (0.5 * joint.turning_stiffness * turn - torque) * turn);

  const auto sign_of = [](const JointNodeOf<T>& part) { return part.side == 0 ? 1.0 : -1.0; };
  for (int i = joint.nodes.first; i < joint.nodes.end(); ++i) {
    const JointNodeOf<T>& a = model.joint_nodes[i];
    sink.gradient(a.node, (joint.stiffness * a.weight) * pose.gap + (sign_of(a) * moment) * pose.turning(a));
    if constexpr (std::is_same_v<T, double>) {  // a tape has no use for the Hessian
      for (int j = i; j < joint.nodes.end(); ++j) {
        const JointNode& b = model.joint_nodes[j];
        const double twist = a.side == b.side ? blend(-sign_of(a) * moment, 0.0, sink.convexity) : 0;
        sink.hessian(a.node, b.node,
                     scaling(joint.stiffness * a.weight * b.weight) +
                         (sign_of(a) * sign_of(b) * joint.turning_stiffness) * outer(pose.turning(a), pose.turning(b)) +
                         twist * (outer(pose.growing(a), pose.turning(b)) + outer(pose.turning(a), pose.growing(b))));
      }
    }
  }
}

}  // namespace pliant::core
