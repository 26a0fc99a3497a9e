// The derivatives of the laws' densities, where they change their form.

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "terms/laws/kinds.hpp"

namespace pliant::core {
namespace {

Strain<double> strain_of(double x, double y, double z) {
  return Strain<double>::with_thickness(x * x + y * y, std::log(x * y), std::log(z));
}

template <class Kind>
void expect_own_derivatives(const Law& law, const Strain<double>& at, double h, double share) {
  const Expansion<double> psi = Kind::density(law, at);
  const auto expect_along = [&](const std::array<double, 3>& way, const std::array<double, 4>& slopes) {
    const auto moved = [&](double by) {
      return Kind::density(law,
                           Strain<double>::with_thickness(at.i + by * way[0], at.b + by * way[1], at.c + by * way[2]));
    };
    const Expansion<double> up = moved(h);
    const Expansion<double> down = moved(-h);
    const double changes[] = {up.value - down.value, up.i - down.i, up.b - down.b, up.c - down.c};
    for (int k = 0; k < 4; ++k) EXPECT_NEAR(changes[k] / (2 * h), slopes[k], share * (1 + std::abs(slopes[k]))) << k;
  };
  expect_along({1, 0, 0}, {psi.i, psi.ii, psi.ib, psi.ic});
  expect_along({0, 1, 0}, {psi.b, psi.ib, psi.bb, psi.bc});
  expect_along({0, 0, 1}, {psi.c, psi.ic, psi.bc, psi.cc});
}

TEST(Laws, OgdensIsItsSumOfPowersHoweverNearTheStretchesAre) {
  const Law law{.lambda = 3, .constants = {0.7, 0.004, 0.02, 1.3, 9, -3.5}};
  // Its series ends where the stretches differ by 1.424 %.
  for (const double ratio : {1.0, 1 + 1e-9, 1 + 1e-5, 1.001, 1.01424, 1.014243, 1.01425, 1.02, 1.5, 6.0}) {
    SCOPED_TRACE(ratio);
    const double stretches[] = {1.3 * ratio, 1.3, 0.5};
    const double volume = stretches[0] * stretches[1] * stretches[2];
    double expected = 0.5 * (3 + 2.0 / 3) * square(std::log(volume));
    for (int p = 0; p < 3; ++p) {
      for (const double stretch : stretches)
        expected += law.constants[p] * (std::pow(stretch / std::cbrt(volume), law.constants[3 + p]) - 1);
    }
    const Strain<double> strain = strain_of(stretches[0], stretches[1], stretches[2]);
    EXPECT_NEAR(Ogden::density(law, strain).value, expected, 1e-13 * expected);
    expect_own_derivatives<Ogden>(law, strain, 1e-5, 1e-7);
  }
}

TEST(Laws, GentsGoesOnSmoothlyPastItsLimit) {
  const Strain<double> strain = strain_of(3, 0.6, 0.55);
  for (const double slack : {0.9, 0.01, 1.1 * Gent::least_slack, Gent::least_slack, 0.0, -5.0}) {
    SCOPED_TRACE(slack);
    const Law law{.lambda = 3, .constants = {(strain.first_invariant().value - 3) / (1 - slack)}};
    expect_own_derivatives<Gent>(law, strain, 1e-8, 1e-4);
    EXPECT_EQ(Gent::is_locked(law, strain_of(2.9999, 0.6, 0.55)), slack <= 0);
  }
}

}  // namespace
}  // namespace pliant::core
