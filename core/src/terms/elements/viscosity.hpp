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

template <class Shape>
struct Viscosity : ElementTerm<Shape> {
  template <class Team, class T>
  PLIANT_SHARED void begin_step(const Team& team, const StepOf<T>& step) const {
    if (this->range.count == 0) return;
    const ElementsOf<T>& elements = step.model.elements;
    const double lead = step.inputs.integrator.lead;
    team.for_each(this->range.count, [&](int row) {
      Shape::for_points(elements, this->range.first + row, [&](int e, const auto& jacobian) {
        const Matrix2<T> f = jacobian(step.previous) * elements.inverse_rest[e];
        Matrix2<T> metric = transpose(f) * f;
        if (lead > 0) {
          const Matrix2<T> earlier = f - jacobian(step.last_step) * elements.inverse_rest[e];
          metric += T(lead) * (metric - transpose(earlier) * earlier);
        }
        step.inputs.past_metrics.set(e, metric);
      });
    });
  }

  template <class T, class Sink>
  PLIANT_SHARED PLIANT_INLINE void add(const StepOf<T>& step, int row, Sink& sink) const {
    const ElementsOf<T>& elements = step.model.elements;
    Shape::add(elements, this->range.first + row, sink, [&](int e, const auto& jacobian) PLIANT_INLINE {
      const Matrix2<T> f = jacobian(step.x) * elements.inverse_rest[e];
      return ViscousPoint<T>{f, elements.inverse_rest[e], T(0.5) * (transpose(f) * f - step.inputs.past_metrics[e]),
                             2 * step.rate() * elements.viscosity[e] * elements.area[e],
                             static_cast<double>(step.model.is_plane_stress)};
    });
  }

  PLIANT_SHARED Swelling<Shape> second_order(const Vectors& direction, double /*length*/) const {
    return {{{}, this->range}, direction, 0};
  }
};

}  // namespace pliant::core
