#pragma once

// Plane strain neo-Hookean material: ψ = μ/2 (F:F − 2) − μ ln J + λ/2 (ln J)², with J = det F.

#include "energy/convexity.hpp"
#include "math/single.hpp"

namespace pliant::core {

/// δ²ψ = shear · δF:δF + bulk · (cof F : δF)² + twist · 2 det δF
template <class T>
struct Tangent {
  T shear;
  T bulk;
  T twist;
};

/// A deformation gradient F, and the two functions of J that are slow to work out.
template <class T>
struct Deformation {
  Matrix2<T> gradient;
  T log_j;
  T inverse_j;

  PLIANT_SHARED static Deformation of(const Matrix2<T>& f) {
    return {f, log_of_positive(determinant(f)), 1 / determinant(f)};
  }
};

template <class T>
struct NeoHookean {
  T mu;
  T lambda;

  [[nodiscard]] PLIANT_SHARED T energy_density(const Deformation<T>& f) const {
    return T(0.5) * mu * (squared_norm(f.gradient) - 2) + (T(0.5) * lambda * f.log_j - mu) * f.log_j;
  }

  /// ∂ψ/∂F, the first Piola–Kirchhoff stress.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> stress(const Deformation<T>& f) const {
    return mu * f.gradient + ((lambda * f.log_j - mu) * f.inverse_j) * cofactor(f.gradient);
  }

  [[nodiscard]] PLIANT_SHARED Tangent<T> tangent(const Deformation<T>& f, double convexity) const {
    const T twist = (lambda * f.log_j - mu) * f.inverse_j;
    const T bulk = (lambda * f.inverse_j - twist) * f.inverse_j;
    // |2 det δF| ≤ δF:δF, so a twist within ±μ cannot make the sum negative.
    return {mu, blend(bulk, max(bulk, T(0)), convexity), blend(twist, clamp(twist, -mu, mu), convexity)};
  }

  /// The Cauchy stress that keeps the depth from changing.
  [[nodiscard]] PLIANT_SHARED T out_of_plane_stress(const Deformation<T>& f) const {
    return lambda * f.log_j * f.inverse_j;
  }
};

}  // namespace pliant::core
