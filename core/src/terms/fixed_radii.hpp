#pragma once

#include "terms/step.hpp"

namespace pliant::core {

/// In an axisymmetric scene, the nodes on the axis and the anchors of rigid pieces keep their radius. Each has a spring
/// as stiff as a pin's.
struct FixedRadii : Term {
  double stiffness = 0;

  double greatest_stiffness() const { return stiffness; }
  PLIANT_SHARED static int rows(const auto& step) { return step.model.rings.fixed_radii.size(); }

  template <class T>
  PLIANT_SHARED void add(const StepOf<T>& step, int row, auto& sink) const {
    const int node = step.model.rings.fixed_radii[row];
    const T offset = step.x[node].x - step.model.points.rest[node].x;
    sink.energy(0.5 * stiffness * square(offset));
    sink.gradient(node, Vector2<T>{stiffness * offset, T(0)});
    sink.hessian(node, node, Mat2{stiffness});
  }
};

}  // namespace pliant::core
