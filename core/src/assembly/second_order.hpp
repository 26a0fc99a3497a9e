#pragma once

// A straight move that turns something stiff also stretches it, to second order, and the line search would reject all
// but a tiny share of it: the Maratos effect. These are the forces of the second-order correction that undoes that
// (Nocedal and Wright, 2006, section 15.6).

#include "assembly/gradient.hpp"
#include "model/affine_body.hpp"

namespace pliant::core {

/// The largest angle by which a move turns any part of the mesh, to first order.
PLIANT_STAGE double largest_turn(const auto& team, const Step& step, const Vectors& move) {
  double most = 0;
  for_each_mesh_term(step.model, [&]<class Kind>(const Kind& term) {
    const auto turn = [&step, part = term.second_order(move, 1)](int row)
                          PLIANT_INLINE { return part.turn(step, row); };
    most = max(most, team.max(term.range.count, row_body<Kind>(turn)));
  });
  return most;
}

/// For the move length · direction. Returns the energy that it wastes.
template <class Team>
PLIANT_STAGE double correcting_forces(const Assembly<Team>& assembly, const Step& step, const Vectors& direction,
                                      double length, Vectors& forces) {
  clear(assembly.team, forces);
  double energy =
      add_mesh_gradient(assembly, step, forces, [&](const auto& term) { return term.second_order(direction, length); });
  for (int i = 0; i < LowRankPart::count(step.model); ++i) {
    const LowRankPart part{step, i};
    if (part.stiffness() == 0) continue;
    part.with_measure([&](const auto& measure) {
      const double excess = 0.5 * square(length) * curvature_along(assembly.team, measure, step, direction, 0);
      add_gradient(assembly, measure, step, forces, -part.stiffness() * excess);
      energy += 0.5 * part.stiffness() * square(excess);
    });
  }
  for_each_coupling_term(step, [&](const auto& term) {
    if constexpr (requires { term.correction(assembly.team, step, direction, length); })
      energy += add_gradient(assembly, term.correction(assembly.team, step, direction, length), step, forces);
  });
  restrict_to_anchors(assembly.team, step.model, forces);
  return energy;
}

}  // namespace pliant::core
