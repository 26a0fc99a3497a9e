#pragma once

// Stress and strain in an element.

#include "physics/elements.hpp"

namespace pliant::core {

/// A symmetric 3D tensor of a plane problem.
struct PlaneTensor {
  double xx = 0;
  double yy = 0;
  double zz = 0;
  double xy = 0;

  /// e : e of the deviator e.
  [[nodiscard]] PLIANT_SHARED double deviator_squared() const {
    return (square(xx - yy) + square(yy - zz) + square(zz - xx)) / 3 + 2 * square(xy);
  }
  /// The in-plane principal value of larger magnitude.
  [[nodiscard]] PLIANT_SHARED double dominant() const {
    const double mean = (xx + yy) / 2;
    const double radius = norm(Vec2{(xx - yy) / 2, xy});
    return mean < 0 ? mean - radius : mean + radius;
  }
};

/// In active material only the elastic part of the deformation is stressed.
PLIANT_SHARED inline PlaneTensor cauchy_stress(const ElasticTriangle<double>& triangle) {
  const Deformation<double> f = triangle.deformation();
  const Mat2 stress = f.inverse_j * (triangle.material.stress(f) * transpose(f.gradient));
  return {stress.xx, stress.yy, triangle.material.out_of_plane_stress(f), stress.xy};
}

/// Green–Lagrange strain, from the shape as built.
PLIANT_SHARED inline PlaneTensor green_strain(const Elements& elements, int e, const Vectors& x) {
  const Mat2 f = ElementView::edges_of(elements, e, x) * ElementView::matrix_at(elements.inverse_rest, e);
  const Mat2 c = transpose(f) * f;
  return {(c.xx - 1) / 2, (c.yy - 1) / 2, 0, c.xy / 2};
}

PLIANT_SHARED inline double von_mises(const PlaneTensor& stress) { return sqrt(1.5 * stress.deviator_squared()); }
PLIANT_SHARED inline double equivalent_strain(const PlaneTensor& strain) {
  return sqrt(strain.deviator_squared() / 1.5);
}

}  // namespace pliant::core
