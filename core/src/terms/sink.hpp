#pragma once

// A term hands each row's energy, gradient and Hessian to a sink, so that they are written once, side by side:
//
//     sink.energy(value);
//     sink.gradient(point, vector);
//     sink.hessian(a, b, block);      // stands for its transpose at (b, a) too; a diagonal block is given once
//
// A sink ignores what it has no use for, and the compiler drops the work behind that.

#include <type_traits>

#include "team/vectors.hpp"

namespace pliant::core {

/// A function of one number, with its first two derivatives.
template <class T>
struct Potential {
  T value{};
  T slope{};
  T curvature{};

  PLIANT_SHARED Potential times(T factor) const { return {factor * value, factor * slope, factor * curvature}; }
};

/// Every Hessian takes a convexity: 0 asks for the exact one, and 1 for a positive semi-definite projection of it.
template <class T>
PLIANT_SHARED T blend(T exact, T convex, double convexity) {
  return exact + convexity * (convex - exact);
}

/// The blend of a number with its positive part.
template <class T>
PLIANT_SHARED T positive(T exact, double convexity) {
  return blend(exact, max(exact, T(0)), convexity);
}

struct Ignore {
  template <class... Arguments>
  PLIANT_SHARED void operator()(const Arguments&... /*arguments*/) const {}
};

template <class T, class OnGradient = Ignore, class OnHessian = Ignore>
struct SinkOf {
  static constexpr bool wants_hessian = !std::is_same_v<OnHessian, Ignore>;

  OnGradient gradient;
  OnHessian hessian;
  double convexity = 0;
  T total{};

  PLIANT_SHARED void energy(T value) { total += value; }
};

/// Calls visit(point, gradient) for the points of a term's row, and returns the row's energy.
template <class Term, class Step, class Visit = Ignore>
PLIANT_SHARED PLIANT_INLINE inline auto row_gradient(const Term& term, const Step& step, int row, Visit visit = {}) {
  SinkOf<typename Step::Scalar, Visit> sink{visit};
  term.add(step, row, sink);
  return sink.total;
}

/// Calls visit(a, b, block) for the blocks of a term's row.
template <class Term, class Step, class Visit>
PLIANT_SHARED PLIANT_INLINE inline void row_hessian(const Term& term, const Step& step, int row, double convexity,
                                                    Visit visit) {
  SinkOf<double, Ignore, Visit> sink{{}, visit, convexity};
  term.add(step, row, sink);
}

/// Spreads the derivatives with respect to x[head] − x[tail] over both points.
template <class Sink, class T>
PLIANT_SHARED void add_between(Sink& sink, int tail, int head, const Vector2<T>& gradient, const Matrix2<T>& hessian) {
  sink.gradient(head, gradient);
  sink.gradient(tail, -gradient);
  if constexpr (Sink::wants_hessian) {
    sink.hessian(head, head, hessian);
    sink.hessian(tail, tail, hessian);
    sink.hessian(tail, head, -hessian);
  }
}

}  // namespace pliant::core
