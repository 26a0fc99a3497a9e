#pragma once

// Yeoh (1993): ψ = C₁ e + C₂ e² + C₃ e³ + K/2 (ln J)², with e = Ī₁ − 3.

#include "terms/laws/law.hpp"

namespace pliant::core {

struct Yeoh {
  static LawType type() {
    return {"yeoh",
            {Key::number("C", "C", "kPa").list().about("Yeoh's [C1, C2, C3], or Mooney and Rivlin's [C10, C01].")},
            true};
  }

  static std::optional<Real> read(const Value& entry, LawOf<Real>& law) {
    const Value list = entry["C"];
    if (!list.is_list() || list.size() < 1 || list.size() > 3) list.expect_list(3, "[C1, C2, C3] in Pa");
    Real c[3];
    for (int i = 0; i < list.size(); ++i) c[i] = list.real_at(i);
    if (!(c[0] >= limits::smallest)) list[0].fail("must be greater than 0, but is " + number_text(plain(c[0])) + ".");
    return set(law, c[0], c[1], c[2]);
  }

  static Real set(LawOf<Real>& law, Real c1, Real c2, Real c3) {
    law.constants[0] = c2 / (2 * c1);
    law.constants[1] = c3 / (2 * c1);
    return 2 * c1;
  }

  template <class T>
  PLIANT_SHARED PLIANT_INLINE static Expansion<T> density(const LawOf<T>& law, const Strain<T>& strain) {
    const T c2 = law.constants[0];
    const T c3 = law.constants[1];
    const Expansion<T> invariant = strain.first_invariant();
    const T e = invariant.value - 3;
    return strain.volumetric_energy(law.lambda)
        .plus(invariant, {e * (0.5 + e * (c2 + e * c3)), 0.5 + e * (2 * c2 + 3 * e * c3), 2 * c2 + 6 * e * c3});
  }
};

}  // namespace pliant::core
