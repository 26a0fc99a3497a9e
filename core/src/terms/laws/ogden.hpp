#pragma once

// Ogden (1972): ψ = Σ μₚ/αₚ (λ̄₁^αₚ + λ̄₂^αₚ + λ̄₃^αₚ − 3) + K/2 (ln J)², with the isochoric stretches λ̄ = J^(−1/3) λ.
//
// It needs no eigenvalues. The stretches are exp(d ± θ/2) and exp(−2d), where d = b/6 − c/3 and cosh θ = z = i / 2eᵇ.
// So a term's sum is 2 exp(α d) cosh(α θ/2) + exp(−2α d), which is smooth in z even where two stretches are equal.

#include "terms/laws/law.hpp"

namespace pliant::core {

struct Ogden {
  static constexpr int most_terms = Law::most_constants / 2;
  /// The sizes of an exponent. A smaller one loses its term in rounding, and a larger one overflows.
  static constexpr double least_exponent = 0.01;
  static constexpr double most_exponent = 30;

  static LawType type() {
    return {"ogden",
            {Key::number("moduli", "Moduli", "kPa")
                 .list()
                 .about("Ogden's own mu, for up to three terms of mu / alpha times the stretches to the power alpha. "
                        "The shear modulus is half the sum of mu alpha. From Abaqus's mu, take 2 mu / alpha."),
             Key::number("exponents", "Exponents")
                 .list()
                 .at_least(-most_exponent)
                 .at_most(most_exponent)
                 .about("Ogden's alpha, for each of the moduli.")},
            true};
  }

  static std::optional<Real> read(const Value& entry, LawOf<Real>& law) {
    const Value moduli = entry["moduli"];
    const Value exponents = entry["exponents"];
    if (!moduli.is_list() || moduli.size() < 1 || moduli.size() > most_terms)
      moduli.expect_list(most_terms, "one to three moduli, such as [mu1, mu2, mu3] in Pa");
    exponents.expect_list(moduli.size(), "an exponent for each of the moduli");
    Real shear_modulus = 0;
    for (int p = 0; p < moduli.size(); ++p) {
      const Real exponent = law.constants[most_terms + p] = exponents[p].real();
      if (abs(plain(exponent)) < least_exponent)
        exponents[p].fail("must be at least 0.01 away from 0, as its modulus is divided by it.");
      shear_modulus += 0.5 * moduli[p].real() * exponent;
    }
    if (!(shear_modulus >= limits::smallest)) {
      moduli.fail("give a shear modulus of " + number_text(plain(shear_modulus)) +
                  " Pa, which must be greater than 0. It is half the sum of each modulus times its exponent, as Ogden "
                  "has it. If these are Abaqus's, whose sum is the shear modulus, multiply each by 2 / exponent.");
    }
    for (int p = 0; p < moduli.size(); ++p)
      law.constants[p] = moduli[p].real() / (law.constants[most_terms + p] * shear_modulus);
    return shear_modulus;
  }

  template <class T>
  PLIANT_SHARED PLIANT_BULKY static Expansion<T> density(const LawOf<T>& law, const Strain<T>& strain) {
    const T z_by_i = 0.5 * exp_of_moderate(-strain.b);
    const T z = strain.i * z_by_i;
    const T d = strain.b / 6 - strain.c / 3;
    const Angle<T> angle = Angle<T>::of(z);

    T value = 0, by_z = 0, by_d = 0, by_zz = 0, by_zd = 0, by_dd = 0;
    PLIANT_UNROLL
    for (int p = 0; p < most_terms; ++p) {
      const T weight = law.constants[p];
      const T alpha = law.constants[most_terms + p];
      const Potential<T> shear = angle.cosh_of_multiple(0.5 * alpha);
      const T power = exp_of_moderate(alpha * d);
      const T within = 2 * weight * power;
      const T across = weight / square(power);
      value = value + (within * shear.value + across - 3 * weight);
      by_z = by_z + within * shear.slope;
      by_d = by_d + alpha * (within * shear.value - 2 * across);
      by_zz = by_zz + within * shear.curvature;
      by_zd = by_zd + alpha * within * shear.slope;
      by_dd = by_dd + square(alpha) * (within * shear.value + 4 * across);
    }

    const Expansion<T> volume = strain.volumetric_energy(law.lambda);
    const T sixth = by_zd / 6;
    const T mixed = sixth - by_z - z * by_zz;
    return {.value = volume.value + value,
            .i = z_by_i * by_z,
            .b = volume.b + (by_d / 6 - z * by_z),
            .c = volume.c - by_d / 3,
            .ii = square(z_by_i) * by_zz,
            .ib = z_by_i * mixed,
            .ic = -2 * z_by_i * sixth,
            .bb = volume.bb + (by_dd / 36 - z * (mixed + sixth)),
            .bc = volume.bc + (2 * z * sixth - by_dd / 18),
            .cc = volume.cc + by_dd / 9};
  }

 private:
  /// θ = acosh z.
  template <class T>
  struct Angle {
    T z;
    T theta;  ///< these two are of no use where z is near 1, but are finite there too
    T inverse_sinh;

    PLIANT_SHARED static bool is_small(T z) { return plain(z) < 1 + 1e-4; }

    PLIANT_SHARED PLIANT_INLINE static Angle of(T z) {
      const T apart = is_small(z) ? T(2) : z;
      const T sinh = sqrt((apart - 1) * (apart + 1));
      return {z, log_of_positive(apart + sinh), 1 / sinh};
    }

    /// cosh(a θ) as a function of z, which is Chebyshev's. Near 1 its derivatives are 0 / 0, and its series is exact.
    PLIANT_SHARED PLIANT_INLINE Potential<T> cosh_of_multiple(T a) const {
      const T w = z - 1;
      const T c1 = square(a);
      const T c2 = c1 * (c1 - 1) / 6;
      const T c3 = c2 * (c1 - 4) / 15;
      const T c4 = c3 * (c1 - 9) / 28;
      const T half = 0.5 * exp_of_moderate(a * theta);
      const T value = half + 0.25 / half;
      const T slope = a * (half - 0.25 / half) * inverse_sinh;
      const bool is_series = is_small(z);
      return {is_series ? 1 + w * (c1 + w * (c2 + w * (c3 + w * c4))) : value,
              is_series ? c1 + w * (2 * c2 + w * (3 * c3 + w * (4 * c4))) : slope,
              is_series ? 2 * c2 + w * (6 * c3 + w * (12 * c4)) : (c1 * value - z * slope) * square(inverse_sinh)};
    }
  };
};

}  // namespace pliant::core
