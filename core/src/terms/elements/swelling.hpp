#pragma once

// The mesh's part in the second-order correction of a move (assembly/second_order.hpp).

#include "model/affine_body.hpp"
#include "terms/elements/quadrilateral.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// A straight move swells an element by ω²/2 in each direction if it turns it by ω, and shrinks it by γ²/2 if it shears
/// it by ±γ. This term's gradient is the force that would undo that, for the move length · direction, and its energy is
/// that of the swelling.
template <class Shape>
struct Swelling : ElementTerm<Shape> {
  const Vectors& direction;
  double length;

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
      const Mat2 change = length * (jacobian(direction) * inverse_jacobian);
      const double sheared = (square(change.xx - change.yy) + square(change.xy + change.yx)) / 8;
      // Shear is resisted anyway, so its swelling matters only as far as the material is incompressible.
      const double bulk = elements.mu[e] + elements.lambda[e];
      const double shrink =
          sqrt(1 - square(similarity_of(change).y)) - 1 + sheared * max(elements.lambda[e], 0.0) / bulk;
      return Point{shrink, 2 * elements.area[e] * bulk * shrink, inverse_jacobian};
    });
  }
};

/// For a term that does not resist swelling.
template <int nodes>
struct Inert : Term {
  Range range;

  PLIANT_SHARED static double turn(const Step& /*step*/, int /*row*/) { return 0; }
  PLIANT_SHARED static void add(const Step& /*step*/, int /*row*/, auto& sink) {
    for (int k = 0; k < nodes; ++k) sink.gradient(0, Vec2{});
  }
};

}  // namespace pliant::core
