#pragma once

#include "math/linear.hpp"

namespace pliant::core {

/// The length of the vector between two points, and its derivatives by that vector. Where it is zero it has no
/// direction, and pulls nowhere.
template <class T>
struct LineSegment {
  Vector2<T> span;
  T length;
  T inverse_length;
  Vector2<T> direction;  ///< the gradient

  PLIANT_SHARED explicit LineSegment(const Vector2<T>& between)
      : span(between),
        length(norm(span)),
        inverse_length(length > 0 ? 1 / length : T(0)),
        direction(inverse_length * span) {}

  PLIANT_SHARED Matrix2<T> hessian() const {
    return inverse_length * outer(perpendicular(direction), perpendicular(direction));
  }
};

}  // namespace pliant::core
