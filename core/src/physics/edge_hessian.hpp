#pragma once

#include "math/linear.hpp"

namespace pliant::core {

/// The second derivative of an element's energy by the two columns of its edges.
template <class T>
struct EdgeHessian {
  Matrix2<T> first;  ///< between the first column and itself
  Matrix2<T> mixed;
  Matrix2<T> second;

  /// Between two nodes with these slopes.
  [[nodiscard]] PLIANT_SHARED Matrix2<T> block(const Vector2<T>& a, const Vector2<T>& b) const {
    return (a.x * b.x) * first + (a.x * b.y) * mixed + (a.y * b.x) * transpose(mixed) + (a.y * b.y) * second;
  }
  [[nodiscard]] PLIANT_SHARED T along(const Matrix2<T>& change) const {
    const Vector2<T> p{change.xx, change.yx};
    const Vector2<T> q{change.xy, change.yy};
    return dot(p, first * p) + 2 * dot(p, mixed * q) + dot(q, second * q);
  }
  PLIANT_SHARED friend EdgeHessian operator+(const EdgeHessian& a, const EdgeHessian& b) {
    return {a.first + b.first, a.mixed + b.mixed, a.second + b.second};
  }
};

}  // namespace pliant::core
