#pragma once

// Plane strain neo-Hookean material: ψ = μ/2 (F:F − 2) − μ ln J + λ/2 (ln J)², with J = det F.

#include "math/linear.hpp"
#include "physics/convexity.hpp"

namespace pliant::core {

/// δ²ψ = shear · δF:δF + bulk · (cof F : δF)² + twist · 2 det δF
template <class T>
struct Tangent {
  T shear;
  T bulk;
  T twist;
};

template <class T>
struct NeoHookean {
  T mu;
  T lambda;

  [[nodiscard]] PLIANT_SHARED T energy_density(const Matrix2<T>& f) const {
    const T log_j = log_of_positive(determinant(f));
    return 0.5 * mu * (squared_norm(f) - 2) + (0.5 * lambda * log_j - mu) * log_j;
  }

  /// ∂ψ/∂F, the first Piola–Kirchhoff stress.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> stress(const Matrix2<T>& f) const {
    const T j = determinant(f);
    return mu * f + ((lambda * log_of_positive(j) - mu) / j) * cofactor(f);
  }

  [[nodiscard]] PLIANT_SHARED Tangent<T> tangent(const Matrix2<T>& f, double convexity) const {
    const T j = determinant(f);
    const T twist = (lambda * log_of_positive(j) - mu) / j;
    const T bulk = (lambda / j - twist) / j;
    // |2 det δF| ≤ δF:δF, so a twist within ±μ cannot make the sum negative.
    return {mu, blend(bulk, max(bulk, T(0)), convexity), blend(twist, clamp(twist, -mu, mu), convexity)};
  }

  /// The Cauchy stress that keeps the depth from changing.
  [[nodiscard]] PLIANT_SHARED T out_of_plane_stress(const Matrix2<T>& f) const {
    const T j = determinant(f);
    return lambda * log_of_positive(j) / j;
  }
};

}  // namespace pliant::core
