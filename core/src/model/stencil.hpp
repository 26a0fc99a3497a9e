#pragma once

// The nodes that an element's deformation is measured from.
//
// A six-node triangle is four elements, the triangles between its nodes. Each holds one point of a quadrature rule of
// equal weights that is exact for quadratics, and takes the deformation there from all six nodes.

#include "math/array.hpp"
#include "math/linear.hpp"

namespace pliant::core {

struct Stencil {
  int size = 3;
  int nodes[6] = {};  ///< the corners, and then the middles of the sides that start at them
  int quarter = 0;    ///< of six nodes: the corner that this element is at, or 3 in the middle
  int law = 0;        ///< in Model::laws

  /// The gradient of node k's shape function, by the triangle's own coordinates.
  [[nodiscard]] PLIANT_SHARED Vec2 slope(int k) const {
    const auto linear = [](int corner) { return corner == 0 ? Vec2{-1, -1} : corner == 1 ? Vec2{1, 0} : Vec2{0, 1}; };
    if (size == 3) return linear(k);
    constexpr double spread = 0.5773502691896258;  // 1 / √3 of the way from the centre to the corner
    const auto share = [&](int corner) {
      return quarter == 3 ? 1.0 / 3 : (1 - spread) / 3 + (corner == quarter ? spread : 0);
    };
    if (k < 3) return (4 * share(k) - 1) * linear(k);
    return 4 * (share(k - 3) * linear((k - 2) % 3) + share((k - 2) % 3) * linear(k - 3));
  }

  /// The derivative of the position by those coordinates. Of three nodes, its columns are x₁ − x₀ and x₂ − x₀.
  template <class T>
  [[nodiscard]] PLIANT_SHARED Matrix2<T> edges(const Array<Vector2<T>>& x) const {
    Matrix2<T> total;
    for (int k = 1; k < size; ++k) total += outer(x[nodes[k]] - x[nodes[0]], constant<T>(slope(k)));
    return total;
  }

  /// A side is a pair of its nodes. The first three are those of a triangle.
  struct Side {
    int from;
    int to;
  };
  PLIANT_SHARED static int side_count(int node_count) { return node_count * (node_count - 1) / 2; }
  PLIANT_SHARED static Side side(int s) {
    if (s < 3) return {s, (s + 1) % 3};
    return s < 12 ? Side{s / 3 - 1, 3 + s % 3} : Side{s - 9, 3 + (s + 1) % 3};
  }
};

}  // namespace pliant::core
