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
  int bubble = -1;    ///< the first of its triangle's four elements, if they share one (physics/bubble.hpp)

  /// The gradient of a corner's barycentric coordinate.
  PLIANT_SHARED static Vec2 linear(int corner) {
    return corner == 0 ? Vec2{-1, -1} : corner == 1 ? Vec2{1, 0} : Vec2{0, 1};
  }

  /// Of six nodes: a corner's barycentric coordinate at this element's point.
  [[nodiscard]] PLIANT_SHARED double share(int corner) const {
    constexpr double spread = 0.5773502691896258;  // 1 / √3 of the way from the centre to the corner
    return quarter == 3 ? 1.0 / 3 : (1 - spread) / 3 + (corner == quarter ? spread : 0);
  }

  /// The gradient of node k's shape function, by the triangle's own coordinates.
  [[nodiscard]] PLIANT_SHARED PLIANT_INLINE Vec2 slope(int k) const {
    if (size == 3) return linear(k);
    if (k < 3) return (4 * share(k) - 1) * linear(k);
    return 4 * (share(k - 3) * linear((k - 2) % 3) + share((k - 2) % 3) * linear(k - 3));
  }

  /// The derivative of the position by those coordinates. Of three nodes, its columns are x₁ − x₀ and x₂ − x₀.
  template <class T>
  [[nodiscard]] PLIANT_SHARED Matrix2<T> edges(const Array<Vector2<T>>& x) const {
    const auto to = [&](int k) { return x[nodes[k]] - x[nodes[0]]; };
    if (size == 3) return from_columns(to(1), to(2));
    // The sum of to(k) ⊗ slope(k), without its zeros.
    const double a = 4 * share(0);
    const double b = 4 * share(1);
    const double c = 4 * share(2);
    return from_columns(T(b - 1) * to(1) + T(a - b) * to(3) + T(c) * (to(4) - to(5)),
                        T(c - 1) * to(2) + T(a - c) * to(5) + T(b) * (to(4) - to(3)));
  }

  /// The same two for the small triangle that an element of six nodes is drawn as.
  [[nodiscard]] PLIANT_SHARED Vec2 facet_slope(int k) const {
    if (quarter == 3) return k < 3 ? Vec2{} : -2 * linear((k - 1) % 3);
    if (k == quarter) return 2 * linear(k);
    if (k == 3 + quarter) return 2 * linear((quarter + 1) % 3);
    return k == 3 + (quarter + 2) % 3 ? 2 * linear(k - 3) : Vec2{};
  }
  [[nodiscard]] PLIANT_SHARED Mat2 facet_edges(const Array<Vec2>& x) const {
    // The corners of the small triangle, in the order of the large one's. The middle one is upside down.
    const auto corner = [&](int k) {
      if (quarter == 3) return x[nodes[3 + (k + 1) % 3]];
      return x[nodes[k == quarter ? k : 3 + (k == (quarter + 1) % 3 ? quarter : k)]];
    };
    return (quarter == 3 ? -2 : 2) * from_columns(corner(1) - corner(0), corner(2) - corner(0));
  }

  [[nodiscard]] PLIANT_SHARED bool has_bubble() const { return bubble >= 0; }
  [[nodiscard]] PLIANT_SHARED bool feels_bubble() const { return has_bubble() && quarter < 3; }
  /// In the middle the bubble is level, and on the way to a corner its gradient is a multiple of this.
  [[nodiscard]] PLIANT_SHARED Vec2 bubble_slope() const { return linear(quarter); }
  template <class T>
  [[nodiscard]] PLIANT_SHARED Matrix2<T> with_bubble(const Matrix2<T>& of_nodes, const Vector2<T>& amplitude) const {
    return feels_bubble() ? of_nodes + outer(amplitude, constant<T>(bubble_slope())) : of_nodes;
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
