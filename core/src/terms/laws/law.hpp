#pragma once

// What an isotropic hyperelastic law is written with. A law is a struct with
//
//     type()                 its name as a material's "model", and the Keys that it adds
//     read(entry, law)       checks those and fills in law.constants. It returns the shear modulus, or none to use "E"
//     density(law, strain)   the energy density per unit of that modulus, without a branch, so that blocks vectorise
//     is_locked(law, strain) if it has a limit: whether the strain is past it, which fails a run that ends there
//
// The density is a function of i = F:F, b = ln det F and c, the logarithm of the stretch across the plane. Plane strain
// has c = 0, and plane stress the c of least energy.

#include <optional>
#include <string_view>

#include "model/elements.hpp"
#include "scene/value.hpp"
#include "terms/sink.hpp"

namespace pliant::core {

/// Whether a law is still accurate when it is evaluated in floats.
template <class Law>
concept HasSinglePrecision = Law::has_single_precision;

template <class Law>
concept HasLimit = requires {
  &Law::is_locked;
};

struct LawType {
  std::string_view name;
  std::vector<Key> keys;
  bool is_rubber = false;  ///< its constants are fitted at constant volume, so "nu" is near ½ by default
};

/// A function of i, b and c, with its first and second derivatives.
template <class T>
struct Expansion {
  T value, i, b, c, ii, ib, ic, bb, bc, cc;

  /// This plus f(x), by the chain rule.
  PLIANT_SHARED PLIANT_INLINE Expansion plus(const Expansion& x, const Potential<T>& f) const {
    const auto second = [&](T of_x, T by_one, T by_other) { return f.slope * of_x + f.curvature * by_one * by_other; };
    return {value + f.value,
            i + f.slope * x.i,
            b + f.slope * x.b,
            c + f.slope * x.c,
            ii + second(x.ii, x.i, x.i),
            ib + second(x.ib, x.i, x.b),
            ic + second(x.ic, x.i, x.c),
            bb + second(x.bb, x.b, x.b),
            bc + second(x.bc, x.b, x.c),
            cc + second(x.cc, x.c, x.c)};
  }
};

template <class T>
struct Strain {
  T i;
  T b;
  T c = 0;
  T across = 1;  ///< exp(2 c)

  PLIANT_SHARED static Strain with_thickness(T i, T b, T c) { return {i, b, c, exp_of_moderate(2 * c)}; }

  /// ½ K (ln J)², with the bulk modulus that goes with Lamé's λ.
  PLIANT_SHARED Expansion<T> volumetric_energy(T lambda) const {
    const T bulk = lambda + 2.0 / 3;
    const T pressure = bulk * (b + c);
    return {0.5 * pressure * (b + c), 0, pressure, pressure, 0, 0, 0, bulk, bulk, bulk};
  }

  /// The isochoric invariant Ī₁ = J^(−2/3) I₁.
  PLIANT_SHARED PLIANT_INLINE Expansion<T> first_invariant() const {
    constexpr double k = -2.0 / 3;
    const T q = exp_of_moderate(k * (b + c));
    const T x = (i + across) * q;
    const T x_c = 2 * across * q + k * x;
    return {x, q, k * x, x_c, 0, k * q, k * q, k * k * x, k * x_c, (4 + 2 * k) * across * q + k * x_c};
  }

  /// Ī₂ = J^(−4/3) I₂ is the sum of two exponentials: that of the area in the plane, and that of the areas across it.
  PLIANT_SHARED PLIANT_INLINE Expansion<T> second_invariant() const {
    constexpr double up = 2.0 / 3;
    constexpr double down = -4.0 / 3;
    const T q = exp_of_moderate(-up * (b + c));
    const T within = 1 / (q * across);  // exp(2 b) q²
    const T slope = across * square(q);
    const T other = i * slope;
    return {within + other,
            slope,
            up * within + down * other,
            down * within + up * other,
            0,
            down * slope,
            up * slope,
            up * up * within + down * down * other,
            up * down * (within + other),
            down * down * within + up * up * other};
  }
};

}  // namespace pliant::core
