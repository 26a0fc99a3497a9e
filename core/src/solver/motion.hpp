#pragma once

// Moving an iterate safely.

#include "contact/collision_limit.hpp"
#include "physics/rigid.hpp"
#include "solver/objective.hpp"
#include "solver/outcome.hpp"

namespace pliant::core {

/// A straight move that turns a rigid piece also swells it, and at 1 GPa that would allow only tiny turns. This takes
/// the swelling out, about the pivot or else the centre of mass. `keep_dilation` spares the part that is linear in
/// the move, by which a Newton step sets the piece's own strain.
template <class Team>
PLIANT_SHARED void keep_pieces_rigid(const Context<Team>& context, const Vectors& x, Vectors& move,
                                     bool keep_dilation) {
  const Model& model = context.model;
  context.team.for_each(model.pieces.size(), [&](int p) {
    const Piece& piece = model.pieces[p];
    int held = 0;
    int pivot = 0;
    for (const int anchor : piece.anchors) {
      if (model.points.role[anchor] != Role::held) continue;
      ++held;
      pivot = anchor;
    }
    if (held > 1) return;
    const Vec2 turn = Vec2{1, 0} + similarity_of(frame_of(piece, move) * inverse(frame_of(piece, x)));
    if (!(turn.x > 0.1)) return;
    const double shrink = (keep_dilation ? turn.x : 1) / norm(turn) - 1;

    const auto moved = [&](int point) { return (x[point] - x[piece.anchors[0]]) + move[point]; };
    const Vec2 centre = context.topology.pieces[p].centre;
    const Vec2 origin = moved(piece.anchors[0]);
    const Vec2 about = held == 1 ? moved(pivot)
                                 : origin + centre.x * (moved(piece.anchors[1]) - origin) +
                                       centre.y * (moved(piece.anchors[2]) - origin);
    for (const int anchor : piece.anchors) move[anchor] += shrink * (moved(anchor) - about);
  });
  carry(context.team, model, move);
}

struct Advance {
  Outcome outcome;
  double fraction = 0;
};

/// Cuts the workspace's move to what is safe from `from`, and puts the positions that it reaches in `to`.
template <class Team>
PLIANT_SHARED Advance advance(const Context<Team>& context, const Vectors& from, double clearance, Vectors& to,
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
  if (!(4 * largest(team, move) < clearance)) cut_to(inversion_limit(team, model.elements, from, move));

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
  cut_to(
      team.min(near.count, 1, [&](int i) { return collision_limit(model, near.pairs[i], from, move, drives_move); }));

  add(team, to, from, 1, move);
  carry(team, model, to);
  if (gathers) copy(team, near.anchor, to);
  return {{}, fraction};
}

}  // namespace pliant::core
