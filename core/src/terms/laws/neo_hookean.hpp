#pragma once

// Compressible neo-Hookean material (Bonet and Wood, 1997): ψ = μ/2 (I₁ − 3) − μ ln J + λ/2 (ln J)².

#include "terms/laws/law.hpp"

namespace pliant::core {

struct NeoHookean {
  static constexpr bool has_single_precision = true;

  static LawType type() {
    return {"neo_hookean", {Key::number("E", "Young’s modulus", "MPa").above(0).by_default(default_modulus)}};
  }
  static std::optional<Real> read(const Value& /*entry*/, LawOf<Real>& /*law*/) { return {}; }

  template <class T>
  PLIANT_SHARED PLIANT_INLINE static Expansion<T> density(const LawOf<T>& law, const Strain<T>& strain) {
    const T log_j = strain.b + strain.c;
    const T pressure = law.lambda * log_j - 1;
    return {.value = T(0.5) * (strain.i + (strain.across - 3)) + (T(0.5) * law.lambda * log_j - 1) * log_j,
            .i = T(0.5),
            .b = pressure,
            .c = strain.across + pressure,
            .bb = law.lambda,
            .bc = law.lambda,
            .cc = 2 * strain.across + law.lambda};
  }
};

}  // namespace pliant::core
