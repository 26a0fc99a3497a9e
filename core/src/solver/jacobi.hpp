#pragma once

// The preconditioner of "pncg": the convex Hessian's 2 × 2 block at each soft node, its whole 6 × 6 block on the
// anchors of each rigid piece, and the rigid modes of each island.

#include "solver/reduction.hpp"
#include "solver/rigid_modes.hpp"
#include "solver/stiction.hpp"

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

  /// Takes in the soft elements and the inertia, which change too slowly to be worth following at each iteration.
  PLIANT_SHARED void measure_mesh(const Vectors& x, double drag) const {
    if (model_.elements.widest > 3) settle_bubbles(context_, x);
    context_.team.for_each(x.size(), [&](int point) {
      Mat2 total = scaling((1 + drag) * context_.work.inertia[point].x);
      for_soft_corners(x, point, [&](int /*next*/, const Mat2& to_next, const Mat2& from_previous) {
        total -= to_next + transpose(from_previous);
      });
      scratch_.mesh_diagonal[point] = total;
    });
    context_.team.for_each(model_.pieces.size(), [&](int p) { scratch_.mesh_blocks[p] = mesh_block(x, p); });
  }

  /// Adds all else, as it is at this iterate.
  PLIANT_STAGE void refresh(const Evaluation& now, double drag) const {
    const Team& team = context_.team;
    const Vectors& x = now.at->positions;
    team.for_each(x.size(), [&](int point) { diagonal_[point] = scratch_.mesh_diagonal[point]; });
    modes_.weigh(x, drag);
    for_pieces([&](int p) { scratch_.blocks[p] = scratch_.mesh_blocks[p]; });
    team.once([&] {
      const auto place = [&](int a, int b, const Mat2& block) {
        const int p = model_.points.piece[a];
        if (p < 0 && a == b) diagonal_[a] += block;
        if (p >= 0 && p == model_.points.piece[b]) add_to_piece(scratch_.blocks[p], p, a, b, block);
        modes_.stiffen(x, a, b, block);
      };
      ReducingSink<decltype(place)> sink{{1}, model_, context_.topology, place};
      add_stiffnesses(context_, now, sink);
    });
    for_pieces([&](int p) { finish_piece(x, p); });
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

  template <class Body>
  PLIANT_SHARED void for_pieces(const Body& body) const {
    if (!model_.pieces.empty()) context_.team.for_each(model_.pieces.size(), body);
  }

  /// Calls visit(next, block to it, block from the previous) for each corner of a soft element that a point is.
  template <class Visit>
  PLIANT_SHARED void for_soft_corners(const Vectors& x, int point, const Visit& visit) const {
    const int count = model_.elements.count();
    const int p = model_.points.piece[point];
    for (const int corner : context_.topology.corners[point]) {
      const int e = corner % count;
      const int k = corner / count;
      if (p >= 0 && model_.pieces[p].element == e) continue;
      if (model_.elements.is_general()) {
        // Every other node is both next and previous, for half of its block each time.
        const Stencil& stencil = model_.elements.stencils[e];
        const auto hessian = solid_at(context_, e, x).hessian(1);
        for (int other = 0; other < stencil.size; ++other) {
          const Mat2 half = 0.5 * hessian.block(stencil.slope(k), stencil.slope(other));
          if (other != k) visit(stencil.nodes[other], half, transpose(half));
        }
      } else {
        const auto hessian = context_.elements().triangle(e, x).hessian(1);
        visit(model_.elements.nodes[(k + 1) % 3][e], hessian.blocks[k], hessian.blocks[(k + 2) % 3]);
      }
    }
  }

  /// Adds a block between two anchors, with the meaning of Sink::hessian. A held anchor keeps a row of zeros.
  PLIANT_SHARED void add_to_piece(Dense<6>& total, int p, int a, int b, const Mat2& block) const {
    if (model_.points.role[a] != Role::free || model_.points.role[b] != Role::free) return;
    const int* anchors = model_.pieces[p].anchors;
    const auto row_of = [&](int anchor) { return anchor == anchors[0] ? 0 : (anchor == anchors[1] ? 2 : 4); };
    const Mat2 lower = row_of(a) < row_of(b) ? transpose(block) : block;
    const int i = max(row_of(a), row_of(b));
    const int j = min(row_of(a), row_of(b));
    total.entries[i][j] += lower.xx;
    total.entries[i][j + 1] += lower.xy;
    total.entries[i + 1][j] += lower.yx;
    total.entries[i + 1][j + 1] += lower.yy;
  }

  /// A piece's inertia, and the stiffness of the soft elements around it.
  [[nodiscard]] PLIANT_SHARED Dense<6> mesh_block(const Vectors& x, int p) const {
    Dense<6> total;
    const auto place = [&](int a, int b, const Mat2& block) { add_to_piece(total, p, a, b, block); };
    ReducingSink<decltype(place)> sink{{1}, model_, context_.topology, place};
    const AffineBody& piece = model_.pieces[p];
    for (int i = -3; i < piece.carried.count; ++i) {
      const int node = i < 0 ? piece.anchors[i + 3] : model_.carried[piece.carried.first + i].node;
      sink.hessian(node, node, scratch_.mesh_diagonal[node]);
      for_soft_corners(x, node, [&](int next, const Mat2& to_next, const Mat2& /*from_previous*/) {
        if (model_.points.piece[next] == p) sink.hessian(node, next, to_next);
      });
    }
    return total;
  }

  /// Adds the piece's own element, which is so stiff that it must turn with the piece, and factors.
  PLIANT_SHARED void finish_piece(const Vectors& x, int p) const {
    const AffineBody& piece = model_.pieces[p];
    const auto hessian = context_.elements().triangle(piece.element, x).hessian(1);
    for (int k = 0; k < 3; ++k) {
      const int anchor = piece.anchors[k];
      const Mat2 own = -(hessian.blocks[k] + transpose(hessian.blocks[(k + 2) % 3]));
      diagonal_[anchor] += own;
      add_to_piece(scratch_.blocks[p], p, anchor, anchor, own);
      add_to_piece(scratch_.blocks[p], p, anchor, piece.anchors[(k + 1) % 3], hessian.blocks[k]);
    }
    scratch_.blocks[p].factor();
  }

  const Context<Team>& context_;
  const Model& model_;
  JacobiScratch& scratch_;
  Array<Mat2>& diagonal_;
  RigidModes<Team> modes_;
};

}  // namespace pliant::core
