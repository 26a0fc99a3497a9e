#pragma once

#include "terms/laws/kinds.hpp"
#include "terms/step.hpp"
#include "terms/term.hpp"

namespace pliant::core {

PLIANT_SHARED inline bool has_limit(const Law& law) {
  bool found = false;
  Laws::with(law.kind, [&]<class Kind>(Kind) { found = HasLimit<Kind>; });
  return found;
}

/// It has no energy, and only watches the laws that have a limit.
struct Locking : Term {
  static constexpr bool has_rows = false;

  PLIANT_SHARED PLIANT_OUTLINE static int overstrained_node(const auto& team, const Step& step) {
    const Elements& elements = step.model.elements;
    const ElementScratch& found = step.scratch.elements;
    double first = elements.count();
    for (const ElementBlock& block : elements.blocks) {
      Laws::with(block.law.kind, [&]<class Kind>(Kind) {
        if constexpr (HasLimit<Kind>) {
          first = team.min(block.elements.count, first, [&](int row) -> double {
            const int e = block.elements.first + row;
            const double c = step.model.is_plane_stress ? found.log_thickness[e]
                             : step.model.is_axisymmetric
                                 ? log_of_positive(found.radius[e] / step.rest_shapes.radius[e])
                                 : 0;
            const auto strain = Strain<double>::with_thickness(squared_norm(found.f[e]), found.log_j[e], c);
            return elements.area[e] > 0 && Kind::is_locked(block.law, strain) ? e : elements.count();
          });
        }
      });
    }
    return first < elements.count() ? elements.nodes[0][static_cast<int>(first)] : -1;
  }
};

}  // namespace pliant::core
