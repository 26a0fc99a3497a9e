#pragma once

// Forward-mode differentiation along one direction. It has no branch and no tape, so loops over it vectorise.

#include "math/elementary.hpp"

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

inline double plain(Dual x) { return x.value; }
inline Dual sqrt(Dual x) {
  const double value = sqrt(x.value);
  return {value, 0.5 * x.slope / value};
}
inline Dual log_of_positive(Dual x) { return {log_of_positive(x.value), x.slope / x.value}; }
inline Dual exp_of_moderate(Dual x) {
  const double value = exp_of_moderate(x.value);
  return {value, value * x.slope};
}

}  // namespace pliant::core
