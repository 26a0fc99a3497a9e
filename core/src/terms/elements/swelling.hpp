#pragma once

// The mesh's part in the second-order correction of a move (assembly/second_order.hpp).

#include "model/affine_body.hpp"
#include "terms/elements/bubble.hpp"
#include "terms/elements/quadrilateral.hpp"
#include "terms/step.hpp"

namespace pliant::core {

/// The strain in each direction that would undo a move's second-order swelling, from its gradient by the present place.
/// `squashed` is any that the move has from outside the plane.
PLIANT_SHARED PLIANT_INLINE inline double shrinkage(const Elements& elements, int e, const Mat2& change,
                                                    double squashed = 0) {
  const double sheared = (square(change.xx - change.yy) + square(change.xy + change.yx)) / 8 + squashed;
  // Shear is resisted anyway, so its swelling matters only as far as the material is incompressible.
  const double bulk = elements.mu[e] + elements.lambda[e];
  const double turned = min(square(similarity_of(change).y), 1.0);
  return sqrt(1 - turned) - 1 + sheared * max(elements.lambda[e], 0.0) / bulk;
}

/// A straight move swells an element by ω²/2 in each direction if it turns it by ω, and shrinks it by γ²/2 if it shears
/// it by ±γ. This term's gradient is the force that would undo that, for the move length · direction, and its energy is
/// that of the swelling.
template <class Shape>
struct Swelling : ElementTerm<Shape> {
  const Vectors& direction;
  double length;

  struct Point {
    double wasted;
    Mat2 push;

    PLIANT_SHARED double energy() const { return wasted; }
    PLIANT_SHARED Mat2 gradient() const { return push; }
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
    if constexpr (Shape::width == 6) {
      if (elements.groups.quadratic[row].has_bubble && length != 0) return add_with_bubble(step, row, sink);
    }
    Shape::add(elements, this->range.first + row, sink, [&](int e, const auto& jacobian) PLIANT_INLINE {
      return swell(elements, e, jacobian(step.x), jacobian(direction));
    });
  }

 private:
  /// Its gradient is by `now`, which may be a Jacobian or F.
  PLIANT_SHARED PLIANT_INLINE Point swell(const Elements& elements, int e, const Mat2& now, const Mat2& rate) const {
    const Mat2 inverse_now = inverse(now);
    const double shrink = shrinkage(elements, e, length * (rate * inverse_now));
    const double push = 2 * elements.area[e] * (elements.mu[e] + elements.lambda[e]) * shrink;
    return {push * shrink, push * transpose(inverse_now)};
  }

  /// The factor has the bubble condensed, so the forces must too: they are thousands of times what it would take to
  /// move the nodes where the bubble can yield. The elements must have been evaluated at the step's iterate.
  PLIANT_SHARED PLIANT_INLINE void add_with_bubble(const Step& step, int row, auto& sink) const {
    const Elements& elements = step.model.elements;
    const SixNodeTriangle& triangle = elements.groups.quadratic[row];
    const Bubble bubble = Bubble(step, row).projected();
    const Vec2 response = bubble.response_to(direction);
    Mat2 stresses[3];
    double wasted = 0;
    PLIANT_UNROLL
    for (int k = 0; k < 3; ++k) {
      const int e = triangle.elements[k];
      const Mat2 rate = Shape::jacobian(triangle, k, direction) * step.rest_shapes.inverse_rest[e];
      const Point point = swell(elements, e, bubble.deformation(k), rate + bubble.deformation_by(response, k));
      wasted += point.wasted;
      stresses[k] = point.push;
    }
    sink.energy(wasted - bubble.yield_to(stresses));
    int k = 0;
    Shape::add(elements, row, sink, [&](int e, const auto& jacobian) {
      if (k == 3) return swell(elements, e, jacobian(step.x), jacobian(direction));
      return Point{0, stresses[k++] * transpose(step.rest_shapes.inverse_rest[e])};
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
