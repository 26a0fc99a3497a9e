#pragma once

#include "math/linear.hpp"

namespace pliant::core {

/// A symmetric 3D tensor of a plane problem.
template <class T>
struct PlaneTensor {
  T xx = 0;
  T yy = 0;
  T zz = 0;
  T xy = 0;

  PLIANT_SHARED static PlaneTensor of(const Matrix2<T>& in_plane, T across) {
    return {in_plane.xx, in_plane.yy, across, in_plane.xy};
  }
  PLIANT_SHARED friend PlaneTensor operator+(const PlaneTensor& a, const PlaneTensor& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy};
  }
  PLIANT_SHARED friend PlaneTensor operator*(T s, const PlaneTensor& a) {
    return {s * a.xx, s * a.yy, s * a.zz, s * a.xy};
  }

  /// e : e of the deviator e.
  PLIANT_SHARED T deviator_squared() const {
    return (square(xx - yy) + square(yy - zz) + square(zz - xx)) / 3 + 2 * square(xy);
  }
  /// The von Mises stress, or the equivalent strain.
  PLIANT_SHARED T von_mises(bool is_stress) const { return sqrt((is_stress ? 1.5 : 1 / 1.5) * deviator_squared()); }
  /// The in-plane principal value of larger magnitude.
  PLIANT_SHARED T dominant() const {
    const T mean = (xx + yy) / 2;
    const T radius = norm(Vector2<T>{(xx - yy) / 2, xy});
    return mean < 0 ? mean - radius : mean + radius;
  }
};

}  // namespace pliant::core
