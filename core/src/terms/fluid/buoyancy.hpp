#pragma once

// Buoyancy: the hydrostatic pressure p = ρ g · (x − datum) on the outlines, as a follower load. Its energy is the
// integral of p over the water that they displace. By the divergence theorem, an edge with the outward normal N, as
// long as itself, has the part (g · N) / 2ρ|g|² times the mean of p² along it, where p is 0 above the surface.
//
// A row's gradient is the pressure on its own edge, and its Hessian the symmetric part of the derivative of that. Round
// an outline they add up to those of the energy.

#include "terms/step.hpp"

namespace pliant::core {

struct Buoyancy : Term {
  static constexpr Account account = Account::gravity;

  PLIANT_SHARED static int rows(const auto& step) {
    const auto& [x, y] = step.inputs.integrator.gravity;
    return x == 0 && y == 0 && is_constant(x) && is_constant(y) ? 0 : step.model.fluid.edges.size();
  }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const ModelOf<T>& model = step.model;
    const HullEdge& edge = model.fluid.edges[row];
    const auto [a, b] = edge.ends;
    const Vector2<T> gravity = step.inputs.integrator.gravity;
    const Vector2<T> start = step.x[a] - model.fluid.datums[model.points.body[a]];
    const Vector2<T> span = step.x[b] - step.x[a];

    // The wetted stretch, as shares of the way from a to b.
    T from = 0;
    T to = 1;
    if (model.fluid.has_level) {
      const Vector2<T> down = gravity == Vector2<T>{} ? downwards(gravity) : gravity;
      const T at_a = dot(down, start);
      const T at_b = dot(down, start + span);
      if (at_a <= 0 && at_b <= 0) return;
      if (at_a < 0) from = at_a / (at_a - at_b);
      if (at_b < 0) to = at_a / (at_a - at_b);
    }

    // Every integrand is a cubic at most, so Gauss's two points are exact.
    const Vector2<T> normal = -perpendicular(span);
    const T weight = 0.5 * edge.weight * model.fluid.density * (to - from);
    T squares = 0;
    T loads[2] = {};
    Mat2 blocks[3];  // (a, a), (a, b) and (b, b)
    for (int k = 0; k < 2; ++k) {
      const T along = from + gauss_point(k) * (to - from);
      const T head = dot(gravity, start + along * span);  // p / ρ
      const T girth = model.girth(step.x[a].x + along * span.x);
      const T load = weight * head * girth;
      squares += load * head;
      loads[0] += (1 - along) * load;
      loads[1] += along * load;
      if constexpr (Sink::wants_hessian) {
        const Vec2 growth = girth * gravity + Vec2{head * (model.girth(1) - model.girth(0)), 0};
        const Mat2 exact = (0.5 * weight) * (outer(normal, growth) + outer(growth, normal));
        // Of a face that looks down: how its lift grows as it sinks.
        const Vec2 down = downwards(gravity);
        const Mat2 convex = max(weight * girth * dot(normal, gravity), 0.0) * outer(down, down);
        const Mat2 block = blend(exact, convex, sink.convexity);
        blocks[0] += square(1 - along) * block;
        blocks[1] += ((1 - along) * along) * block;
        blocks[2] += square(along) * block;
      }
    }

    if (squares != 0) sink.energy(squares * dot(gravity, normal) / (2 * squared_norm(gravity)));
    sink.gradient(a, loads[0] * normal);
    sink.gradient(b, loads[1] * normal);
    if constexpr (Sink::wants_hessian) {
      const double twist = blend(0.5 * (loads[0] + loads[1]), 0.0, sink.convexity);
      sink.hessian(a, a, blocks[0]);
      sink.hessian(a, b, blocks[1] + Mat2{0, twist, -twist, 0});
      sink.hessian(b, b, blocks[2]);
    }
  }

  /// All of it is in proportion to gravity.
  static void stress_stiffness(const Step& step, int row, auto& sink) { add(step, row, sink); }
};

}  // namespace pliant::core
