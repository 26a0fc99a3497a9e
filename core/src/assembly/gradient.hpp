#pragma once

// The energy and the gradient of terms.

#include "assembly/slots.hpp"

namespace pliant::core {

PLIANT_SHARED PLIANT_OUTLINE void gather(const auto& team, const Array<GradientSlot>& slots, int count, double factor,
                                         Vectors& gradient) {
  team.for_each_by_key(
      count, [&](int i) { return slots[i].point; },
      [&](int i) { gradient[slots[i].point] += factor * slots[i].value; });
}

PLIANT_SHARED PLIANT_OUTLINE double total(const auto& team, const Array<double>& values, int count) {
  return team.sum(count, [&](int i) { return values[i]; });
}

/// Adds factor times the gradient of a term whose slots are not fixed, and returns its energy.
template <class Team, class Term>
PLIANT_SHARED PLIANT_OUTLINE double add_gradient(const Assembly<Team>& assembly, const Term& term, const Step& step,
                                                 Vectors& gradient, double factor = 1, bool on_colliders = false) {
  const Team& team = assembly.team;
  Slots& slots = assembly.slots;
  const int rows = term.rows(step);
  double energy = 0;
  for (int first = 0; first < rows; first += Slots::batch) {
    const Range summed{first, min(+Slots::batch, rows - first)};
    const auto write = [&](Range batch) {
      return team.collect(batch.count, slots.gradients, [&](int i, Emitter<GradientSlot>& emit) {
        slots.energies[batch.first + i - first] = row_gradient(term, step, batch.first + i, [&](int a, const Vec2& v) {
          if (a < step.model.node_count || on_colliders) emit({a, v});
        });
      });
    };
    in_batches(summed, slots.gradients.size(), write,
               [&](int count) { gather(team, slots.gradients, count, factor, gradient); });
    if (!Term::is_lagged) energy += total(team, slots.energies, summed.count);
  }
  return energy;
}

/// Adds the gradient of as(term) for each of the mesh's terms, and returns their energy.
template <class Team, class As>
PLIANT_SHARED double add_mesh_gradient(const Assembly<Team>& assembly, const Step& step, Vectors& gradient,
                                       const As& as) {
  Slots& slots = assembly.slots;
  double* own = coordinates(slots.mesh_gradients);
  double energy = 0;
  for_each_mesh_term(step.model, [&]<class Kind>(const Kind& mesh_term) {
    const auto term = as(mesh_term);
    const int count = term.range.count;
    energy +=
        assembly.team.sum(count, row_body<Kind>([&step, term, own, count](int row) PLIANT_INLINE {
                            int slot = row;
                            return row_gradient(term, step, row, [&](int /*point*/, const Vec2& value) PLIANT_INLINE {
                              own[2 * slot] = value.x;
                              own[2 * slot + 1] = value.y;
                              slot += count;
                            });
                          }));
    own += 2 * Kind::width * count;
  });
  assembly.team.for_each(step.model.node_count, [&](int node) {
    Vec2 sum = gradient[node];
    for (const int slot : assembly.topology.gradient_slots[node]) sum += slots.mesh_gradients[slot];
    gradient[node] = sum;
  });
  return energy;
}

/// The most that an element carries, by what it has just written to its slots. Its first node only balances the others.
template <class Team>
PLIANT_STAGE double strongest_force(const Assembly<Team>& assembly, const Model& model) {
  const double* own = coordinates(assembly.slots.mesh_gradients);
  double most = 0;
  for_each_mesh_term(model, [&]<class Kind>(const Kind& term) {
    const int count = term.range.count;
    const double squared = assembly.team.max(count, [own, count](int row) {
      double sum = 0;
      for (int k = 1; k < Kind::width; ++k)
        sum += square(own[2 * (k * count + row)]) + square(own[2 * (k * count + row) + 1]);
      return sum;
    });
    most = max(most, sqrt(squared) / Kind::elements_per_row);
    own += 2 * Kind::width * count;
  });
  return most;
}

}  // namespace pliant::core
