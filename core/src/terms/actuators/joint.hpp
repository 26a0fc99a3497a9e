#pragma once

// A joint: a stiff spring between a patch of each body (model/patch.hpp), and a moment about the angle between them. A
// weld along a seam has a stiff spring for each of its ties instead (model/seam.hpp).

#include "terms/actuators/tables.hpp"

namespace pliant::core {

/// A joint holds each body by the affine map that best fits a patch of it.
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

/// Positions tell a step's turn only within half a turn. So a servo that has further to go takes it in legs.
struct Servo {
  static constexpr double longest_turn = 3;  ///< that is taken in one step, rad

  double leg = 1.5;  ///< for the first two thirds of it, it has its whole moment

  /// Per unit of stiffness, as a function of the turn in a sub-step of this length, if it had `left` to go before.
  template <class T>
  PLIANT_SHARED Potential<T> potential(T turn, T left, double length) const {
    const double stride = length * leg;
    const double unbraked = 2 * stride / 3;
    const Potential<T> spring{0.5 * square(turn - left), turn - left, T(1)};
    const double sign = left > 0 ? 1 : -1;
    const T past = turn - sign * unbraked;
    if (abs(left) <= length * longest_turn || sign * past <= 0) return spring;
    const T brake = (abs(left) - stride) / (stride - unbraked);
    return {spring.value + 0.5 * brake * square(past), spring.slope + brake * past, 1 + brake};
  }
};

template <class T>
struct Joint {
  Array<JointNode<T>> parts;  ///< empty if it has ties
  NodeSums<T> ties;
  T stiffness = 0;
  T turning_stiffness = 0;
  int angle = -1;   ///< channel: a servo's angle to hold
  int torque = -1;  ///< channel; -1 unless it is a free hinge
  int turned = -1;  ///< internal variable: its angle, whole turns included
  Servo servo;
  NodeSums<T> point;  ///< of its body, at the joint

  static ActuatorType type() {
    return {"joint",
            "A hinge or a weld to another body. A hinge may have a motor.",
            {
                Key::object("to", "Other end", "End", {body_key()}),
                Key::place("at", "At").about("A point on both bodies."),
                Key::choice("kind", "Kind", {"hinge", "weld"}),
                Key::number("radius", "No contact within", "mm").above(0).otherwise("auto").rare(),
                Key::signal("torque", "Motor torque", "N")
                    .with_depth("N m")
                    .by_default(0)
                    .excludes("angle")
                    .only_with("kind", {"hinge"}),
                Key::signal("angle", "Servo angle", "°").otherwise("free").only_with("kind", {"hinge"}),
                Key::number("stiffness", "Servo stiffness", "N/rad")
                    .with_depth("N m/rad")
                    .above(0)
                    .otherwise("firm")
                    .needs("angle")
                    .only_with("kind", {"hinge"}),
            }};
  }
  static Joint read(ActuatorReader& reader);

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED int rows() const { return parts.empty() ? ties.size() : 1; }

  template <class Sink>
  PLIANT_STAGE void add(const StepOf<T>& step, int row, Sink& sink) const {
    if (parts.empty()) {
      const Vector2<T> gap = ties.at(row, step.x);
      sink.energy(0.5 * stiffness * squared_norm(gap));
      return ties.spread(row, sink, stiffness * gap, scaling(stiffness));
    }
    const JointPose<T> pose(parts, step.x);
    const Potential<T> motor = motor_potential(step, pose.turn_beyond(step.internal[turned]));
    sink.energy(0.5 * stiffness * squared_norm(pose.gap) + motor.value);

    for (int i = 0; i < parts.size(); ++i) {
      const JointNode<T>& a = parts[i];
      sink.gradient(a.node, (stiffness * a.weight) * pose.gap + (a.sign() * motor.slope) * pose.turning(a));
      if constexpr (Sink::wants_hessian) {
        for (int j = i; j < parts.size(); ++j) {
          const JointNode<T>& b = parts[j];
          const double twist = a.side == b.side ? blend(-a.sign() * motor.slope, 0.0, sink.convexity) : 0;
          sink.hessian(a.node, b.node,
                       scaling(stiffness * a.weight * b.weight) +
                           (a.sign() * b.sign() * motor.curvature) * outer(pose.turning(a), pose.turning(b)) +
                           twist * (outer(pose.growing(a), pose.turning(b)) + outer(pose.turning(a), pose.growing(b))));
        }
      }
    }
  }

  PLIANT_SHARED void commit(const StepOf<T>& step, int /*row*/, Array<T>& next) const {
    if (!parts.empty()) next[turned] += JointPose<T>(parts, step.x).turn_beyond(step.internal[turned]);
  }

  /// A motor stores nothing, however soft its servo.
  PLIANT_SHARED Effort<T> effort(const auto& team, const StepOf<T>& step) const {
    if (torque < 0 && angle < 0) return {.stored = measure_of(team, step, *this)};
    const JointPose<T> pose(parts, step.x);
    const T turn = pose.turn_beyond(step.internal[turned]);
    return {
        {-motor_potential(step, turn).slope}, {step.internal[turned] + turn}, 0.5 * stiffness * squared_norm(pose.gap)};
  }

  /// The middle of its patch, about which the spring has no moment.
  PLIANT_SHARED Vector2<T> pivot(const StepOf<T>& step) const {
    Vector2<T> middle;
    for (const JointNode<T>& part : parts) {
      if (part.side == 0) middle += part.weight * step.x[part.node];
    }
    return parts.empty() ? point.at(0, step.x) : middle;
  }

  /// As a function of the step's turn. Its slope is the moment.
  PLIANT_SHARED Potential<T> motor_potential(const StepOf<T>& step, T turn) const {
    if (torque >= 0)
      return Potential<T>{step.internal[turned] + turn, T(1)}.times(-step.signal(torque) / step.model.depth);
    const T left = (angle >= 0 ? step.signal(angle) : T(0)) - step.internal[turned];
    return servo.potential(turn, left, step.inputs.integrator.substep.length).times(turning_stiffness);
  }

  static void draw(auto& symbol) { symbol.pivot(symbol.point()); }
};

template <>
Joint<Real> Joint<Real>::read(ActuatorReader& reader);  // in model/joints.cpp

}  // namespace pliant::core
