#pragma once

#include "model/affine_body.hpp"
#include "terms/elements/quadrilateral.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// A straight move through the angle ω swells an element by ω²/2. This term's gradient is the force that would undo
/// that, for the move length · direction, and its energy is that of the swelling.
template <class Shape>
struct Swelling : ElementTerm<Shape> {
  const Vectors& direction;
  double length;  ///< 0 for a term that does not resist swelling

  struct Point {
    double shrink;
    double push;
    Mat2 inverse_jacobian;

    PLIANT_SHARED double energy() const { return push * shrink; }
    PLIANT_SHARED Mat2 gradient() const { return push * transpose(inverse_jacobian); }
  };

  /// The largest angle by which that move turns a point of a row, to first order.
  PLIANT_SHARED PLIANT_INLINE double turn(const Step& step, int row) const {
    double most = 0;
    Shape::for_points(step.model.elements, this->range.first + row, [&](int, const auto& jacobian) PLIANT_INLINE {
      most = max(most, abs(length * similarity_of(jacobian(direction) * inverse(jacobian(step.x))).y));
    });
    return most;
  }

  PLIANT_SHARED PLIANT_INLINE void add(const Step& step, int row, auto& sink) const {
    const Elements& elements = step.model.elements;
    Shape::add(elements, this->range.first + row, sink, [&](int e, const auto& jacobian) PLIANT_INLINE {
      const Mat2 inverse_jacobian = inverse(jacobian(step.x));
      const double shrink = sqrt(1 - square(length * similarity_of(jacobian(direction) * inverse_jacobian).y)) - 1;
      return Point{shrink, 2 * elements.area[e] * (elements.mu[e] + elements.lambda[e]) * shrink, inverse_jacobian};
    });
  }
};

}  // namespace pliant::core
