// The block factor against Eigen's, and its ordering.

#include "sparse/factor.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "benchmark/eigen_factor.hpp"
#include "core/physics/samples.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// Each call gets scratch of its own, full of NaN, since it must count on nothing there.
FactorScratch poisoned_scratch(int rows) {
  const Mat2 nans{NAN, NAN, NAN, NAN};
  FactorScratch scratch(rows);
  scratch.single.pivots = scratch.single.work = Array<Quad<float>>(rows, to_quad<float>(nans));
  scratch.wide.pivots = scratch.wide.work = Array<Quad<double>>(rows, to_quad<double>(nans));
  return scratch;
}

template <class Factor>
FactorStatus refactor(Factor& factor, const BlockMatrix& matrix) {
  FactorScratch scratch = poisoned_scratch(matrix.diagonal.size());
  return factor.factor(Solo{}, matrix, scratch);
}

template <class Factor>
void solve_with(Factor& factor, Vectors& x) {
  FactorScratch scratch = poisoned_scratch(x.size());
  factor.solve(Solo{}, x, scratch);
}

/// A positive definite matrix on a grid, with some links missing and some far ones, and points of every role.
struct System {
  PointTable points;
  Pattern pattern;
  BlockMatrix matrix;

  System(int columns, int rows, Random& random) {
    const int count = columns * rows;
    points = {.rest = Vectors(count), .role = Array<Role>(count), .piece = Array<int>(count)};
    std::vector<Edge> links;
    for (int i = 0; i < count; ++i) {
      const int column = i / rows;
      points.rest[i] = {column * mm, i % rows * mm};
      points.role[i] = i > 0 && random.chance(0.1) ? random.one_of({Role::held, Role::carried}) : Role::free;
      points.piece[i] = random.chance(0.05) ? 0 : -1;
      const int far = random.chance(0.05) ? random.whole(2 * rows + 2, 2 * rows + count) : count;
      for (const int offset : {1, rows + 1, far}) {
        if (i + offset < count && random.chance(0.9)) links.push_back({i, i + offset});
      }
    }
    pattern = Pattern(count, links);

    // Each link adds the square of (P x_a + Q x_b).
    matrix = {Array<Mat2>(count, scaling(0.1)), Array<Mat2>(pattern.links.size())};
    const auto draw = [&] { return Mat2{random.within(1), random.within(1), random.within(1), random.within(1)}; };
    for (int link = 0; link < pattern.links.size(); ++link) {
      const Mat2 p = draw();
      const Mat2 q = draw();
      matrix.diagonal[links[link].a] += transpose(p) * p;
      matrix.diagonal[links[link].b] += transpose(q) * q;
      matrix.links[link] = transpose(p) * q;
    }
  }

  template <class Factor>
  FactorStatus factor_with(Factor& factor) const {
    factor.analyse(points, pattern, points.rest);
    return refactor(factor, matrix);
  }

  void shift(double amount) {
    for (int i = 0; i < matrix.diagonal.size(); ++i) matrix.diagonal[i] += scaling(amount);
  }
};

BlockFactor factor_of_width(bool wide) {
  BlockFactor factor;
  if (wide) factor.widen();
  return factor;
}

void expect_same_solution(BlockFactor& factor, EigenFactor& oracle, Vectors x) {
  Vectors expected = x;
  solve_with(oracle, expected);
  solve_with(factor, x);
  EXPECT_LT(largest(Solo{}, moved(x, -1, expected)), (factor.is_wide() ? 1e-13 : 1e-5) * largest(Solo{}, expected));
}

TEST(BlockFactor, SolvesAsEigenDoesInBothPrecisions) {
  Random random(1);
  for (const auto [columns, rows] : {Edge{1, 1}, {2, 2}, {40, 2}, {7, 9}, {24, 24}}) {
    const System system(columns, rows, random);
    EigenFactor oracle;
    ASSERT_EQ(system.factor_with(oracle), FactorStatus::positive);
    for (const bool wide : {false, true}) {
      SCOPED_TRACE(testing::Message() << columns << " by " << rows << (wide ? ", double" : ", single"));
      BlockFactor factor = factor_of_width(wide);
      ASSERT_EQ(system.factor_with(factor), FactorStatus::positive);
      for (int k = 0; k < 2; ++k) expect_same_solution(factor, oracle, shaken(Vectors(columns * rows), random, 1));
    }
  }
}

TEST(BlockFactor, FindsAMatrixIndefiniteWhenEigenDoesAndThenRecovers) {
  for (const bool wide : {false, true}) {
    Random random(2);
    System system(9, 8, random);
    system.shift(0.3);
    const BlockMatrix sound = system.matrix;
    EigenFactor oracle;
    BlockFactor factor = factor_of_width(wide);
    std::vector<FactorStatus> verdicts;
    for (int k = 0; k < 20; ++k) {
      system.shift(-0.03);
      verdicts.push_back(system.factor_with(oracle));
      EXPECT_EQ(system.factor_with(factor), verdicts.back()) << k;
    }
    EXPECT_EQ(verdicts.front(), FactorStatus::positive);
    EXPECT_EQ(verdicts.back(), FactorStatus::indefinite);

    ASSERT_EQ(refactor(oracle, sound), FactorStatus::positive);
    ASSERT_EQ(refactor(factor, sound), FactorStatus::positive);
    expect_same_solution(factor, oracle, shaken(system.points.rest, random, 1));
  }
}

TEST(BlockFactor, AsksForMoreDigitsWhenAPivotIsLostInRounding) {
  // Two light points on a stiff spring.
  const PointTable points{.rest = Vectors(2), .role = Array<Role>(2), .piece = Array<int>(2, -1)};
  const BlockMatrix matrix{Array<Mat2>(2, scaling(1e9 + 1)), Array<Mat2>(1, scaling(-1e9))};
  BlockFactor factor;
  factor.analyse(points, Pattern(2, {{0, 1}}), points.rest);
  EXPECT_EQ(refactor(factor, matrix), FactorStatus::imprecise);

  factor.widen();
  ASSERT_EQ(refactor(factor, matrix), FactorStatus::positive);
  Vectors x(2, {1, -2});
  solve_with(factor, x);
  for (const Vec2& v : x) EXPECT_LT(norm(v - Vec2{1, -2}), 1e-5);
}

TEST(Ordering, ListsEachUnknownOnceWhereverThePointsAre) {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const int columns = random.whole(1, 20);
    const System system(columns, random.whole(1, 20), random);
    std::vector<int> unknowns;
    for (int i = 0; i < system.points.role.size(); ++i) {
      if (system.points.role[i] == Role::free) unknowns.push_back(i);
    }
    const Vectors& rest = system.points.rest;
    for (const Vectors& positions : {rest, shaken(rest, random, 5 * mm), Vectors(rest.size())}) {
      const SymbolicFactor structure(system.points, system.pattern, positions);
      std::vector<int> order(structure.order.begin(), structure.order.end());
      std::sort(order.begin(), order.end());
      ASSERT_EQ(order, unknowns);
    }
  }
}

TEST(Factor, HasTheSameBitsAndFailsAlikeOnAnyNumberOfThreads) {
  Random random(11);
  for (int trial = 0; trial < 12; ++trial) {
    System system(random.whole(1, 24), random.whole(1, 24), random);
    SymbolicFactor structure(system.points, system.pattern, system.points.rest);
    structure.subtrees = Subtrees(structure, random.whole(2, 7));
    BlockFactor factor;
    factor.adopt(structure);
    if (trial % 2 == 1) factor.widen();
    FactorScratch scratch = poisoned_scratch(system.points.rest.size());
    const auto answer_on = [&](int threads) {
      Vectors x = system.points.rest;
      EXPECT_EQ(factor.factor(Solo(threads), system.matrix, scratch), FactorStatus::positive);
      factor.solve(Solo(threads), x, scratch);
      return std::vector(coordinates(x), coordinates(x) + 2 * x.size());
    };
    const std::vector<double> serial = answer_on(1);
    for (const int threads : {2, 3, 7}) EXPECT_EQ(answer_on(threads), serial) << trial << " on " << threads;

    for (const double share : {-1.0, 0.0}) {
      Mat2& spoilt = system.matrix.diagonal[structure.order[random.whole(0, structure.size() - 1)]];
      spoilt = share * spoilt;
    }
    const FactorStatus status = factor.factor(Solo(1), system.matrix, scratch);
    EXPECT_NE(status, FactorStatus::positive);
    for (const int threads : {2, 3, 7}) EXPECT_EQ(factor.factor(Solo(threads), system.matrix, scratch), status);
  }
}

}  // namespace
}  // namespace pliant::core
