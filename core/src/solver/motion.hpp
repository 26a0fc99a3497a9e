#pragma once

// Moving an iterate safely.

#include "contact/collision_limit.hpp"
#include "math/interruption.hpp"
#include "physics/rigid.hpp"
#include "solver/objective.hpp"
#include "solver/outcome.hpp"

namespace pliant::core {

struct Advance {
  Outcome outcome;
  double fraction = 0;
};

/// Cuts the workspace's move to what is safe from `from`, and puts the positions that it reaches in `to`.
template <class Team>
PLIANT_STAGE Advance advance(const Context<Team>& context, const Vectors& from, double clearance, Vectors& to,
                             bool drives_move) {
  const Team& team = context.team;
  const Model& model = context.model;
  const SurfaceIndex& surface = context.topology.surface;
  NearPairs& near = context.state.near;
  Vectors& move = context.work.move;
  double fraction = 1;
  const auto cut_to = [&](double limit) {
    if (limit < 1) scale(team, move, limit, move);
    fraction *= limit;
  };

  // A corner and the opposite side each come at most √2 times the largest coordinate nearer.
  if (!(4 * largest(team, move) < clearance)) cut_to(inversion_step_bound(team, model.elements, from, move));

  const bool gathers = !surface.points.empty() && !near.covers(team, surface, from, move);
  if (gathers) {
    const int count = BroadPhase(model, surface, from, move, surface.skin).collect(team, context.work.tree, near.pairs);
    const bool fits = count <= near.pairs.size();
    team.once([&] {
      near.valid = fits;
      near.count = fits ? count : 0;
    });
    if (!fits) return {{Outcome::needs_room, count}};
  }
  // Each loop of the solver moves or factors, so it is enough to ask here and in the factor.
  if (is_interrupted()) return {{Outcome::interrupted}};
  cut_to(team.min(near.count, 1, [&](int i) { return ccd_step_bound(model, near.pairs[i], from, move, drives_move); }));

  add(team, to, from, 1, move);
  prolong(team, model, to);
  if (gathers) copy(team, near.anchor, to);
  return {{}, fraction};
}

}  // namespace pliant::core
