#pragma once

// Terms that only some meshes have. They are written once for a cell of any shape, and are not vectorised.

#include "terms/elements/shapes.hpp"

namespace pliant::core {

/// Node k's shape function at a point.
PLIANT_SHARED inline double shape_value(const Cell& cell, int point, int k) {
  return cell.width == 6 ? QuadraticTriangles::shape_value(point, k) : 1.0 / cell.width;
}

/// The same with its gradient. The bubble counts as a seventh node.
template <class T>
PLIANT_SHARED Basis<T> basis_of(const Cell& cell, int point, int k, const Matrix2<T>& inverse_rest) {
  const auto of = [&](const Vec2& by_xi, double value) {
    return Basis<T>{transpose(inverse_rest) * constant<T>(by_xi), value};
  };
  if (cell.width == 3) return of(QuadraticTriangles::linear_gradient(k), 1.0 / 3);
  if (cell.width == 4) return of({k == 1 || k == 2 ? 0.5 : -0.5, k < 2 ? -0.5 : 0.5}, 0.25);
  if (k < 6) return of(QuadraticTriangles::shape_gradient(point, k), QuadraticTriangles::shape_value(point, k));
  return point < 3 ? of(QuadraticTriangles::linear_gradient(point), QuadraticTriangles::bubble_value) : Basis<T>{};
}

/// The x of positions or of a motion at a point, without the bubble.
template <class T>
PLIANT_SHARED T radius_at(const Cell& cell, int point, const VectorsOf<T>& x) {
  T radius = 0;
  for (int k = 0; k < cell.width; ++k) radius += shape_value(cell, point, k) * x[cell.nodes[k]].x;
  return radius;
}

/// Calls visit(point, element).
PLIANT_SHARED void for_points_of(const Cell& cell, const auto& visit) {
  for (int point = 0; point < 4; ++point) {
    if (cell.elements[point] >= 0) visit(point, cell.elements[point]);
  }
}

/// What a cell's points add up to.
template <class T, bool with_hessian>
struct CellSums {
  static constexpr bool wants_hessian = with_hessian;

  int width = 0;
  double convexity = 0;
  T energy{};
  Vector2<T> gradient[6];
  Mat2 blocks[with_hessian ? 21 : 1];  ///< the upper triangle

  /// Adds block(a, b) for each pair of nodes a ≤ b.
  PLIANT_SHARED void add_blocks(const auto& block) {
    for (int a = 0; a < width; ++a) {
      for (int b = a; b < width; ++b) blocks[a * (11 - a) / 2 + b] += block(a, b);
    }
  }
};

/// `Kind` derives from this, and has sum(step, cell, sums).
template <class Kind>
struct CellTerm : Term {
  static constexpr int width = 6;
  static constexpr int elements_per_row = 1;

  const Array<Cell>& cells;
  Range range{0, cells.size()};

  PLIANT_SHARED static bool is_steady() { return true; }
  PLIANT_SHARED int rows(const auto& /*step*/) const { return range.count; }
  PLIANT_SHARED int node(const auto& /*model*/, int row, int k) const { return cells[row].nodes[k]; }

  template <class T, class Sink>
  PLIANT_SHARED void add(const StepOf<T>& step, int row, Sink& sink) const {
    const Cell& cell = cells[row];
    CellSums<T, Sink::wants_hessian> sums{cell.width, sink.convexity};
    static_cast<const Kind&>(*this).sum(step, cell, sums);
    sink.energy(sums.energy);
    for (int k = 0; k < width; ++k) sink.gradient(cell.nodes[k], sums.gradient[k]);
    if constexpr (Sink::wants_hessian) {
      for (int a = 0, i = 0; a < width; ++a) {
        for (int b = a; b < width; ++b) sink.hessian(cell.nodes[a], cell.nodes[b], sums.blocks[i++]);
      }
    }
  }
};

}  // namespace pliant::core
