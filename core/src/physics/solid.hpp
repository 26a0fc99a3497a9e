#pragma once

// An element of any order and any material. Scenes that need none have the quicker ElasticTriangle alone.

#include "physics/bubble.hpp"
#include "physics/crushing.hpp"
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

/// Derivatives are by the stencil's edges, at a fixed amplitude of its bubble.
template <class T>
class Solid {
 public:
  PLIANT_STAGE Solid(const ModelOf<T>& model, const ElementViewOf<T>& view, const PastStrains<T>& past, int e,
                     const Matrix2<T>& edges, const Vector2<T>& bubble = {})
      : stencil_(model.elements.stencils[e]),
        law_(model.laws[stencil_.law]),
        shape_(view.triangle(e, edges)),
        bubble_(bubble),
        elastic_(law_, stencil_.with_bubble(edges, bubble) * shape_.inverse_rest, model.is_plane_stress),
        built_(ElementView::matrix_at(model.elements.inverse_rest, e)),
        built_area_(model.elements.area[e]),
        is_viscous_(model.is_viscous),
        viscous_(is_viscous_ ? edges * built_ : Matrix2<T>{}, is_viscous_ ? past.metrics[e] : Matrix2<T>{},
                 is_viscous_ ? 2 * law_.relaxation * past.rate[0] : T(0), model.is_plane_stress) {}

  [[nodiscard]] PLIANT_SHARED T energy() const {
    const T viscous = is_viscous_ ? built_area_ * viscous_.energy_density() : T(0);
    T total = mu() * (shape_.area * elastic_.energy_density() + viscous);
    if (stencil_.feels_bubble()) total += 0.5 * unsampled_stiffness(stencil_, shape_) * squared_norm(bubble_);
    if (is_crushed()) total += Crushing<T>(shape_).energy();
    return total;
  }

  [[nodiscard]] PLIANT_SHARED Matrix2<T> gradient() const {
    Matrix2<T> total = shape_.area * (elastic_.stress() * transpose(shape_.inverse_rest));
    if (is_viscous_) total += built_area_ * (viscous_.stress() * transpose(built_));
    return is_crushed() ? mu() * total + Crushing<T>(shape_).gradient() : mu() * total;
  }

  /// By the bubble's amplitude.
  [[nodiscard]] PLIANT_SHARED Vector2<T> bubble_gradient() const {
    if (!stencil_.feels_bubble()) return {};
    return (mu() * shape_.area) * (elastic_.stress() * bubble_slope(stencil_, shape_)) +
           unsampled_stiffness(stencil_, shape_) * bubble_;
  }

  [[nodiscard]] PLIANT_STAGE EdgeHessian<T> hessian(double convexity) const {
    const auto row = [](const Matrix2<T>& m, int i) {
      return i == 0 ? Vector2<T>{m.xx, m.xy} : Vector2<T>{m.yx, m.yy};
    };
    const auto block = [&](int i, int j) {
      Matrix2<T> total =
          shape_.area * elastic_.block(row(shape_.inverse_rest, i), row(shape_.inverse_rest, j), convexity);
      if (is_viscous_) total += built_area_ * viscous_.block(row(built_, i), row(built_, j), convexity);
      return mu() * total;
    };
    const EdgeHessian<T> total{block(0, 0), block(0, 1), block(1, 1)};
    return is_crushed() ? total + Crushing<T>(shape_).hessian(convexity) : total;
  }

 private:
  [[nodiscard]] PLIANT_SHARED T mu() const { return shape_.material.mu; }
  [[nodiscard]] PLIANT_SHARED bool is_crushed() const { return stencil_.feels_bubble() && Crushing<T>(shape_).acts(); }

  const Stencil& stencil_;
  const LawOf<T>& law_;
  ElasticTriangle<T> shape_;  ///< as active material has stretched it
  Vector2<T> bubble_;
  Hyperelastic<T> elastic_;
  Matrix2<T> built_;
  T built_area_;
  bool is_viscous_;
  Viscous<T> viscous_;
};

}  // namespace pliant::core
