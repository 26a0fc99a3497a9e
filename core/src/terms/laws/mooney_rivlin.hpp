#pragma once

// Mooney (1940) and Rivlin (1948): ψ = C₁₀ (Ī₁ − 3) + C₀₁ (Ī₂ − 3) + K/2 (ln J)².

#include "terms/laws/law.hpp"

namespace pliant::core {

struct MooneyRivlin {
  static LawType type() { return {"mooney_rivlin", {Key::number("C", "C", "kPa").list()}, true}; }

  static std::optional<Real> read(const Value& entry, LawOf<Real>& law) {
    const Value list = entry["C"];
    list.expect_list(2, "[C10, C01] in Pa");
    const Real c10 = list.real_at(0);
    const Real c01 = list.real_at(1);
    if (!(c10 >= limits::smallest)) list[0].fail("must be greater than 0, but is " + number_text(plain(c10)) + ".");
    if (!(c10 + c01 > 0)) list.fail("C10 + C01 is half of the shear modulus, so it must be greater than 0.");
    law.constants[0] = c01 / (2 * (c10 + c01));
    return 2 * (c10 + c01);
  }

  template <class T>
  PLIANT_SHARED PLIANT_INLINE static Expansion<T> density(const LawOf<T>& law, const Strain<T>& strain) {
    const T c01 = law.constants[0];
    const T c10 = 0.5 - c01;
    const Expansion<T> first = strain.first_invariant();
    const Expansion<T> second = strain.second_invariant();
    return strain.volumetric_energy(law.lambda)
        .plus(first, {c10 * (first.value - 3), c10})
        .plus(second, {c01 * (second.value - 3), c01});
  }
};

}  // namespace pliant::core
