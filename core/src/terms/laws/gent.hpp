#pragma once

// Gent (1996): ψ = −μ Jm/2 ln s + K/2 (ln J)², where s = 1 − (Ī₁ − 3) / Jm is the slack that is left in the chains.

#include "terms/laws/law.hpp"

namespace pliant::core {

struct Gent {
  /// Below this the logarithm goes on as its Taylor parabola, so that an iterate may overshoot the limit and come back.
  static constexpr double least_slack = 1e-3;

  static LawType type() {
    return {"gent",
            {Key::number("shear_modulus", "Shear modulus", "kPa").above(0).about("Gent's, at small strain."),
             Key::number("Jm", "Jm")
                 .at_least(0.01)
                 .at_most(1e6)
                 .about("Gent's limit of I1 - 3. A strip locks up at a stretch of about the root of Jm + 3.")},
            true};
  }

  static std::optional<Real> read(const Value& entry, LawOf<Real>& law) {
    const Real shear_modulus = entry["shear_modulus"].real();
    law.constants[0] = entry["Jm"].real();
    return shear_modulus;
  }

  template <class T>
  PLIANT_SHARED PLIANT_BULKY static Expansion<T> density(const LawOf<T>& law, const Strain<T>& strain) {
    const T limit = law.constants[0];
    const Expansion<T> invariant = strain.first_invariant();
    const T used = (invariant.value - 3) / limit;
    const T slack = plain(used) < 1 - least_slack ? 1 - used : T(least_slack);
    const T inverse = 1 / slack;
    // Short of the parabola this is what rounding took from `slack`, which keeps small strains accurate at a large Jm.
    const T beyond = (used - (1 - slack)) * inverse;
    return strain.volumetric_energy(law.lambda)
        .plus(invariant, {0.5 * limit * (beyond * (1 + 0.5 * beyond) - log_of_positive(slack)),
                          0.5 * inverse * (1 + beyond), 0.5 * square(inverse) / limit});
  }

  /// I₁ counts as well as Ī₁, or a rubber that is forced on would pass its limit by swelling.
  PLIANT_SHARED static bool is_locked(const Law& law, const Strain<double>& strain) {
    return max(strain.i + strain.across, strain.first_invariant().value) - 3 > (1 - least_slack) * law.constants[0];
  }
};

}  // namespace pliant::core
