#pragma once

// The block-Jacobi preconditioner of "pncg": the convex Hessian's 2 × 2 block at each soft node, its whole 6 × 6 block
// on the anchors of each rigid piece, and the rigid modes of each island.

#include "assembly/hessian.hpp"
#include "solver/objective.hpp"
#include "solver/pncg/rigid_modes.hpp"

namespace pliant::core {

template <class Team>
class Jacobi {
 public:
  PLIANT_SHARED explicit Jacobi(const Context<Team>& context)
      : context_(context),
        model_(context.model),
        scratch_(context.work.jacobi),
        diagonal_(context.work.matrix.diagonal),
        modes_(context) {}

  /// Takes in the inertia and the terms that change too slowly to be worth following at each iteration.
  PLIANT_STAGE void measure_steady_terms(const Step& step, double damping) const {
    const Team& team = context_.team;
    team.for_each(diagonal_.size(),
                  [&](int point) { diagonal_[point] = scaling((1 + damping) * step.inputs.inertia[point].x); });
    for_pieces([&](int p) { scratch_.blocks[p] = {}; });
    for_each_mesh_term(model_, [&](const auto& term) {
      if (term.is_steady()) add(term, step, false);
    });
    team.for_each(diagonal_.size(), [&](int point) { scratch_.steady_diagonal[point] = diagonal_[point]; });
    for_pieces([&](int p) { scratch_.steady_blocks[p] = scratch_.blocks[p]; });
  }

  /// Adds all else, as it is at the last evaluation.
  PLIANT_STAGE void refresh(const Step& step, double damping) const {
    context_.team.for_each(diagonal_.size(), [&](int point) { diagonal_[point] = scratch_.steady_diagonal[point]; });
    for_pieces([&](int p) { scratch_.blocks[p] = scratch_.steady_blocks[p]; });
    modes_.weigh(step.x, damping);
    for_each_coupling_term(step, [&](const auto& term) { add(term, step, true); });
    for_each_mesh_term(model_, [&](const auto& term) {
      if (!term.is_steady()) add(term, step, false);
    });
    add(CarriedDiagonals{{}, diagonal_}, step, false);
    for_pieces([&](int p) {
      for (const int anchor : model_.pieces[p].anchors) add_to_piece(p, {anchor, anchor, diagonal_[anchor]});
      scratch_.blocks[p].factor();
    });
    modes_.factor();
  }

  /// Turns forces, already gathered on the anchors, into motions of the free points.
  PLIANT_STAGE void apply(const Vectors& x, Vectors& v) const {
    modes_.respond(x, v);
    for_pieces([&](int p) {
      const int* anchors = model_.pieces[p].anchors;
      double motion[6] = {v[anchors[0]].x, v[anchors[0]].y, v[anchors[1]].x,
                          v[anchors[1]].y, v[anchors[2]].x, v[anchors[2]].y};
      scratch_.blocks[p].solve(motion);
      for (int k = 0; k < 3; ++k) v[anchors[k]] = {motion[2 * k], motion[2 * k + 1]};
    });
    context_.team.for_each(v.size(), [&](int point) {
      if (model_.points.role[point] != Role::free) {
        v[point] = {};
      } else {
        const bool is_soft = model_.points.piece[point] < 0;
        v[point] = (is_soft ? safe_inverse(diagonal_[point]) * v[point] : v[point]) + modes_.motion_of(x, point);
      }
    });
  }

 private:
  /// A crushed gap can be so stiff in one direction that the other is lost in rounding.
  PLIANT_SHARED static Mat2 safe_inverse(const Mat2& block) { return inverse(block + scaling(1e-13 * trace(block))); }

  PLIANT_SHARED void for_pieces(const auto& body) const {
    if (!model_.pieces.empty()) context_.team.for_each(model_.pieces.size(), body);
  }

  PLIANT_SHARED void add(const auto& term, const Step& step, bool resists_rigid_modes) const {
    for_hessian_slots(context_.assembly(), term, step, 1,
                      [&](int count) { gather(count, step.x, resists_rigid_modes); });
  }

  PLIANT_SHARED PLIANT_OUTLINE void gather(int count, const Vectors& x, bool resists_rigid_modes) const {
    const Array<HessianSlot>& slots = context_.work.slots.hessians;
    const Array<int>& piece = model_.points.piece;
    const auto is_within_piece = [&](const HessianSlot& slot) {
      return slot.a != slot.b && piece[slot.a] >= 0 && piece[slot.a] == piece[slot.b];
    };
    const auto key = [&](int i) {
      return is_within_piece(slots[i]) ? model_.pieces[piece[slots[i].a]].anchors[0] : slots[i].a;
    };
    context_.team.for_each_by_key(count, key, [&](int i) {
      if (slots[i].a == slots[i].b) diagonal_[slots[i].a] += slots[i].block;
      if (is_within_piece(slots[i])) add_to_piece(piece[slots[i].a], slots[i]);
      if (resists_rigid_modes) modes_.stiffen(x, slots[i], key(i));
    });
  }

  /// Adds a block between two anchors. A held anchor keeps a row of zeros.
  PLIANT_SHARED void add_to_piece(int p, const HessianSlot& slot) const {
    if (model_.points.role[slot.a] != Role::free || model_.points.role[slot.b] != Role::free) return;
    const int* anchors = model_.pieces[p].anchors;
    const auto row_of = [&](int anchor) { return anchor == anchors[0] ? 0 : (anchor == anchors[1] ? 2 : 4); };
    const Mat2 lower = row_of(slot.a) < row_of(slot.b) ? transpose(slot.block) : slot.block;
    const int i = max(row_of(slot.a), row_of(slot.b));
    const int j = min(row_of(slot.a), row_of(slot.b));
    Dense<6>& sum = scratch_.blocks[p];
    sum.entries[i][j] += lower.xx;
    sum.entries[i][j + 1] += lower.xy;
    sum.entries[i + 1][j] += lower.yx;
    sum.entries[i + 1][j + 1] += lower.yy;
  }

  const Context<Team>& context_;
  const Model& model_;
  JacobiScratch& scratch_;
  Array<Mat2>& diagonal_;
  RigidModes<Team> modes_;
};

}  // namespace pliant::core
