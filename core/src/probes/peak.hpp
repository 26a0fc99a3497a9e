#pragma once

// The greatest stress or strain in a body.

#include "probes/probe_reader.hpp"
#include "terms/elements/fields.hpp"

namespace pliant::core {

template <bool is_stress>
struct Peak {
  Range triangles;

  static ProbeType type() {
    return {is_stress ? "max_stress" : "max_strain", is_stress ? "Pa" : "", 1, ProbeNeeds::motion, {"body"}};
  }
  static Peak read(ProbeReader& reader) {
    if (reader.model.has_condensed_unknowns()) reader.probe.needs = ProbeNeeds::gradient;
    return {reader.model.bodies[reader.body()].triangles};
  }

  template <class T>
  PLIANT_SHARED Vector2<T> measure(const auto& team, const StepEndOf<T>& end) const {
    return {team.max(triangles.count, [&](int i) PLIANT_OUTLINE {
      const int e = end.model.element_of_triangle[triangles.first + i];
      if (e < 0) return T(0);
      const ElementField<T> field(end, e);
      return is_stress ? von_mises(field.cauchy_stress()) : equivalent_strain(field.green_strain());
    })};
  }
};

using MaxStress = Peak<true>;
using MaxStrain = Peak<false>;

}  // namespace pliant::core
