#pragma once

// The energy that a state has, whatever has led to it.

#include "probes/probe_reader.hpp"
#include "terms/elements/fields.hpp"
#include "terms/terms.hpp"

namespace pliant::core {

/// Whether a state is only the scene as built. Its strokes have yet to set out, whatever their signals say.
template <class Team, class T>
PLIANT_STAGE bool is_as_built(const Team& team, const StepOf<T>& step) {
  return step.inputs.integrator.substep.end == 0 && !team.any(step.model.node_count, [&](int node) {
    return !(step.previous[node] == step.model.points.rest[node]);
  });
}

/// A static scene has none: its velocities only say how it follows its loads.
template <class Team, class T>
PLIANT_STAGE T kinetic_energy(const Team& team, const StepEndOf<T>& end, Range nodes) {
  if (end.model.integrator == Integrator::statics) return 0;
  return 0.5 * team.sum(nodes.count, [&](int i) {
    return end.model.points.mass[nodes.first + i] * squared_norm(end.velocities[nodes.first + i]);
  });
}

/// Of the elements between these nodes.
template <class Team, class T>
PLIANT_STAGE T strain_energy(const Team& team, const StepOf<T>& step, Range nodes) {
  if (is_as_built(team, step)) return 0;
  const ElementsOf<T>& elements = step.model.elements;
  T energy = team.sum(elements.count(), [&](int e) PLIANT_OUTLINE {
    return nodes.contains(elements.nodes[0][e]) ? ElementField<T>(step, e).eshelby().energy : T(0);
  });
  for_each_mesh_term(step.model, [&]<class Kind>(const Kind& term) {
    if constexpr (Kind::account == Account::stored) {
      energy += team.sum(term.range.count, [&](int row) PLIANT_OUTLINE {
        return nodes.contains(term.node(step.model, row, 0)) ? row_gradient(term, step, row) : T(0);
      });
    }
  });
  return energy;
}

}  // namespace pliant::core
