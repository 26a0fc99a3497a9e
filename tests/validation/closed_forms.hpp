#pragma once

// The equations of docs/physics.md, solved by hand for cases simple enough.

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {

inline constexpr double lame_mu = young / (2 * (1 + poisson));
inline constexpr double lame_lambda = young * poisson / ((1 + poisson) * (1 - 2 * poisson));
/// The stiffness in plane strain of a bar whose sides are free.
inline constexpr double plane_modulus = young / (1 - poisson * poisson);

inline Vector direction(double angle) { return {std::cos(angle), std::sin(angle)}; }
inline Matrix rotation(double angle) { return (Matrix() << direction(angle), direction(angle + pi / 2)).finished(); }
inline Matrix stretches(double x, double y) { return Vector(x, y).asDiagonal(); }

/// By bisection, of a function that changes sign once in the range.
inline double root_of(const std::function<double(double)>& function, double low, double high) {
  const bool is_rising = function(low) < 0;
  for (int i = 0; i < 100; ++i) {
    const double middle = (low + high) / 2;
    ((function(middle) < 0) == is_rising ? low : high) = middle;
  }
  return low;
}

/// The pressure that holds silicone at the same stretch in x and y.
inline double pressure_at(double stretch) {
  const double area = stretch * stretch;
  return -(lame_mu * (area - 1) + lame_lambda * std::log(area)) / area;
}

/// Silicone that is stretched along x and free along y.
struct Uniaxial {
  explicit Uniaxial(double stretch) {
    const double lateral = root_of(
        [&](double across) { return lame_mu * (across * across - 1) + lame_lambda * std::log(stretch * across); }, 0.1,
        10);
    deformation = stretches(stretch, lateral);
    nominal_stress = lame_mu * (stretch - lateral * lateral / stretch);
  }
  Matrix deformation;
  double nominal_stress;  ///< force per rest height
};

/// −b′(gap): the barrier's force on one node, per unit of its stiffness.
inline double barrier_force(double gap, double reach = dhat) {
  return (gap - reach) * (2 * std::log(gap / reach) + 1 - reach / gap);
}

}  // namespace pliant::validation
