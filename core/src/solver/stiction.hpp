#pragma once

// Helps Newton's method to find which contacts stick. Sliding friction has no curvature and the sticking zone is very
// narrow, so plain Newton steps leap across it, back and forth. The remedy does not change the answer.

#include "solver/objective.hpp"

namespace pliant::core {

/// Friction's stiffness in the primal-dual form (Chan, Golub and Mulet, 1999): a sliding contact whose force is
/// expected to fall short of its limit is given the stiffness that would stop it at that force.
PLIANT_SHARED inline double friction_stiffness(const Model& model, const Contact& contact, const Vectors& displacement,
                                               const Vectors& grips) {
  const double slip = contact.slip(displacement);
  if (abs(slip) < sticking_slip(model)) return contact.sliding_force / sticking_slip(model);
  const Vec2 grip = grips[contact.pair.point];
  if (grip == Vec2{}) return 0;
  return contact.sliding_force * (1 / abs(slip) - dot(grip, contact.tangent) / slip);
}

/// Gives a sink the Hessian of all but the mesh and the dense terms. For one lane.
template <class Team, class Target>
PLIANT_SHARED void add_stiffnesses(const Context<Team>& context, const Evaluation& now, Target& sink) {
  add_actuators(context.model, context.work.channels, now.at->positions, sink);
  for (const Contact& contact : now.contacts) add_barrier(contact, sink);
  for (const Contact& contact : now.frictions) {
    const double stiffness = friction_stiffness(context.model, contact, now.at->displacement, context.work.grips);
    add_friction(contact, {.curvature = stiffness}, sink);
  }
}

/// Predicts each node's grip, its friction as a share of the limit, at the end of a step in this direction.
template <class Team>
PLIANT_SHARED void predict_grips(const Context<Team>& context, const Evaluation& now, const Vectors& direction) {
  const double zone = sticking_slip(context.model);
  Vectors& grips = context.work.grips;
  context.team.once([&] {
    for (const Contact& contact : now.frictions) {
      if (contact.sliding_force <= 0) continue;
      const double stiffness = friction_stiffness(context.model, contact, now.at->displacement, grips);
      const double share = smoothed_slip(contact.slip(now.at->displacement), zone).slope +
                           stiffness / contact.sliding_force * contact.slip(direction);
      grips[contact.pair.point] = clamp(share, -1.0, 1.0) * contact.tangent;
    }
  });
}

}  // namespace pliant::core
