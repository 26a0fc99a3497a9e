#pragma once

// Quadratic drag, as in Taylor's resistive theory of long swimmers (1952). On each unit of wetted area it is
//
//     ¼ ρ Cₙ |vₙ| vₙ along the normal,     ½ ρ Cₜ |vₜ| vₜ along the tangent.
//
// The two faces of a plate that moves broadside thus share its drag, ½ ρ Cₙ v², and Cₜ is the coefficient of skin
// friction. The energy is the dissipation potential: a third of the power, over the integrator's rate.

#include "terms/fluid/wetting.hpp"

namespace pliant::core {

struct Drag : Term {
  static constexpr Account account = Account::dissipated;

  PLIANT_SHARED static int rows(const auto& step) { return is_moving(step) ? step.model.fluid.points.size() : 0; }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    const FluidOf<T>& fluid = step.model.fluid;
    const WettingOf<T>& wetting = step.inputs.wetting[row];
    const Vector2<T> tangent = wetting.tangent;
    const Vector2<T> normal = perpendicular(tangent);
    const Vector2<T> velocity = velocity_at(fluid.points[row], step);
    const T across = dot(velocity, normal);
    const T along = dot(velocity, tangent);
    // Each is a force over a speed.
    const T form = 0.25 * fluid.density * fluid.normal_drag * wetting.area * abs(across);
    const T skin = 0.5 * fluid.density * fluid.tangential_drag * wetting.area * abs(along);
    const Vector2<T> resistance = (form * across) * normal + (skin * along) * tangent;
    sink.energy(dot(resistance, velocity) / (3 * step.rate()));
    add_at(sink, fluid.points[row], resistance,
           [&] { return (2 * step.rate()) * (form * outer(normal, normal) + skin * outer(tangent, tangent)); });
  }
};

}  // namespace pliant::core
