#pragma once

// A joint: a stiff spring between a point of each body, and a moment about the angle between them.

#include <string_view>
#include <type_traits>

#include "energy/convexity.hpp"
#include "energy/sink.hpp"
#include "math/real.hpp"

namespace pliant::core {

struct ActuatorReader;

/// A joint holds each body by the affine map that best fits some of its nodes.
template <class T>
struct JointNode {
  int node = 0;
  int side = 0;  ///< 0 on `body`, 1 on the other
  T weight = 0;  ///< in the gap between the two
  Vector2<T> slope;

  [[nodiscard]] PLIANT_SHARED double sign() const { return side == 0 ? 1 : -1; }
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
      headings[part.side] += Vector2<T>{dot(part.slope, arm), cross(part.slope, arm)};
    }
  }

  /// How far the first side has turned from the second, beyond `angle`; within half a turn.
  [[nodiscard]] PLIANT_SHARED T turn_beyond(T angle) const {
    const Vector2<T> from = rotation(angle) * headings[1];
    return atan2(cross(from, headings[0]), dot(from, headings[0]));
  }

  /// The gradient of the side's angle at a node, and that of the logarithm of its scale.
  [[nodiscard]] PLIANT_SHARED Vector2<T> turning(const JointNode<T>& part) const {
    return perpendicular(growing(part));
  }
  [[nodiscard]] PLIANT_SHARED Vector2<T> growing(const JointNode<T>& part) const {
    const Vector2<T> heading = headings[part.side];
    return (heading.x * part.slope + heading.y * perpendicular(part.slope)) / squared_norm(heading);
  }
};

template <class T>
struct Joint {
  static constexpr std::string_view type = "joint";
  static constexpr std::string_view keys[] = {"to", "at", "kind", "radius", "angle", "torque", "stiffness"};

  Array<JointNode<T>> parts;
  T stiffness = 0;
  T turning_stiffness = 0;
  T depth = 1;      ///< that a commanded torque is for
  int angle = 0;    ///< channel: the angle to hold; on a free hinge, the one that the step starts from
  int torque = -1;  ///< channel; -1 unless it is a free hinge

  static Joint read(ActuatorReader& reader);  // in model/joints.cpp

  [[nodiscard]] Joint<double> plain() const {
    const auto plain_part = [](const JointNode<T>& part) {
      return JointNode<double>{part.node, part.side, core::plain(part.weight), core::plain(part.slope)};
    };
    return {mapped(parts, plain_part),
            core::plain(stiffness),
            core::plain(turning_stiffness),
            core::plain(depth),
            angle,
            torque};
  }

  template <class Target>
  PLIANT_STAGE void add_to(Target& sink, const Array<T>& channels, const VectorsOf<T>& x) const {
    const JointPose<T> pose(parts, x);
    const T turn = pose.turn_beyond(channels[angle]);
    const T drive = torque < 0 ? T(0) : channels[torque] / depth;
    const T moment = turning_stiffness * turn - drive;
    sink.energy(0.5 * stiffness * squared_norm(pose.gap) + (0.5 * turning_stiffness * turn - drive) * turn);

    for (int i = 0; i < parts.size(); ++i) {
      const JointNode<T>& a = parts[i];
      sink.gradient(a.node, (stiffness * a.weight) * pose.gap + (a.sign() * moment) * pose.turning(a));
      if constexpr (std::is_same_v<T, double>) {  // a tape has no use for the Hessian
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
};

}  // namespace pliant::core
