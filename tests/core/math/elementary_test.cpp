#include "math/elementary.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace pliant::core {
namespace {

constexpr double few_ulps = 6e-16;

TEST(Elementary, LogAndExpMatchTheSystemLibrary) {
  for (int i = -7000; i <= 7000; ++i) {
    const double x = i * 0.1003;
    EXPECT_NEAR(exp(x), std::exp(x), few_ulps * std::exp(x)) << x;
    for (const double y : {std::exp(x), 1 + x / 1000}) EXPECT_NEAR(log(y), std::log(y), few_ulps * abs(std::log(y)));
  }
  EXPECT_NEAR(log(5e-324), std::log(5e-324), 1e-12);
}

TEST(Elementary, TrigonometryMatchesTheSystemLibrary) {
  for (int i = -20000; i <= 20000; ++i) {
    const double x = i * 0.0503;
    EXPECT_NEAR(sin(x), std::sin(x), few_ulps) << x;
    EXPECT_NEAR(cos(x), std::cos(x), few_ulps) << x;
    EXPECT_NEAR(atan2(3 * std::sin(x), std::cos(x)), std::atan2(3 * std::sin(x), std::cos(x)), 2 * few_ulps) << x;
  }
}

TEST(Elementary, SimpleValuesAreExact) {
  EXPECT_EQ(log(1.0), 0);
  EXPECT_EQ(exp(0.0), 1);
  EXPECT_EQ(sin(0.0), 0);
  EXPECT_EQ(cos(0.0), 1);
  EXPECT_EQ(cos(pi), -1);
  EXPECT_EQ(pow(10.0, 2.0), 100);
  EXPECT_EQ(pow(-2.0, -3.0), -0.125);
  EXPECT_EQ(pow(0.0, 1.5), 0);
  EXPECT_EQ(atan2(0.0, -1.0), pi);
  EXPECT_NEAR(pow(2.0, 1.5), std::sqrt(8.0), 2e-15);
}

TEST(Elementary, ValuesOutsideADomainAreNotFinite) {
  for (const double value : {log(0.0), log(-1.0), exp(1000.0), exp(not_a_number()), sin(infinity), pow(-2.0, 0.3)}) {
    EXPECT_FALSE(is_finite(value));
  }
  EXPECT_EQ(exp(-1000.0), 0);
}

TEST(Elementary, ExpOfModerateIsExpWithinItsRange) {
  for (int i = -6990; i <= 6990; i += 7) EXPECT_EQ(exp_of_moderate(0.1001 * i), exp(0.1001 * i)) << i;
}

}  // namespace
}  // namespace pliant::core
