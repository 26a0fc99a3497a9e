#pragma once

// Stress and strain in an element.

#include "math/plane_tensor.hpp"
#include "terms/elements/bubble.hpp"
#include "terms/elements/quadrilateral.hpp"

namespace pliant::core {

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

  /// Writes the stress or the strain at its point and, after that, a quadrilateral's slopes by ξ and by η.
  /// Both are in axes that turn with the material, so that neighbours can be averaged however they have bent.
  PLIANT_STAGE void write(bool is_stress, PlaneTensor<T>* parts) const {
    const ElementsOf<T>& elements = step_.model.elements;
    const Matrix2<T> f = jacobian_ * elements.inverse_rest[e_];
    const Vector2<T> turn{f.xx + f.yy, f.yx - f.xy};
    const Vector2<T> axis = (1 / norm(turn)) * turn;
    const Matrix2<T> unturned = Matrix2<T>{axis.x, axis.y, -axis.y, axis.x} * jacobian_;
    const Matrix2<T> strained = elastic(e_, unturned);
    const T across = thickness();
    const T compaction = 1 / (determinant(strained) * across);
    parts[0] = is_stress ? cauchy_stress(strained, compaction)
                         : PlaneTensor<T>::of(T(0.5) * (transpose(f) * f - scaling(T(1))), (square(across) - 1) / 2);
    if (!elements.groups.quadrilaterals.contains(e_)) return;

    // Bending strains a fibre with no stress across it in the plane.
    const bool is_thin = step_.model.is_plane_stress;
    const T lambda = elements.block_of(e_).law.lambda;
    const T nu = lambda / (2 * (lambda + 1));
    const auto per_strain = [&](const Vector2<T>& fibre) {
      const Matrix2<T> along = (1 / squared_norm(fibre)) * outer(fibre, fibre);
      if (is_stress)
        return (elements.bending_modulus[e_] * compaction) * PlaneTensor<T>::of(along, is_thin ? T(0) : nu);
      const T lateral = is_thin ? nu : nu / (1 - nu);
      const Matrix2<T> stretch = unturned * elements.inverse_rest[e_];
      return PlaneTensor<T>::of(transpose(stretch) * ((1 + lateral) * along - scaling(lateral)) * stretch,
                                is_thin ? -nu * square(across) : T(0));
    };
    const Vector2<T> q = Quadrilaterals::hourglass(elements, e_, step_.x).q;
    parts[1] = q.y * per_strain({unturned.xy, unturned.yy});
    parts[2] = q.x * per_strain({unturned.xx, unturned.yx});
  }

 private:
  /// The elastic stress, from the elastic part of the deformation: in active material only that is stressed.
  PLIANT_SHARED PlaneTensor<T> cauchy_stress(const Matrix2<T>& f, T compaction) const {
    const Expansion<T> psi = density(e_, f);
    return (step_.model.elements.mu[e_] * compaction) *
           PlaneTensor<T>::of((2 * psi.i) * (f * transpose(f)) + scaling(psi.b),
                              step_.model.is_plane_stress ? T(0) : psi.c);
  }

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

    Vector2<T> amplitude = constant<T>(step_.scratch.elements.bubbles.amplitude(quarter / 4));
    const auto with_bubble = [&](int k) {
      return QuadraticTriangles::jacobian(triangle, k, step_.x) +
             outer(amplitude, constant<T>(QuadraticTriangles::linear_gradient(k)));
    };
    if constexpr (!std::is_same_v<T, double>) {
      Vector2<T> force;
      Mat2 stiffness = scaling(step_.scratch.elements.bubbles.hourglass[quarter / 4]);
      for (int k = 0; k < 3; ++k) {
        const int corner = triangle.elements[k];
        const Matrix2<T> f = elastic(corner, with_bubble(k));
        const Expansion<T> psi = density(corner, f);
        const Vector2<T> gradient = bubble_gradient(step_.rest_shapes.inverse_rest[corner], k);
        force += (step_.model.elements.mu[corner] * step_.rest_shapes.area[corner]) *
                     (((2 * psi.i) * f + (psi.b / determinant(f)) * cofactor(f)) * gradient) +
                 hourglass_stiffness(step_, corner, gradient) * amplitude;
        const ElasticPoint point = ElasticPoint::found_in(step_.scratch.elements, corner, {});
        stiffness += point.block(point.tangent, plain(gradient), plain(gradient));
      }
      const Mat2 c = inverse(stiffness);
      amplitude -= Matrix2<T>{c.xx, c.xy, c.yx, c.yy} * force;
    }
    return with_bubble(quarter % 4);
  }

  const StepOf<T>& step_;
  int e_;
  T log_thickness_ = 0;
  Matrix2<T> jacobian_;
};

}  // namespace pliant::core
