#pragma once

// Energies of the vector between two points. Gradients and Hessians are with respect to that vector.

#include "math/linear.hpp"
#include "physics/convexity.hpp"

namespace pliant::core {

/// Its length. Where that is zero it has no direction, and pulls nowhere.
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

  [[nodiscard]] PLIANT_SHARED Matrix2<T> hessian() const {
    return inverse_length * outer(perpendicular(direction), perpendicular(direction));
  }
};

/// ½ k (length − L₀)²
template <class T>
struct LinearSpring {
  LineSegment<T> segment;
  T stiffness;
  T rest_length;

  [[nodiscard]] PLIANT_SHARED T tension() const { return stiffness * (segment.length - rest_length); }
  [[nodiscard]] PLIANT_SHARED T energy() const { return 0.5 * stiffness * square(segment.length - rest_length); }
  /// In this form it is smooth through a length of 0, if that is the rest length.
  [[nodiscard]] PLIANT_SHARED Vector2<T> gradient() const {
    return stiffness * (segment.span - rest_length * segment.direction);
  }
  [[nodiscard]] PLIANT_SHARED Matrix2<T> hessian(double convexity) const {
    if (rest_length == 0) return scaling(stiffness);
    return stiffness * outer(segment.direction, segment.direction) +
           blend(tension(), max(tension(), T(0)), convexity) * segment.hessian();
  }
};

}  // namespace pliant::core
