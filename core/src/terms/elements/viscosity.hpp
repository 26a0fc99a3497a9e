#pragma once

// Kelvin–Voigt viscosity: the second Piola–Kirchhoff stress 2 η Ė, which no rigid motion stirs. Over a step it is the
// gradient of ½ γ ΔE:ΔE, with γ = 2 η / h. In plane stress the thickness takes up the change of area, which adds
// (tr ΔE)². It is measured from the shape as built, whatever active material does.

#include "terms/elements/swelling.hpp"

namespace pliant::core {

template <class T>
struct ViscousPoint {
  Matrix2<T> f;
  Matrix2<T> inverse_rest;
  Matrix2<T> change;  ///< ΔE
  T gamma;            ///< times the area
  double thinning;    ///< 1 in plane stress

  PLIANT_SHARED Matrix2<T> stress() const { return gamma * (change + scaling(thinning * trace(change))); }
  PLIANT_SHARED T energy() const { return 0.5 * contract(stress(), change); }
  PLIANT_SHARED Matrix2<T> gradient() const { return f * stress() * transpose(inverse_rest); }
  PLIANT_SHARED PLIANT_INLINE JacobianHessian<T> hessian(double convexity) const {
    return JacobianHessian<T>::of(inverse_rest, [&](const Vector2<T>& a, const Vector2<T>& b) PLIANT_INLINE {
      const Matrix2<T> shear = dot(a, b) * (f * transpose(f)) + outer(f * b, f * a);
      return (0.5 * gamma) * shear + (thinning * gamma) * outer(f * a, f * b) +
             scaling(blend(dot(a, stress() * b), T(0), convexity));
    });
  }
};

/// The same for a quadrilateral's bending, in which the fibres narrow as freely as they would without viscosity.
template <class T>
PLIANT_SHARED PLIANT_INLINE inline Bending<T> viscous_bending(const StepOf<T>& step, int e) {
  const ElementsOf<T>& elements = step.model.elements;
  const Hourglass<T> mode = Quadrilaterals::hourglass(elements, e, step.x);
  const Vector2<T> change = mode.q - step.inputs.past_bending[e];
  const T narrowing = elements.bending_modulus[e] / (2 * elements.mu[e]) - 1;
  const T rates = 1 + square(narrowing) + static_cast<double>(step.model.is_plane_stress) * square(1 - narrowing);
  const T gamma = 2 * step.rate() * elements.viscosity[e] * elements.area[e] * rates / 12;
  return {mode, 0.5 * gamma * squared_norm(change), gamma * change, scaling(gamma)};
}

template <class Shape>
struct Viscosity : ElementTerm<Shape> {
  template <class Team, class T>
  PLIANT_SHARED void begin_step(const Team& team, const StepOf<T>& step) const {
    if (this->range.count == 0) return;
    const ElementsOf<T>& elements = step.model.elements;
    const double lead = step.inputs.integrator.lead;
    team.for_each(this->range.count, [&](int row) {
      Shape::for_points(elements, this->range.first + row, [&](int e, const auto& jacobian) PLIANT_INLINE {
        const Matrix2<T> f = jacobian(step.previous) * elements.inverse_rest[e];
        Matrix2<T> metric = transpose(f) * f;
        if (lead > 0) {
          const Matrix2<T> earlier = f - jacobian(step.last_step) * elements.inverse_rest[e];
          metric += T(lead) * (metric - transpose(earlier) * earlier);
        }
        step.inputs.past_metrics.set(e, metric);
        if constexpr (Shape::width == 4) {
          const Matrix2<T> frame = jacobian(step.previous);
          const Vector2<T> warp = Shape::warp(elements, e, step.previous);
          Vector2<T> q = inverse(frame) * warp;
          if (lead > 0) {
            q += T(lead) *
                 (q - inverse(frame - jacobian(step.last_step)) * (warp - Shape::warp(elements, e, step.last_step)));
          }
          step.inputs.past_bending[e] = q;
        }
      });
    });
  }

  template <class T, class Sink>
  PLIANT_SHARED PLIANT_INLINE void add(const StepOf<T>& step, int row, Sink& sink) const {
    const ElementsOf<T>& elements = step.model.elements;
    const auto at = [&](int e, const auto& jacobian) PLIANT_INLINE {
      const Matrix2<T> f = jacobian(step.x) * elements.inverse_rest[e];
      return ViscousPoint<T>{f, elements.inverse_rest[e], T(0.5) * (transpose(f) * f - step.inputs.past_metrics[e]),
                             2 * step.rate() * elements.viscosity[e] * elements.area[e],
                             static_cast<double>(step.model.is_plane_stress)};
    };
    if constexpr (Shape::width == 4) {
      Shape::add(elements, this->range.first + row, sink, at, viscous_bending(step, this->range.first + row));
    } else {
      Shape::add(elements, this->range.first + row, sink, at);
    }
  }

  PLIANT_SHARED Inert<Shape::width> second_order(const Vectors& /*direction*/, double /*length*/) const {
    return {{}, this->range};
  }
};

}  // namespace pliant::core
