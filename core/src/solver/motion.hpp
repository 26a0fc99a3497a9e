#pragma once

// Moving an iterate within the feasible set, where nothing crosses or inverts.

#include "math/interruption.hpp"
#include "solver/objective.hpp"
#include "solver/outcome.hpp"
#include "terms/contact/deflection.hpp"

namespace pliant::core {

struct Advance {
  Outcome outcome;
  double fraction = 0;
  bool is_deflected = false;  ///< it has only changed the move, and gone nowhere
};

/// Cuts the workspace's move to what every term allows from `from`, and puts the positions that it reaches in `to`.
template <class Team>
PLIANT_STAGE Advance advance(const Context<Team>& context, const Vectors& from, double clearance, Vectors& to,
                             bool moves_held, bool deflects = false) {
  const Team& team = context.team;
  const Model& model = context.model;
  const SurfaceIndex& surface = context.topology.surface;
  const Step step = context.step(context.work.iterates[0]);
  NeighbourList& near = context.state.near;
  Vectors& by = context.work.move;
  // A corner and the opposite side each come at most √2 times the largest coordinate nearer.
  const Move move{from, by, 4 * largest(team, by) < clearance, moves_held, clearance};
  double fraction = 1;
  const auto least = [&](const auto& bound_of) {
    double bound = 1;
    for_each_term(model, [&](const auto& term) { bound = min(bound, bound_of(term)); });
    return bound;
  };
  const auto cut_to = [&](double bound) {
    if (bound < 1) scale(team, by, bound, by);
    fraction *= bound;
  };

  cut_to(least([&](const auto& term) { return term.step_bound(team, step, move); }));
  const bool lists_anew = !covers(team, near, surface, from, by);
  if (lists_anew) {
    // A long move may sweep every surface past every other. Then it is made in pieces.
    const int most = max(near.pairs.size(), 16 * model.surface.edges.size());
    for (;;) {
      const int count = list_neighbours(team, {model, surface, step.scratch.tree, from, by, surface.skin}, near);
      if (count <= near.pairs.size()) break;
      if (count <= most || !(largest(team, by) > surface.skin)) return {{Outcome::needs_room, count}};
      cut_to(0.25);
    }
  }
  // Each loop of the solver moves or factors, so it is enough to ask here and in the factor.
  if (is_interrupted()) return {{Outcome::interrupted}};
  const double bound = least([&](const auto& term) { return term.pair_bound(team, step, move); });
  if (deflects && bound < (moves_held ? 1 : 0.5)) {
    if (lists_anew) add(team, near.anchor, from, 1, by);
    find_deflection(team, step, move, context.work.spare);
    add(team, by, by, 1, context.work.spare);
    return {{}, fraction, true};
  }
  cut_to(bound);

  add(team, to, from, 1, by);
  prolong(team, model, to);
  if (lists_anew) copy(team, near.anchor, to);
  return {{}, fraction};
}

/// The same for a move that need not be followed to the letter.
template <class Team>
PLIANT_SHARED Advance advance_past_contacts(const Context<Team>& context, const Vectors& from, double clearance,
                                            Vectors& to, bool moves_held) {
  const Advance first = advance(context, from, clearance, to, moves_held, true);
  if (!first.is_deflected) return first;
  const Advance second = advance(context, from, clearance, to, moves_held);
  return {second.outcome, first.fraction * second.fraction};
}

}  // namespace pliant::core
