#pragma once

// Stress and strain in an element.

#include "math/plane_tensor.hpp"
#include "terms/elements/bubble.hpp"
#include "terms/elements/cell_term.hpp"
#include "terms/elements/quadrilateral.hpp"

namespace pliant::core {

/// An element's energy, and its derivatives by a growth of its rest shape: Eshelby's stress, times the area.
template <class T>
struct Eshelby {
  T energy;
  Matrix2<T> plane;
  T across;
};

/// An element at a step's iterate. If the model has condensed unknowns, the elements must have been evaluated there.
/// On a tape those take one more step of Newton's method, which changes no value and gives them their derivatives.
template <class T>
class ElementField {
 public:
  PLIANT_STAGE ElementField(const StepOf<T>& step, int e) : step_(step), e_(e) {
    const ElementGroups& groups = step.model.elements.groups;
    if (groups.quarters.contains(e)) point_ = groups.quarter_of[e - groups.quarters.first] % 4;
    amplitude_ = bubble_amplitude();
    jacobian_ = jacobian_at(point_, amplitude_);
    if (is_ring()) log_thickness_ = log_of_positive(ring_radius(point_, amplitude_) / step.rest_shapes.radius[e]);
    if (!step.model.is_plane_stress) return;
    log_thickness_ = step.scratch.elements.log_thickness[e];
    log_thickness_ += Thinning<T>(density(e, elastic(e, jacobian_), log_thickness_)).change;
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
    const T from_built = is_ring() ? across * step_.rest_shapes.radius[e_] / elements.radius[e_] : across;
    parts[0] = is_stress
                   ? cauchy_stress(strained, compaction)
                   : PlaneTensor<T>::of(T(0.5) * (transpose(f) * f - scaling(T(1))), (square(from_built) - 1) / 2);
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

  PLIANT_SHARED PLIANT_OUTLINE Eshelby<T> eshelby() const {
    const ElementsOf<T>& elements = step_.model.elements;
    const Matrix2<T> f = elastic(e_, jacobian_);
    const Expansion<T> psi = density(e_, f, log_thickness_);
    const T area = step_.rest_shapes.area[e_];
    const T weight = elements.mu[e_] * area;
    T energy = weight * psi.value;
    Matrix2<T> mandel = weight * ((2 * psi.i) * (transpose(f) * f) + scaling(psi.b));
    if (elements.groups.quadrilaterals.contains(e_))
      energy +=
          elastic_bending(Quadrilaterals::hourglass(elements, e_, step_.x), elements.bending_modulus[e_] * area).energy;
    if (feels_bubble()) {
      const Vector2<T> gradient = bubble_gradient(step_.rest_shapes.inverse_rest[e_], point_);
      const T twice = hourglass_stiffness(step_, e_, gradient) * squared_norm(amplitude_);
      energy += 0.5 * twice;
      mandel += (twice / squared_norm(gradient)) * outer(gradient, gradient);
    }
    return {energy, scaling(energy) - mandel, energy - weight * psi.c};
  }

 private:
  /// The elastic stress, from the elastic part of the deformation: in active material only that is stressed.
  PLIANT_SHARED PlaneTensor<T> cauchy_stress(const Matrix2<T>& f, T compaction) const {
    const Expansion<T> psi = density(e_, f, log_thickness_);
    return (step_.model.elements.mu[e_] * compaction) *
           PlaneTensor<T>::of((2 * psi.i) * (f * transpose(f)) + scaling(psi.b),
                              step_.model.is_plane_stress ? T(0) : psi.c);
  }

  PLIANT_SHARED bool is_ring() const { return across_of(step_.model, e_) == Across::hoop; }
  PLIANT_SHARED T thickness() const { return stretch_across(log_thickness_); }
  PLIANT_SHARED T stretch_across(T c) const { return across_of(step_.model, e_) == Across::none ? T(1) : exp(c); }
  PLIANT_SHARED Matrix2<T> elastic(int e, const Matrix2<T>& jacobian) const {
    return jacobian * step_.rest_shapes.inverse_rest[e];
  }

  PLIANT_SHARED PLIANT_OUTLINE Expansion<T> density(int e, const Matrix2<T>& f, T c) const {
    const LawOf<T>& law = step_.model.elements.block_of(e).law;
    const Strain<T> strain{squared_norm(f), log_of_positive(determinant(f)), c, square(stretch_across(c))};
    Expansion<T> psi{};
    Laws::with(law.kind, [&](auto kind) { psi = kind.density(law, strain); });
    return psi;
  }

  /// Its own, or null.
  PLIANT_SHARED const SixNodeTriangle* triangle() const {
    const ElementGroups& groups = step_.model.elements.groups;
    return groups.quarters.contains(e_) ? &groups.quadratic[groups.quarter_of[e_ - groups.quarters.first] / 4]
                                        : nullptr;
  }

  PLIANT_SHARED bool feels_bubble() const { return triangle() != nullptr && triangle()->has_bubble && point_ < 3; }

  PLIANT_SHARED Matrix2<T> jacobian_at(int point, const Vector2<T>& amplitude) const {
    const ElementsOf<T>& elements = step_.model.elements;
    if (elements.groups.quadrilaterals.contains(e_)) return Quadrilaterals::jacobian(elements, e_, step_.x);
    if (triangle() == nullptr) return LinearTriangles::jacobian(elements, e_, step_.x);
    const Matrix2<T> nodal = QuadraticTriangles::jacobian(*triangle(), point, step_.x);
    return feels_bubble() ? nodal + outer(amplitude, constant<T>(QuadraticTriangles::linear_gradient(point))) : nodal;
  }

  PLIANT_SHARED T ring_radius(int point, const Vector2<T>& amplitude) const {
    return radius_at(cell_of(step_.model.elements, e_), point, step_.x) +
           QuadraticTriangles::bubble_value * amplitude.x;
  }

  /// Zero unless it feels one.
  PLIANT_SHARED Vector2<T> bubble_amplitude() const {
    if (!feels_bubble()) return {};
    const ElementScratch& found = step_.scratch.elements;
    const auto row = static_cast<int>(triangle() - step_.model.elements.groups.quadratic.begin());
    const Vector2<T> amplitude = constant<T>(found.bubbles.amplitude(row));
    if constexpr (std::is_same_v<T, double>) {
      return amplitude;
    } else {
      Vector2<T> force;
      Mat2 stiffness = scaling(found.bubbles.hourglass[row]);
      for (int k = 0; k < 3; ++k) {
        const int corner = triangle()->elements[k];
        const Matrix2<T> f = elastic(corner, jacobian_at(k, amplitude));
        const T radius = is_ring() ? ring_radius(k, amplitude) : T(0);
        const Expansion<T> psi =
            density(corner, f, is_ring() ? log_of_positive(radius / step_.rest_shapes.radius[corner]) : T(0));
        const Vector2<T> gradient = bubble_gradient(step_.rest_shapes.inverse_rest[corner], k);
        const T weight = step_.model.elements.mu[corner] * step_.rest_shapes.area[corner];
        force += weight * (((2 * psi.i) * f + (psi.b / determinant(f)) * cofactor(f)) * gradient) +
                 hourglass_stiffness(step_, corner, gradient) * amplitude;
        const ElasticPoint point = ElasticPoint::found_in(found, corner, {});
        stiffness += point.block(point.tangent, plain(gradient), plain(gradient));
        if (!is_ring()) continue;
        const Basis<double> basis{plain(gradient), QuadraticTriangles::bubble_value};
        force.x += basis.value * weight * psi.c / radius;
        stiffness += HoopPoint::at(found, corner).block(point.f, basis, basis);
      }
      const Mat2 c = inverse(stiffness);
      return amplitude - Matrix2<T>{c.xx, c.xy, c.yx, c.yy} * force;
    }
  }

  const StepOf<T>& step_;
  int e_;
  int point_ = 0;  ///< in its six-node triangle
  T log_thickness_ = 0;
  Vector2<T> amplitude_;  ///< of its bubble
  Matrix2<T> jacobian_;
};

}  // namespace pliant::core
