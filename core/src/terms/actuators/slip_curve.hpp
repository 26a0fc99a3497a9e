#pragma once

// The slip S(T) at the start of a span that gives it the tension T, with all of the cable beyond it in balance. It is
// piecewise linear and rising, and is built from the far end, span by span (terms/actuators/capstan.hpp).

#include "math/linear.hpp"

namespace pliant::core {

/// The line of S at its last root, and two stacks of the knots on either side of that.
template <class T>
class SlipCurve {
 public:
  /// A tension, and the rise of the slope there.
  using Knot = Vector2<T>;

  /// There must be room for two knots to a span.
  PLIANT_SHARED SlipCurve(Knot* first, Knot* last, bool may_push)
      : first_(first), last_(last), left_(first), right_(last), may_push_(may_push) {}

  /// Adds c T − e, and returns the root, or 0 if the cable is slack at that.
  PLIANT_SHARED T add_span(T compliance, T excess) {
    slope_ += compliance;
    excess_ += excess;
    while (right_ != last_ && slope_ * raised(*right_).x < excess_) {
      const Knot knot = raised(*right_++);
      bend(knot.x, knot.y, compliance);
      *left_++ = raised(knot);
    }
    while (left_ != first_ && slope_ * lowered(left_[-1]).x > excess_) {
      const Knot knot = lowered(*--left_);
      bend(knot.x, -knot.y, compliance);
      *--right_ = lowered(knot);
    }
    return may_push_ || excess_ > 0 ? excess_ / slope_ : T(0);
  }

  /// Seen through an eyelet, the curve parts at its root, and is 0 for as far as friction reaches on either side. That
  /// is by a ratio, or else by a limit; all the eyelets of one curve must be of one sort.
  PLIANT_SHARED void add_eyelet(T root, T ratio, T limit) {
    if (may_push_ || root > 0) {
      *left_++ = raised({root, -slope_});
      *--right_ = lowered({root, slope_});
      slope_ = excess_ = 0;
    }
    slope_ = slope_ / ratio;
    scale_ *= ratio;
    shift_ += limit;
  }

 private:
  // Each eyelet lowers all knots on the left and raises those on the right. They are kept as they would be without
  // that.
  PLIANT_SHARED Knot raised(const Knot& knot) const { return {knot.x * scale_ + shift_, knot.y / scale_}; }
  PLIANT_SHARED Knot lowered(const Knot& knot) const { return {(knot.x - shift_) / scale_, knot.y * scale_}; }

  /// Only rounding could take the slope below that of the last span.
  PLIANT_SHARED void bend(T tension, T rise, T least) {
    if (slope_ + rise < 0.5 * least) rise = least - slope_;
    slope_ += rise;
    excess_ += rise * tension;
  }

  Knot* first_;
  Knot* last_;
  Knot* left_;
  Knot* right_;
  bool may_push_;
  T slope_ = 0;
  T excess_ = 0;
  T scale_ = 1;
  T shift_ = 0;
};

}  // namespace pliant::core
