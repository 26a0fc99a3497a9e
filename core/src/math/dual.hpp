#pragma once

// Forward-mode differentiation along one direction. It has no branch and no tape, so loops over it vectorise.

#include "math/linear.hpp"

namespace pliant::core {

struct Dual {
  double value;
  double slope;

  // NOLINTNEXTLINE(google-explicit-constructor): formulas mix it freely with constants
  Dual(double number = 0, double derivative = 0) : value(number), slope(derivative) {}

  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.slope + b.slope}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.slope - b.slope}; }
  friend Dual operator-(Dual a) { return {-a.value, -a.slope}; }
  friend Dual operator*(Dual a, Dual b) { return {a.value * b.value, a.slope * b.value + a.value * b.slope}; }
  friend Dual operator/(Dual a, Dual b) {
    const double inverse = 1 / b.value;
    return {a.value * inverse, (a.slope - a.value * inverse * b.slope) * inverse};
  }
};

inline Dual log_of_positive(Dual x) { return {log_of_positive(x.value), x.slope * (1 / x.value)}; }

inline Matrix2<Dual> with_slope(const Mat2& value, const Mat2& slope) {
  return {{value.xx, slope.xx}, {value.xy, slope.xy}, {value.yx, slope.yx}, {value.yy, slope.yy}};
}

}  // namespace pliant::core
