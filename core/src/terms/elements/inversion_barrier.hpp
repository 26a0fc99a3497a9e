#pragma once

// A step lets no element invert: neither as the six nodes of its triangle deform it, nor as the small triangle that is
// drawn. The elastic energy may be blind to both, and the step would jam against them. So each has contact's barrier on
// its share of its rest area, from a tenth down, at the stiffness of the shear modulus.

#include "terms/elements/shapes.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// Each six-node triangle has a row for each drawn triangle, and one for the points that its bubble could relieve.
struct InversionBarrier : Term {
  template <class T>
  struct Point {
    Matrix2<T> jacobian;
    T scale;  ///< from the Jacobian's determinant to a share of the barrier's reach
    Potential<T> law;

    PLIANT_SHARED T energy() const { return law.value; }
    PLIANT_SHARED Matrix2<T> gradient() const { return (law.slope * scale) * cofactor(jacobian); }
    PLIANT_SHARED JacobianHessian<T> hessian(double convexity) const {
      const T twist = scale * blend(law.slope, T(0), convexity);
      const T bulk = square(scale) * law.curvature;
      const Vector2<T> p{jacobian.yy, -jacobian.xy};
      const Vector2<T> q{-jacobian.yx, jacobian.xx};
      return {outer(bulk * p, p), outer(bulk * p, q) + Matrix2<T>{T(0), twist, -twist, T(0)}, outer(bulk * q, q)};
    }
  };

  PLIANT_SHARED static int rows(const auto& step) {
    return step.active.is_crushed ? 5 * step.model.elements.groups.quadratic.size() : 0;
  }

  template <class Team, class T>
  PLIANT_STAGE static void prepare(const Team& team, StepOf<T>& step) {
    const Array<double>& shares = step.scratch.elements.least_share;
    step.active.is_crushed = !shares.empty() && team.any(shares.size(), [&](int row) { return shares[row] < reach; });
  }

  template <class T, class Sink>
  PLIANT_SHARED static void add(const StepOf<T>& step, int row, Sink& sink) {
    if (!(step.scratch.elements.least_share[row / 5] < reach)) return;
    const ElementsOf<T>& elements = step.model.elements;
    const SixNodeTriangle& triangle = elements.groups.quadratic[row / 5];
    const bool is_drawn = row % 5 < 4;
    const auto at = [&](int e, const auto& jacobian) {
      Point<T> point{jacobian(step.x), (is_drawn ? 4 : 1) * scale_of(step, e)};
      const T share = point.scale * determinant(point.jacobian);
      if (share < 1 && (is_drawn || e != triangle.elements[3])) {
        const T quarter_area = 1 / (8 * determinant(step.rest_shapes.inverse_rest[e]));
        point.law = log_barrier(share, T(1)).times(elements.mu[e] * quarter_area);
      }
      return point;
    };
    if (is_drawn && triangle.elements[row % 5] >= 0)
      LinearTriangles::add(elements, triangle.elements[row % 5], sink, at);
    if (!is_drawn && triangle.has_bubble) QuadraticTriangles::add(elements, row / 5, sink, at);
  }

 private:
  static constexpr double reach = 0.1;

  template <class T>
  PLIANT_SHARED static T scale_of(const StepOf<T>& step, int e) {
    return determinant(step.rest_shapes.inverse_rest[e]) / reach;
  }
};

}  // namespace pliant::core
