#include "search/least_squares.hpp"

#include <gtest/gtest.h>

namespace pliant::search {
namespace {

Vector rosenbrock_residuals(const Vector& x) { return {10 * (x[1] - x[0] * x[0]), 1 - x[0]}; }

TEST(LeastSquares, FollowsRosenbrocksValley) {
  const LeastSquaresSolution found = levenberg_marquardt({rosenbrock_residuals}, {-1.2, 1});
  EXPECT_TRUE(found.converged);
  EXPECT_NEAR(found.point[0], 1, 1e-7);
  EXPECT_NEAR(found.point[1], 1, 1e-7);
  EXPECT_LT(found.iterations, 40);
}

TEST(LeastSquares, RestsOnABound) {
  const LeastSquaresSolution found =
      levenberg_marquardt({.residuals = rosenbrock_residuals, .upper = {0.5, 10}}, {-1.2, 1});
  EXPECT_EQ(found.point[0], 0.5);
  EXPECT_NEAR(found.point[1], 0.25, 1e-6);
}

TEST(LeastSquares, StepsBackFromPointsWithoutResiduals) {
  const auto residuals = [](const Vector& x) { return x[0] > 0 ? Vector{core::log(x[0] / 0.01)} : Vector(); };
  EXPECT_NEAR(levenberg_marquardt({residuals}, {0.9}).point[0], 0.01, 1e-8);
  EXPECT_TRUE(levenberg_marquardt({residuals}, {-1}).residuals.empty());
}

TEST(LeastSquares, GivesTheErrorsOfAStraightLine) {
  // For a + b x at x = 0…3: var b = s² / 5, var a = s² (1/4 + 1.5² / 5), and their covariance is −1.5 s² / 5.
  const Uncertainty line = uncertainty_of({{1, 1, 1, 1}, {0, 1, 2, 3}}, 4);
  EXPECT_NEAR(line.errors[0], core::sqrt(2.8), 1e-12);
  EXPECT_NEAR(line.errors[1], core::sqrt(0.8), 1e-12);
  EXPECT_NEAR(line.covariance[0][1], -1.2, 1e-12);
  EXPECT_TRUE(line.blind.empty());
}

TEST(LeastSquares, SeparatesTheDirectionsThatChangeNothing) {
  const Uncertainty line = uncertainty_of({{1, 1, 1, 1}, {0, 1, 2, 3}, {0, 2, 4, 6}, {0, 0, 0, 0}}, 4);
  EXPECT_NEAR(line.errors[0], core::sqrt(2.8), 1e-12);
  for (const int i : {1, 2, 3}) EXPECT_EQ(line.errors[i], core::infinity);
  ASSERT_EQ(line.blind.size(), 2);
  const bool is_idle_first = line.blind[0][3] != 0;
  EXPECT_EQ(line.blind[!is_idle_first], (Vector{0, 0, 0, 1}));
  EXPECT_NEAR(line.blind[is_idle_first][1] / line.blind[is_idle_first][2], -2, 1e-12);
}

}  // namespace
}  // namespace pliant::search
