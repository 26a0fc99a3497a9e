#pragma once

// Drag and added mass act along the outline's normal and tangent, on the part that is under water. Those are held fixed
// for a sub-step, which makes both forces gradients of convex energies. They are taken where the outline is heading, so
// the integrator keeps its order.

#include "terms/actuators/segment.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// Neither acts in a static scene, though its modes of vibration have the added mass.
PLIANT_SHARED bool is_moving(const auto& step) {
  return step.rate() > 0 && step.model.integrator != Integrator::statics;
}

/// It has no energy, and only works out InputsOf::wetting.
struct Wetting : Term {
  static constexpr bool has_rows = false;

  template <class Team, class T>
  PLIANT_SHARED static void begin_step(const Team& team, const StepOf<T>& step) {
    if (step.model.fluid.points.empty()) return;
    team.for_each(step.model.fluid.points.size(), [&](int i) { step.inputs.wetting[i] = wetting_of(step, i); });
  }

 private:
  template <class T>
  PLIANT_SHARED PLIANT_OUTLINE static WettingOf<T> wetting_of(const StepOf<T>& step, int index) {
    const FluidOf<T>& fluid = step.model.fluid;
    const HullPointOf<T>& point = fluid.points[index];
    const Inertia<T>& integrator = step.inputs.integrator;
    const auto ahead = [&](int node) {
      return step.previous[node] + T(integrator.substep.ratio) * step.last_step[node];
    };
    const Vector2<T> a = ahead(point.ends.a);
    const LineSegment<T> edge(ahead(point.ends.b) - a);
    T share = 1;
    if (fluid.has_level) {
      const Vector2<T> down = downwards(integrator.gravity);
      const T fall = dot(down, edge.span);
      const T depth = dot(down, a - Vector2<T>{0, fluid.level}) + (point.along < 0.5 ? 0.25 : 0.75) * fall;
      share = clamp(0.5 + depth / max(0.5 * abs(fall), point.fade), T(0), T(1));
    }
    const T girth = max(step.model.girth(a.x + point.along * edge.span.x), T(0));
    return {edge.direction, share, 0.5 * share * edge.length * girth};
  }
};

/// The value at a point of an outline, of what its nodes have.
template <class T>
PLIANT_SHARED Vector2<T> value_at(const HullPointOf<T>& point, const auto& of_node) {
  return T(1 - point.along) * of_node(point.ends.a) + T(point.along) * of_node(point.ends.b);
}

template <class T>
PLIANT_SHARED Vector2<T> velocity_at(const HullPointOf<T>& point, const StepOf<T>& step) {
  return value_at(point, [&](int node) { return step.velocity(node); });
}

/// Spreads the derivatives with respect to such a point over its nodes.
template <class Sink, class T>
PLIANT_SHARED void add_at(Sink& sink, const HullPointOf<T>& point, const Vector2<T>& gradient, const auto& hessian) {
  const auto [a, b] = point.ends;
  sink.gradient(a, T(1 - point.along) * gradient);
  sink.gradient(b, T(point.along) * gradient);
  if constexpr (Sink::wants_hessian) {
    const Mat2 block = hessian();
    sink.hessian(a, a, square(1 - point.along) * block);
    sink.hessian(b, b, square(point.along) * block);
    sink.hessian(a, b, ((1 - point.along) * point.along) * block);
  }
}

}  // namespace pliant::core
