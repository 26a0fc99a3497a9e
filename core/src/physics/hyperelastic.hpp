#pragma once

// Any isotropic material, in plane strain or plane stress, per unit of its shear modulus.
//
// Its energy density is a function of i = F:F, b = ln det F and c, the logarithm of the stretch across the plane.
// Plane strain has c = 0, and plane stress the c of least energy.

#include "energy/convexity.hpp"
#include "model/model.hpp"

namespace pliant::core {

/// A function of i, b and c, with its first and second derivatives.
template <class T>
struct Expansion {
  T value, i, b, c, ii, ib, ic, bb, bc, cc;

  /// Adds f(x), given f and its two derivatives there.
  PLIANT_SHARED void add(const Expansion& x, T f, T slope, T bend) {
    value += f;
    i += slope * x.i;
    b += slope * x.b;
    c += slope * x.c;
    ii += slope * x.ii + bend * x.i * x.i;
    ib += slope * x.ib + bend * x.i * x.b;
    ic += slope * x.ic + bend * x.i * x.c;
    bb += slope * x.bb + bend * x.b * x.b;
    bc += slope * x.bc + bend * x.b * x.c;
    cc += slope * x.cc + bend * x.c * x.c;
  }
};

/// ½ (I₁ − 3) − ln J + ½ λ (ln J)²
template <class T>
PLIANT_SHARED Expansion<T> neo_hookean_density(const LawOf<T>& law, T i, T b, T c) {
  const T across = c == 0 && is_constant(c) ? T(1) : exp(2 * c);
  const T log_j = b + c;
  const T pressure = law.lambda * log_j - 1;
  return {0.5 * (i + across - 3) + (0.5 * law.lambda * log_j - 1) * log_j,
          0.5,
          pressure,
          across + pressure,
          0,
          0,
          0,
          law.lambda,
          law.lambda,
          2 * across + law.lambda};
}

/// A cubic in Ī₁ − 3 (Yeoh) and a term in Ī₂ − 3 (Mooney–Rivlin), of the shape at constant volume, plus ½ K (ln J)².
template <class T>
PLIANT_SHARED Expansion<T> rubber_density(const LawOf<T>& law, T i, T b, T c) {
  const T across = c == 0 && is_constant(c) ? T(1) : exp(2 * c);
  const T log_j = b + c;
  const T bulk = law.lambda + 2.0 / 3;
  Expansion<T> total{0.5 * bulk * square(log_j), 0, bulk * log_j, bulk * log_j, 0, 0, 0, bulk, bulk, bulk};

  constexpr double k = -2.0 / 3;
  const T q = exp(k * log_j);
  const T x = (i + across) * q;
  const T x_c = 2 * across * q + k * x;
  const T first = 0.5 * (1 - law.mooney);
  const T e = x - 3;
  total.add({x, q, k * x, x_c, 0, k * q, k * q, k * k * x, k * x_c, (4 + 2 * k) * across * q + k * x_c},
            e * (first + e * (law.second + e * law.third)), first + e * (2 * law.second + 3 * e * law.third),
            2 * law.second + 6 * e * law.third);
  if (law.mooney == 0 && is_constant(law.mooney)) return total;

  // Ī₂ is the sum of two exponentials: that of the area in the plane, and that of the areas across it.
  const T within = 1 / (q * across);  // exp(2 b) q²
  const T slope = across * square(q);
  const T other = i * slope;
  constexpr double up = 2 + 2 * k;
  constexpr double down = 2 * k;
  const T y = within + other;
  total.add({y, slope, up * within + down * other, down * within + up * other, 0, down * slope, up * slope,
             up * up * within + down * down * other, up * down * y, down * down * within + up * up * other},
            0.5 * law.mooney * (y - 3), 0.5 * law.mooney, 0);
  return total;
}

/// A material at one deformation gradient.
template <class T>
class Hyperelastic {
 public:
  PLIANT_STAGE Hyperelastic(const LawOf<T>& law, const Matrix2<T>& f, bool is_plane_stress)
      : f_(f), inverse_j_(1 / determinant(f)) {
    const T i = squared_norm(f);
    const T b = log_of_positive(determinant(f));
    if (is_plane_stress) c_ = -law.lambda / (law.lambda + 2) * b;  // as small strains would have it
    for (int iteration = 0;; ++iteration) {
      psi_ = law.is_rubber ? rubber_density(law, i, b, c_) : neo_hookean_density(law, i, b, c_);
      if (!is_plane_stress) return;
      const T stiffness = max(psi_.cc, T(0.1));
      const T change = clamp(-psi_.c / stiffness, T(-0.5), T(0.5));
      c_ += change;
      if (abs(change) > 1e-9 && iteration < 100) continue;
      condense(change, stiffness);
      return;
    }
  }

  [[nodiscard]] PLIANT_SHARED T energy_density() const { return psi_.value; }
  [[nodiscard]] PLIANT_SHARED T log_thickness() const { return c_; }
  /// The first Piola–Kirchhoff stress.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> stress() const {
    return (2 * psi_.i) * f_ + (psi_.b * inverse_j_) * cofactor(f_);
  }
  /// The Kirchhoff stress across the plane.
  [[nodiscard]] PLIANT_SHARED T stress_across() const { return psi_.c; }

  /// The Hessian's block between two nodes whose shape functions have the gradients a and b.
  [[nodiscard]] PLIANT_STAGE Matrix2<T> block(const Vector2<T>& a, const Vector2<T>& b, double convexity) const {
    const auto convex = [&](T exact, T limit) { return blend(exact, clamp(exact, -limit, limit), convexity); };
    const auto positive = [&](T exact) { return blend(exact, max(exact, T(0)), convexity); };
    const T shear = positive(2 * psi_.i) * dot(a, b);
    const T twist = convex(psi_.b * inverse_j_, max(2 * psi_.i, T(0))) * cross(a, b);
    const T stretching = 4 * psi_.ii;
    const T swelling = psi_.bb - psi_.b;
    const T mixed = convex(2 * psi_.ib, sqrt(max(stretching, T(0)) * max(swelling, T(0))));
    const Matrix2<T> g = inverse_j_ * cofactor(f_);
    return Matrix2<T>{shear, twist, -twist, shear} + outer(f_ * a, positive(stretching) * (f_ * b) + mixed * (g * b)) +
           outer(g * a, mixed * (f_ * b) + positive(swelling) * (g * b));
  }

 private:
  /// Takes Newton's last step in c to first order, and lets c follow i and b from there.
  PLIANT_SHARED void condense(T change, T stiffness) {
    psi_.value += 0.5 * psi_.c * change;
    psi_.i += psi_.ic * change;
    psi_.b += psi_.bc * change;
    psi_.c = 0;
    psi_.ii -= psi_.ic * psi_.ic / stiffness;
    psi_.ib -= psi_.ic * psi_.bc / stiffness;
    psi_.bb -= psi_.bc * psi_.bc / stiffness;
  }

  Matrix2<T> f_;
  T inverse_j_;
  T c_ = 0;
  Expansion<T> psi_{};
};

}  // namespace pliant::core
