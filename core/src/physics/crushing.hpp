#pragma once

// A step lets no element invert: neither as its stencil's nodes deform it, nor as the small triangle that is drawn. In
// a six-node triangle the elastic energy may be blind to both, and the step would jam against them. So each has
// contact's barrier on its share of its rest area, from a tenth down, at the stiffness of the shear modulus.

#include "physics/barrier.hpp"
#include "physics/edge_hessian.hpp"
#include "physics/triangle.hpp"

namespace pliant::core {

/// Derivatives are by the edges, and exist only if it acts.
template <class T>
class Crushing {
 public:
  PLIANT_SHARED explicit Crushing(const ElasticTriangle<T>& shape)
      : edges_(shape.edges), scale_(determinant(shape.inverse_rest) / reach), weight_(shape.material.mu * shape.area) {}

  [[nodiscard]] PLIANT_SHARED bool acts() const { return scale_ * determinant(edges_) < 1; }
  [[nodiscard]] PLIANT_SHARED T energy() const { return weight_ * law().value; }
  [[nodiscard]] PLIANT_SHARED Matrix2<T> gradient() const {
    return (weight_ * law().slope * scale_) * cofactor(edges_);
  }

  [[nodiscard]] PLIANT_STAGE EdgeHessian<T> hessian(double convexity) const {
    const Potential<T> barrier = law();
    const T twist = weight_ * scale_ * blend(barrier.slope, T(0), convexity);
    const T bulk = weight_ * square(scale_) * barrier.curvature;
    const Vector2<T> p{edges_.yy, -edges_.xy};
    const Vector2<T> q{-edges_.yx, edges_.xx};
    return {outer(bulk * p, p), outer(bulk * p, q) + Matrix2<T>{T(0), twist, -twist, T(0)}, outer(bulk * q, q)};
  }

 private:
  static constexpr double reach = 0.1;

  [[nodiscard]] PLIANT_STAGE Potential<T> law() const { return barrier(scale_ * determinant(edges_), T(1)); }

  Matrix2<T> edges_;
  T scale_;
  T weight_;
};

}  // namespace pliant::core
