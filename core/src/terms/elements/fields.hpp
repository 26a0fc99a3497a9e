#pragma once

// Stress and strain in an element.

#include "terms/elements/bubble.hpp"
#include "terms/elements/quadrilateral.hpp"

namespace pliant::core {

/// A symmetric 3D tensor of a plane problem.
template <class T>
struct PlaneTensor {
  T xx = 0;
  T yy = 0;
  T zz = 0;
  T xy = 0;

  /// e : e of the deviator e.
  PLIANT_SHARED T deviator_squared() const {
    return (square(xx - yy) + square(yy - zz) + square(zz - xx)) / 3 + 2 * square(xy);
  }
  /// The in-plane principal value of larger magnitude.
  PLIANT_SHARED T dominant() const {
    const T mean = (xx + yy) / 2;
    const T radius = norm(Vector2<T>{(xx - yy) / 2, xy});
    return mean < 0 ? mean - radius : mean + radius;
  }
};

/// An element at a step's iterate. If the model has condensed unknowns, the elements must have been evaluated there.
/// On a tape those take one more step of Newton's method, which changes no value and gives them their derivatives.
template <class T>
class ElementField {
 public:
  PLIANT_STAGE ElementField(const StepOf<T>& step, int e) : step_(step), e_(e), jacobian_(jacobian_of(e)) {
    if (!step.model.is_plane_stress) return;
    log_thickness_ = step.scratch.elements.log_thickness[e];
    log_thickness_ += Thinning<T>(density(e, elastic(e, jacobian_))).change;
  }

  /// The elastic stress. In active material only the elastic part of the deformation is stressed.
  PLIANT_STAGE PlaneTensor<T> cauchy_stress() const {
    const Matrix2<T> f = elastic(e_, jacobian_);
    const Expansion<T> psi = density(e_, f);
    const T scale = step_.model.elements.mu[e_] / (determinant(f) * thickness());
    const Matrix2<T> stress = scale * ((2 * psi.i) * (f * transpose(f)) + scaling(psi.b));
    return {stress.xx, stress.yy, step_.model.is_plane_stress ? T(0) : scale * psi.c, stress.xy};
  }

  /// Green–Lagrange strain, from the shape as built.
  PLIANT_SHARED PlaneTensor<T> green_strain() const {
    const Matrix2<T> f = jacobian_ * step_.model.elements.inverse_rest[e_];
    const Matrix2<T> c = transpose(f) * f;
    return {(c.xx - 1) / 2, (c.yy - 1) / 2, (square(thickness()) - 1) / 2, c.xy / 2};
  }

 private:
  PLIANT_SHARED T thickness() const { return step_.model.is_plane_stress ? exp(log_thickness_) : T(1); }
  PLIANT_SHARED Matrix2<T> elastic(int e, const Matrix2<T>& jacobian) const {
    return jacobian * step_.rest_shapes.inverse_rest[e];
  }

  PLIANT_SHARED PLIANT_OUTLINE Expansion<T> density(int e, const Matrix2<T>& f) const {
    const LawOf<T>& law = step_.model.elements.block_of(e).law;
    const Strain<T> strain{squared_norm(f), log_of_positive(determinant(f)), log_thickness_, square(thickness())};
    Expansion<T> psi{};
    Laws::with(law.kind, [&](auto kind) { psi = kind.density(law, strain); });
    return psi;
  }

  /// With its triangle's bubble, if it feels one.
  PLIANT_SHARED Matrix2<T> jacobian_of(int e) const {
    const ElementGroups& groups = step_.model.elements.groups;
    if (groups.quadrilaterals.contains(e)) return Quadrilaterals::jacobian(step_.model.elements, e, step_.x);
    if (!groups.quarters.contains(e)) return LinearTriangles::jacobian(step_.model.elements, e, step_.x);
    const int quarter = groups.quarter_of[e - groups.quarters.first];
    const SixNodeTriangle& triangle = groups.quadratic[quarter / 4];
    if (!triangle.has_bubble || quarter % 4 == 3) return QuadraticTriangles::jacobian(triangle, quarter % 4, step_.x);

    const BubbleState& bubble = step_.scratch.elements.bubbles[quarter / 4];
    Vector2<T> amplitude = constant<T>(bubble.amplitude);
    const auto with_bubble = [&](int k) {
      return QuadraticTriangles::jacobian(triangle, k, step_.x) +
             outer(amplitude, constant<T>(QuadraticTriangles::linear_gradient(k)));
    };
    if constexpr (!std::is_same_v<T, double>) {
      Vector2<T> force;
      for (int k = 0; k < 3; ++k) {
        const int corner = triangle.elements[k];
        const Matrix2<T> f = elastic(corner, with_bubble(k));
        const Expansion<T> psi = density(corner, f);
        const Vector2<T> gradient = bubble_gradient(step_.rest_shapes.inverse_rest[corner], k);
        force += (step_.model.elements.mu[corner] * step_.rest_shapes.area[corner]) *
                     (((2 * psi.i) * f + (psi.b / determinant(f)) * cofactor(f)) * gradient) +
                 hourglass_stiffness(step_, corner, gradient) * amplitude;
      }
      const Mat2& c = bubble.compliance;
      amplitude -= Matrix2<T>{c.xx, c.xy, c.yx, c.yy} * force;
    }
    return with_bubble(quarter % 4);
  }

  const StepOf<T>& step_;
  int e_;
  T log_thickness_ = 0;
  Matrix2<T> jacobian_;
};

template <class T>
PLIANT_SHARED T von_mises(const PlaneTensor<T>& stress) {
  return sqrt(1.5 * stress.deviator_squared());
}
template <class T>
PLIANT_SHARED T equivalent_strain(const PlaneTensor<T>& strain) {
  return sqrt(strain.deviator_squared() / 1.5);
}

}  // namespace pliant::core
