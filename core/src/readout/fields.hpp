#pragma once

// Stress and strain in an element.

#include "physics/solid.hpp"

namespace pliant::core {

/// A symmetric 3D tensor of a plane problem.
template <class T>
struct PlaneTensor {
  T xx = 0;
  T yy = 0;
  T zz = 0;
  T xy = 0;

  /// e : e of the deviator e.
  [[nodiscard]] PLIANT_SHARED T deviator_squared() const {
    return (square(xx - yy) + square(yy - zz) + square(zz - xx)) / 3 + 2 * square(xy);
  }
  /// The in-plane principal value of larger magnitude.
  [[nodiscard]] PLIANT_SHARED T dominant() const {
    const T mean = (xx + yy) / 2;
    const T radius = norm(Vector2<T>{(xx - yy) / 2, xy});
    return mean < 0 ? mean - radius : mean + radius;
  }
};

/// The elastic stress. In active material only the elastic part of the deformation is stressed.
template <class T>
PLIANT_STAGE PlaneTensor<T> cauchy_stress(const ModelOf<T>& model, const ElementViewOf<T>& view, int e,
                                          const VectorsOf<T>& x) {
  if (!model.elements.is_general()) {
    const ElasticTriangle<T> triangle = view.triangle(e, x);
    const Deformation<T> f = triangle.deformation();
    const Matrix2<T> stress = f.inverse_j * (triangle.material.stress(f) * transpose(f.gradient));
    return {stress.xx, stress.yy, triangle.material.out_of_plane_stress(f), stress.xy};
  }
  const Stencil& stencil = model.elements.stencils[e];
  const ElasticTriangle<T> shape = view.triangle(e, settled_edges(model, view, e, x));
  const Matrix2<T> f = shape.edges * shape.inverse_rest;
  const Hyperelastic<T> material(model.laws[stencil.law], f, model.is_plane_stress);
  const T scale = shape.material.mu / (determinant(f) * exp(material.log_thickness()));
  const Matrix2<T> stress = scale * (material.stress() * transpose(f));
  return {stress.xx, stress.yy, scale * material.stress_across(), stress.xy};
}

/// Green–Lagrange strain, from the shape as built.
template <class T>
PLIANT_STAGE PlaneTensor<T> green_strain(const ModelOf<T>& model, const ElementViewOf<T>& view, int e,
                                         const VectorsOf<T>& x) {
  const Matrix2<T> f = model.elements.is_general()
                           ? settled_edges(model, view, e, x) * ElementView::matrix_at(model.elements.inverse_rest, e)
                           : built_deformation(model.elements, e, x);
  const Matrix2<T> c = transpose(f) * f;
  T across = 0;
  if (model.is_plane_stress) {
    const Stencil& stencil = model.elements.stencils[e];
    const ElasticTriangle<T> shape = view.triangle(e, stencil.edges(x));
    across =
        exp(2 * Hyperelastic<T>(model.laws[stencil.law], shape.edges * shape.inverse_rest, true).log_thickness()) - 1;
  }
  return {(c.xx - 1) / 2, (c.yy - 1) / 2, across / 2, c.xy / 2};
}

template <class T>
PLIANT_SHARED T von_mises(const PlaneTensor<T>& stress) {
  return sqrt(1.5 * stress.deviator_squared());
}
template <class T>
PLIANT_SHARED T equivalent_strain(const PlaneTensor<T>& strain) {
  return sqrt(strain.deviator_squared() / 1.5);
}

}  // namespace pliant::core
