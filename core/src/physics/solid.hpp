#pragma once

// An element of any order and any material. Scenes that need none have the quicker ElasticTriangle alone.

#include "physics/elements.hpp"
#include "physics/hyperelastic.hpp"
#include "physics/viscosity.hpp"

namespace pliant::core {

/// What viscosity remembers for a step; empty if no material has any.
template <class T>
struct PastStrains {
  Array<Matrix2<T>> metrics;  ///< per element: the FᵀF that it would reach without moving
  Array<T> rate;              ///< one: what turns a change over the step into a rate

  explicit PastStrains(const ModelOf<T>& model)
      : metrics(model.is_viscous ? model.elements.count() : 0), rate(model.is_viscous ? 1 : 0) {}
};

/// The deformation from the shape as built.
template <class T>
PLIANT_SHARED Matrix2<T> built_deformation(const ElementsOf<T>& elements, int e, const VectorsOf<T>& x) {
  const Matrix2<T> edges =
      elements.is_general() ? elements.stencils[e].edges(x) : ElementViewOf<T>::edges_of(elements, e, x);
  return edges * ElementView::matrix_at(elements.inverse_rest, e);
}

/// Derivatives are by the stencil's edges.
template <class T>
class Solid {
 public:
  PLIANT_STAGE Solid(const ModelOf<T>& model, const ElementViewOf<T>& view, const PastStrains<T>& past, int e,
                     const Matrix2<T>& edges)
      : law_(model.laws[model.elements.stencils[e].law]),
        shape_(view.triangle(e, edges)),
        elastic_(law_, edges * shape_.inverse_rest, model.is_plane_stress),
        built_(ElementView::matrix_at(model.elements.inverse_rest, e)),
        built_area_(model.elements.area[e]),
        is_viscous_(model.is_viscous),
        viscous_(is_viscous_ ? edges * built_ : Matrix2<T>{}, is_viscous_ ? past.metrics[e] : Matrix2<T>{},
                 is_viscous_ ? 2 * law_.relaxation * past.rate[0] : T(0), model.is_plane_stress) {}

  [[nodiscard]] PLIANT_SHARED T energy() const {
    const T viscous = is_viscous_ ? built_area_ * viscous_.energy_density() : T(0);
    return mu() * (shape_.area * elastic_.energy_density() + viscous);
  }

  [[nodiscard]] PLIANT_SHARED Matrix2<T> gradient() const {
    Matrix2<T> total = shape_.area * (elastic_.stress() * transpose(shape_.inverse_rest));
    if (is_viscous_) total += built_area_ * (viscous_.stress() * transpose(built_));
    return mu() * total;
  }

  struct Hessian {
    Matrix2<T> first;  ///< between the first column of the edges and itself
    Matrix2<T> mixed;
    Matrix2<T> second;

    /// Between two nodes with these slopes.
    [[nodiscard]] PLIANT_SHARED Matrix2<T> block(const Vector2<T>& a, const Vector2<T>& b) const {
      return (a.x * b.x) * first + (a.x * b.y) * mixed + (a.y * b.x) * transpose(mixed) + (a.y * b.y) * second;
    }
    [[nodiscard]] PLIANT_SHARED T along(const Matrix2<T>& change) const {
      const Vector2<T> p{change.xx, change.yx};
      const Vector2<T> q{change.xy, change.yy};
      return dot(p, first * p) + 2 * dot(p, mixed * q) + dot(q, second * q);
    }
  };
  [[nodiscard]] PLIANT_STAGE Hessian hessian(double convexity) const {
    const auto row = [](const Matrix2<T>& m, int i) {
      return i == 0 ? Vector2<T>{m.xx, m.xy} : Vector2<T>{m.yx, m.yy};
    };
    const auto block = [&](int i, int j) {
      Matrix2<T> total =
          shape_.area * elastic_.block(row(shape_.inverse_rest, i), row(shape_.inverse_rest, j), convexity);
      if (is_viscous_) total += built_area_ * viscous_.block(row(built_, i), row(built_, j), convexity);
      return mu() * total;
    };
    return {block(0, 0), block(0, 1), block(1, 1)};
  }

 private:
  [[nodiscard]] PLIANT_SHARED T mu() const { return shape_.material.mu; }

  const LawOf<T>& law_;
  ElasticTriangle<T> shape_;  ///< as active material has stretched it
  Hyperelastic<T> elastic_;
  Matrix2<T> built_;
  T built_area_;
  bool is_viscous_;
  Viscous<T> viscous_;
};

}  // namespace pliant::core
