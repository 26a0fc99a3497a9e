#pragma once

// Shape functions. A shape gives the Jacobian J = ∂x/∂ξ at each of its quadrature points, and takes derivatives by J
// back to its nodes. So whatever acts at a point, with energy(), gradient() and hessian(convexity) by J, suits any
// shape.

#include "math/quad.hpp"
#include "model/elements.hpp"
#include "terms/term.hpp"

namespace pliant::core {

/// A second derivative by the two columns of a Jacobian.
template <class T>
struct JacobianHessian {
  Matrix2<T> first;  ///< between the first column and itself
  Matrix2<T> mixed;
  Matrix2<T> second;

  /// Between two nodes whose shape functions have these gradients.
  PLIANT_SHARED Matrix2<T> block(const Vector2<T>& a, const Vector2<T>& b) const {
    return b.x * (a.x * first + a.y * transpose(mixed)) + b.y * (a.x * mixed + a.y * second);
  }

  /// From block(a, b), for shape-function gradients by the rest position.
  PLIANT_SHARED PLIANT_INLINE static JacobianHessian of(const Matrix2<T>& inverse_rest, const auto& block) {
    const Vector2<T> a{inverse_rest.xx, inverse_rest.xy};
    const Vector2<T> b{inverse_rest.yx, inverse_rest.yy};
    return {block(a, a), block(a, b), block(b, b)};
  }
};

/// A shape function at a quadrature point.
template <class T>
struct Basis {
  Vector2<T> gradient;  ///< by the rest position
  double value = 0;
};

/// A shape with one quadrature point, whose rows are therefore elements.
struct OnePointShape {
  static constexpr int points = 1;
  static constexpr bool is_streamed = true;

  PLIANT_SHARED static int node(const auto& elements, int row, int k) { return elements.nodes[k][row]; }
};

/// P1.
struct LinearTriangles : OnePointShape {
  static constexpr int width = 3;

  template <class T, class Scalar>
  PLIANT_SHARED static Matrix2<Scalar> jacobian(const ElementsOf<T>& elements, int row, const VectorsOf<Scalar>& x) {
    // Indexing plain numbers is what compilers know how to gather.
    const Scalar* flat = coordinates(x);
    const int a = 2 * elements.nodes[0][row];
    const int b = 2 * elements.nodes[1][row];
    const int c = 2 * elements.nodes[2][row];
    return {flat[b] - flat[a], flat[c] - flat[a], (flat + 1)[b] - (flat + 1)[a], (flat + 1)[c] - (flat + 1)[a]};
  }

  /// Calls visit(element, jacobian) for each point, where jacobian(x) is that of any positions or motion.
  template <class T, class Visit>
  PLIANT_SHARED PLIANT_INLINE static void for_points(const ElementsOf<T>& elements, int row, const Visit& visit) {
    visit(row, [&](const auto& x) { return jacobian(elements, row, x); });
  }

  /// Calls visit(jacobian) for each corner that has a Jacobian of its own.
  template <class T>
  PLIANT_SHARED PLIANT_INLINE static void for_corners(const ElementsOf<T>& elements, int row, const auto& visit) {
    visit([&](const Vectors& x) { return jacobian(elements, row, x); });
  }

  /// Adds a row, given what acts at each point as at(element, jacobian).
  template <class T, class Sink, class At>
  PLIANT_SHARED PLIANT_INLINE static void add(const ElementsOf<T>& elements, int row, Sink& sink, const At& at) {
    // Not const, or GCC would keep it in memory and the loop would not vectorise.
    auto point = at(row, [&](const auto& x) { return jacobian(elements, row, x); });
    const int a = node(elements, row, 0);
    const int b = node(elements, row, 1);
    const int c = node(elements, row, 2);
    const Matrix2<T> g = point.gradient();
    sink.energy(point.energy());
    sink.gradient(a, Vector2<T>{-(g.xx + g.xy), -(g.yx + g.yy)});
    sink.gradient(b, Vector2<T>{g.xx, g.yx});
    sink.gradient(c, Vector2<T>{g.xy, g.yy});
    if constexpr (Sink::wants_hessian) {
      const JacobianHessian<T> h = point.hessian(sink.convexity);
      const Matrix2<T> to_b = -(h.first + transpose(h.mixed));
      const Matrix2<T> to_c = -(h.mixed + h.second);
      sink.hessian(a, a, -(to_b + to_c));
      sink.hessian(a, b, to_b);
      sink.hessian(a, c, to_c);
      sink.hessian(b, b, h.first);
      sink.hessian(b, c, h.mixed);
      sink.hessian(c, c, h.second);
    }
  }
};

/// P2, with a point at the centroid of each quarter. Its rows are SixNodeTriangles.
struct QuadraticTriangles {
  static constexpr int width = 6;
  static constexpr int points = 4;
  static constexpr bool is_streamed = false;

  PLIANT_SHARED static int node(const auto& elements, int row, int k) {
    return elements.groups.quadratic[row].nodes[k];
  }

  /// The gradient of a corner's barycentric coordinate by ξ.
  PLIANT_SHARED static Vec2 linear_gradient(int corner) {
    return corner == 0 ? Vec2{-1, -1} : corner == 1 ? Vec2{1, 0} : Vec2{0, 1};
  }

  /// The mean of the bubble whose gradient at each corner's point is that corner's linear_gradient.
  static constexpr double bubble_value = -1.0 / 6;

  PLIANT_SHARED static double shape_value(int point, int k) {
    if (k < 3) return barycentric(point, k) * (2 * barycentric(point, k) - 1);
    return 4 * barycentric(point, k - 3) * barycentric(point, (k - 2) % 3);
  }

  /// The gradient of node k's shape function at a point.
  PLIANT_SHARED PLIANT_INLINE static Vec2 shape_gradient(int point, int k) {
    if (k < 3) return (4 * barycentric(point, k) - 1) * linear_gradient(k);
    const int next = (k - 2) % 3;
    return 4 * (barycentric(point, k - 3) * linear_gradient(next) + barycentric(point, next) * linear_gradient(k - 3));
  }

  /// The nodes, as seen from the first.
  template <class T>
  struct Arms {
    Vector2<T> to[6];

    PLIANT_SHARED PLIANT_INLINE Arms(const SixNodeTriangle& triangle, const VectorsOf<T>& x) {
      PLIANT_UNROLL
      for (int k = 1; k < 6; ++k) to[k] = x[triangle.nodes[k]] - x[triangle.nodes[0]];
    }

    /// Σ x[k] ⊗ shape_gradient(point, k), without its zeros.
    PLIANT_SHARED PLIANT_INLINE Matrix2<T> jacobian(int point) const {
      const double a = 4 * barycentric(point, 0);
      const double b = 4 * barycentric(point, 1);
      const double c = 4 * barycentric(point, 2);
      return from_columns(T(b - 1) * to[1] + T(a - b) * to[3] + T(c) * (to[4] - to[5]),
                          T(c - 1) * to[2] + T(a - c) * to[5] + T(b) * (to[4] - to[3]));
    }

    /// That of the straight-sided quarter round a point.
    PLIANT_SHARED PLIANT_INLINE Matrix2<T> quarter(int point) const {
      if (point == 3) return from_columns(to[4] - to[3], to[5] - to[3]);
      return from_columns(to[3 + point] - to[point], to[3 + (point + 2) % 3] - to[point]);
    }
  };

  template <class T>
  PLIANT_SHARED PLIANT_INLINE static Matrix2<T> jacobian(const SixNodeTriangle& triangle, int point,
                                                         const VectorsOf<T>& x) {
    return Arms<T>(triangle, x).jacobian(point);
  }

  template <class T, class Visit>
  PLIANT_SHARED static void for_points(const ElementsOf<T>& elements, int row, const Visit& visit) {
    const SixNodeTriangle& triangle = elements.groups.quadratic[row];
    PLIANT_UNROLL
    for (int point = 0; point < 4; ++point) {
      if (triangle.elements[point] < 0) continue;
      visit(triangle.elements[point], [&](const auto& x) { return jacobian(triangle, point, x); });
    }
  }

  /// With a `bubble_stiffness` of its own, the bubble is a seventh node, and the Hessian is its Schur complement.
  template <class T, class Sink, class At>
  PLIANT_SHARED PLIANT_INLINE static void add(const ElementsOf<T>& elements, int row, Sink& sink, const At& at,
                                              double bubble_stiffness = 0) {
    const SixNodeTriangle& triangle = elements.groups.quadratic[row];
    Vector2<T> gradients[6];
    JacobianHessian<T> hessians[Sink::wants_hessian ? 4 : 1];
    PLIANT_UNROLL
    for (int point = 0; point < 4; ++point) {
      if (point == triangle.weighted_points || triangle.elements[point] < 0) continue;
      const auto acting = at(triangle.elements[point], [&](const auto& x) { return jacobian(triangle, point, x); });
      const Matrix2<T> g = acting.gradient();
      sink.energy(acting.energy());
      PLIANT_UNROLL
      for (int k = 0; k < 6; ++k) gradients[k] += g * constant<T>(shape_gradient(point, k));
      if constexpr (Sink::wants_hessian) hessians[point] = acting.hessian(sink.convexity);
    }
    for (int k = 0; k < 6; ++k) sink.gradient(triangle.nodes[k], gradients[k]);
    if constexpr (Sink::wants_hessian) {
      Mat2 blocks[21];
      find_blocks(hessians, triangle.weighted_points, bubble_stiffness, blocks);
      for (int a = 0, i = 0; a < 6; ++a) {
        for (int b = a; b < 6; ++b) sink.hessian(triangle.nodes[a], triangle.nodes[b], blocks[i++]);
      }
    }
  }

 private:
  /// The upper triangle, with a block to a SIMD register.
  PLIANT_SHARED PLIANT_OUTLINE static void find_blocks(const JacobianHessian<double> (&hessians)[4], int weighted,
                                                       double bubble_stiffness, Mat2 (&blocks)[21]) {
    vectorised([&] {
      using Block = Quad<double>;
      Block sums[21] = {};
      Block couplings[6] = {};  // from each node to the bubble
      Block own = to_quad<double>(scaling(bubble_stiffness));
      PLIANT_UNROLL
      for (int point = 0; point < 4; ++point) {
        if (point == weighted) break;
        const Block first = to_quad<double>(hessians[point].first);
        const Block mixed = to_quad<double>(hessians[point].mixed);
        const Block second = to_quad<double>(hessians[point].second);
        const auto row_of = [&](const Vec2& a) {
          return [left = a.x * first + a.y * transposed(mixed), right = a.x * mixed + a.y * second](const Vec2& b) {
            return b.x * left + b.y * right;
          };
        };
        int i = 0;
        PLIANT_UNROLL
        for (int a = 0; a < 6; ++a) {
          const auto to = row_of(shape_gradient(point, a));
          PLIANT_UNROLL
          for (int b = a; b < 6; ++b, ++i) sums[i] = sums[i] + to(shape_gradient(point, b));
          if (point < 3) couplings[a] = couplings[a] + to(linear_gradient(point));
        }
        if (point < 3) own = own + row_of(linear_gradient(point))(linear_gradient(point));
      }

      const Mat2 stiffness = to_matrix(own);
      const bool yields = bubble_stiffness > 0 && stiffness.xx > 0 && determinant(stiffness) > 0;
      const RightFactor<Block> compliance(to_quad<double>(yields ? inverse(stiffness) : Mat2{}));
      RightFactor<Block> responses[6];
      PLIANT_UNROLL
      for (int b = 0; b < 6; ++b) responses[b] = RightFactor<Block>(transposed(couplings[b] * compliance));
      int i = 0;
      PLIANT_UNROLL
      for (int a = 0; a < 6; ++a) {
        PLIANT_UNROLL
        for (int b = a; b < 6; ++b, ++i) blocks[i] = to_matrix(sums[i] - couplings[a] * responses[b]);
      }
    });
  }

  PLIANT_SHARED static double barycentric(int point, int corner) {
    return point == 3 ? 1.0 / 3 : corner == point ? 2.0 / 3 : 1.0 / 6;
  }
};

/// A term over some rows of one shape.
template <class Shape>
struct ElementTerm : Term {
  static constexpr int width = Shape::width;
  static constexpr int elements_per_row = Shape::points;
  static constexpr bool is_streamed = Shape::is_streamed;

  Range range;

  PLIANT_SHARED static bool is_steady() { return true; }
  PLIANT_SHARED int rows(const auto& /*step*/) const { return range.count; }
  PLIANT_SHARED int node(const auto& model, int row, int k) const {
    return Shape::node(model.elements, range.first + row, k);
  }
};

}  // namespace pliant::core
