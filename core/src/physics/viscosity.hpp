#pragma once

// Kelvin–Voigt viscosity: the second Piola–Kirchhoff stress 2 η Ė, which no rigid motion stirs. Over a step it is the
// gradient of ½ γ ΔE:ΔE, with γ = 2 η / h. In plane stress the thickness takes up the change of area, which adds (tr
// ΔE)².

#include "energy/convexity.hpp"
#include "math/linear.hpp"

namespace pliant::core {

template <class T>
class Viscous {
 public:
  /// `past` is the FᵀF at which there would be no stress.
  PLIANT_SHARED Viscous(const Matrix2<T>& f, const Matrix2<T>& past, T gamma, bool is_plane_stress)
      : f_(f), change_(T(0.5) * (transpose(f) * f - past)), gamma_(gamma), thinning_(is_plane_stress ? 1 : 0) {}

  [[nodiscard]] PLIANT_SHARED T energy_density() const {
    return 0.5 * gamma_ * (squared_norm(change_) + thinning_ * square(trace(change_)));
  }
  [[nodiscard]] PLIANT_SHARED Matrix2<T> stress() const { return f_ * second_stress(); }

  /// As Hyperelastic::block.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> block(const Vector2<T>& a, const Vector2<T>& b, double convexity) const {
    const Matrix2<T> shear = dot(a, b) * (f_ * transpose(f_)) + outer(f_ * b, f_ * a);
    return (0.5 * gamma_) * shear + (thinning_ * gamma_) * outer(f_ * a, f_ * b) +
           scaling(blend(dot(a, second_stress() * b), T(0), convexity));
  }

 private:
  [[nodiscard]] PLIANT_SHARED Matrix2<T> second_stress() const {
    return gamma_ * (change_ + scaling(thinning_ * trace(change_)));
  }

  Matrix2<T> f_;
  Matrix2<T> change_;
  T gamma_;
  double thinning_;
};

}  // namespace pliant::core
