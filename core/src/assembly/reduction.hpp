#pragma once

// From Hessian blocks between any points to blocks between unknowns: a carried node's go to its anchors, as Pᵀ H P.

#include "assembly/topology.hpp"
#include "terms/term.hpp"

namespace pliant::core {

/// A point as a weighted sum of points that are not carried.
struct Support {
  int count = 1;
  int points[3] = {};
  double weights[3] = {1};

  PLIANT_SHARED Support(const Model& model, const Topology& topology, int point) : points{point} {
    if (model.points.role[point] != Role::carried) return;
    const Carried& carried = model.carried[topology.carried_index[point]];
    count = 3;
    for (int k = 0; k < 3; ++k) points[k] = model.pieces[model.points.piece[point]].anchors[k];
    weights[0] = 1 - carried.u - carried.v;
    weights[1] = carried.u;
    weights[2] = carried.v;
  }
};

/// Calls place(a, b, block) for the parts of a block that have a free point, which is then a; of two, the lower.
/// A diagonal block stays where it is, even on a carried node: CarriedDiagonals takes their sums on.
PLIANT_SHARED void reduce(const Model& model, const Topology& topology, int a, int b, const Mat2& block, auto&& place) {
  const Array<Role>& role = model.points.role;
  if (a == b) {
    if (role[a] != Role::held) place(a, a, block);
    return;
  }
  if (role[a] == Role::free && role[b] == Role::free) return a < b ? place(a, b, block) : place(b, a, transpose(block));
  const Support rows(model, topology, a);
  const Support columns(model, topology, b);
  for (int i = 0; i < rows.count; ++i) {
    for (int j = 0; j < columns.count; ++j) {
      const int p = rows.points[i];
      const int q = columns.points[j];
      const Mat2 part = (rows.weights[i] * columns.weights[j]) * block;
      if (role[p] == Role::free && (p <= q || role[q] != Role::free)) {
        place(p, q, p == q ? part + transpose(part) : part);
      } else if (role[q] == Role::free) {
        place(q, p, transpose(part));
      }
    }
  }
}

/// The diagonal blocks of each piece's carried nodes, as blocks between its anchors.
struct CarriedDiagonals : Term {
  const Array<Mat2>& diagonal;

  PLIANT_SHARED static int rows(const auto& step) { return 3 * step.model.pieces.size(); }

  PLIANT_SHARED void add(const auto& step, int row, auto& sink) const {
    const AffineBody& piece = step.model.pieces[row / 3];
    const int i = row % 3;
    const int j = (i + 1) % 3;
    Mat2 own;
    Mat2 to_next;
    for (int k = piece.carried.first; k < piece.carried.end(); ++k) {
      const Carried& carried = step.model.carried[k];
      const double weights[3] = {1 - carried.u - carried.v, carried.u, carried.v};
      own += square(weights[i]) * diagonal[carried.node];
      to_next += (weights[i] * weights[j]) * diagonal[carried.node];
    }
    sink.hessian(piece.anchors[i], piece.anchors[i], own);
    sink.hessian(piece.anchors[i], piece.anchors[j], to_next);
  }
};

}  // namespace pliant::core
