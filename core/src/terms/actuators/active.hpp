#pragma once

// Active material, by the multiplicative decomposition F = Fₑ A (Rodriguez, Hoger and McCulloch, 1994): its energy is
// that of elements whose rest shapes have been mapped by the stretch A.

#include "terms/actuators/tables.hpp"

namespace pliant::core {

template <class T>
struct Active {
  Array<int> elements;     ///< soft ones only, none twice
  Vector2<T> fiber{1, 0};  ///< unit
  int stretch = 0;         ///< channel, along the fibre
  int transverse = 0;      ///< channel, across it; the same as `stretch` if there is no fibre

  static ActuatorType type() { return {"active", {"elements", "stretch", "fiber", "transverse"}}; }

  static Active read(ActuatorReader& reader) {
    const Value& entry = reader.entry;
    Active region{reader.active_elements(reader.triangles("elements"))};
    if (region.elements.empty())
      entry.fail("selects no soft element, and only soft material can be active. Select some.");
    region.stretch = region.transverse = reader.scalar("stretch", Domain::positive);
    if (entry["fiber"]) {
      const Real angle = entry["fiber"].angle_or_zero();
      region.fiber = reader.direction({cos(angle), sin(angle)});
      region.transverse = reader.scalar_or("transverse", 1, Domain::positive);
    } else if (entry["transverse"]) {
      entry["transverse"].fail(R"(is the stretch across a fibre. Add "fiber", the fibre's angle.)");
    }
    return region;
  }

  /// Where regions overlap A = A₁ A₂ …, so F A⁻¹ takes the last one first.
  PLIANT_SHARED void begin_step(const auto& team, const StepOf<T>& step) const {
    const T across = step.signal(transverse);
    const Matrix2<T> a = scaling(across) + (step.signal(stretch) - across) * outer(fiber, fiber);
    const Matrix2<T> unstretch = inverse(a);
    const T growth = determinant(a);
    auto& shapes = step.inputs.stretched;
    team.for_each(elements.size(), [&](int i) {
      shapes.inverse_rest.set(elements[i], shapes.inverse_rest[elements[i]] * unstretch);
      shapes.area[elements[i]] *= growth;
    });
  }
};

}  // namespace pliant::core
