#pragma once

// Kelvin–Voigt viscosity: the second Piola–Kirchhoff stress 2 η Ė, which no rigid motion stirs. Over a step it is the
// gradient of ½ γ ΔE:ΔE, with γ = 2 η / h. In plane stress the thickness takes up the change of area, which adds
// (tr ΔE)². It is measured from the shape as built, whatever active material does.

#include "terms/elements/swelling.hpp"

namespace pliant::core {

struct ViscousPoint {
  Mat2 f;
  Mat2 inverse_rest;
  Mat2 change;      ///< ΔE
  double gamma;     ///< times the area
  double thinning;  ///< 1 in plane stress

  PLIANT_SHARED Mat2 resisting(const Mat2& strain) const { return strain + scaling(thinning * trace(strain)); }
  PLIANT_SHARED Mat2 stress() const { return gamma * resisting(change); }
  PLIANT_SHARED double energy() const { return 0.5 * contract(stress(), change); }
  PLIANT_SHARED Mat2 gradient() const { return f * stress() * transpose(inverse_rest); }
  PLIANT_SHARED PLIANT_INLINE JacobianHessian<double> hessian(double convexity) const {
    return JacobianHessian<double>::of(inverse_rest, [&](const Vec2& a, const Vec2& b) PLIANT_INLINE {
      const Mat2 shear = dot(a, b) * (f * transpose(f)) + outer(f * b, f * a);
      return (0.5 * gamma) * shear + (thinning * gamma) * outer(f * a, f * b) +
             scaling(blend(dot(a, stress() * b), 0.0, convexity));
    });
  }
};

template <class T>
PLIANT_SHARED PLIANT_INLINE inline T viscous_gamma(const StepOf<T>& step, int e) {
  return 2 * step.rate() * step.model.elements.viscosity[e] * step.model.elements.area[e];
}

/// The same for a quadrilateral's bending, in which the fibres narrow as freely as they would without viscosity.
template <class T>
PLIANT_SHARED PLIANT_INLINE inline T bending_gamma(const StepOf<T>& step, int e) {
  const ElementsOf<T>& elements = step.model.elements;
  const T narrowing = elements.bending_modulus[e] / (2 * elements.mu[e]) - 1;
  const T rates = 1 + square(narrowing) + static_cast<double>(step.model.is_plane_stress) * square(1 - narrowing);
  return viscous_gamma(step, e) * rates / 12;
}

PLIANT_SHARED PLIANT_INLINE inline Bending<double> viscous_bending(const Step& step, int e) {
  const Hourglass<double> mode = Quadrilaterals::hourglass(step.model.elements, e, step.x);
  const Vec2 change = mode.q - step.inputs.past_bending[e];
  const double gamma = bending_gamma(step, e);
  return {mode, 0.5 * gamma * squared_norm(change), gamma * change, scaling(gamma)};
}

/// Its adjoint has a closed form (terms/sensitivities.cpp).
template <class Shape>
struct Viscosity : ElementTerm<Shape> {
  static constexpr Account account = Account::dissipated;

  static void begin_step(const auto& /*team*/, const StepOf<Real>& /*step*/) {}

  /// Finds the strain that would mean no rate.
  PLIANT_SHARED void begin_step(const auto& team, const Step& step) const {
    if (this->range.count == 0) return;
    const Elements& elements = step.model.elements;
    const double lead = step.inputs.integrator.lead;
    team.for_each(this->range.count, [&](int row) {
      Shape::for_points(elements, this->range.first + row, [&](int e, const auto& jacobian) PLIANT_INLINE {
        const Mat2 last = jacobian(step.previous);
        const Mat2 earlier = lead > 0 ? last - jacobian(step.last_step) : last;
        const auto metric = [&](const Mat2& j) {
          return transpose(j * elements.inverse_rest[e]) * (j * elements.inverse_rest[e]);
        };
        step.inputs.past_metrics.set(e, metric(last) + lead * (metric(last) - metric(earlier)));
        if constexpr (Shape::width == 4) {
          const Vec2 warp = Shape::warp(elements, e, step.previous);
          const Vec2 q = inverse(last) * warp;
          step.inputs.past_bending[e] =
              q + lead * (q - inverse(earlier) * (warp - Shape::warp(elements, e, step.last_step)));
        }
      });
    });
  }

  PLIANT_SHARED PLIANT_INLINE static ViscousPoint point_at(const Step& step, int e, const Mat2& jacobian) {
    const Mat2 inverse_rest = step.model.elements.inverse_rest[e];
    const Mat2 f = jacobian * inverse_rest;
    return {f, inverse_rest, 0.5 * (transpose(f) * f - step.inputs.past_metrics[e]), viscous_gamma(step, e),
            static_cast<double>(step.model.is_plane_stress)};
  }

  PLIANT_SHARED PLIANT_INLINE void add(const Step& step, int row, auto& sink) const {
    const Elements& elements = step.model.elements;
    const auto at = [&](int e, const auto& jacobian) PLIANT_INLINE { return point_at(step, e, jacobian(step.x)); };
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
