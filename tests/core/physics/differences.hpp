#pragma once

// Checks an energy's derivatives against central differences. An energy is a call add(x, sink).

#include <gtest/gtest.h>

#include <vector>

#include "terms/sink.hpp"

namespace pliant::core {

/// Keeps all that it is given, by coordinate.
struct DenseSink {
  double convexity;
  double value = 0;
  std::vector<double> first;
  std::vector<std::vector<double>> second;

  DenseSink(int points, double wanted_convexity)
      : convexity(wanted_convexity), first(2 * points), second(2 * points, first) {}

  void energy(double term) { value += term; }
  void gradient(int point, const Vec2& term) {
    first[2 * point] += term.x;
    first[2 * point + 1] += term.y;
  }
  void hessian(int a, int b, const Mat2& block) {
    const double entries[2][2] = {{block.xx, block.xy}, {block.yx, block.yy}};
    for (int i = 0; i < 2; ++i) {
      for (int j = 0; j < 2; ++j) {
        second[2 * a + i][2 * b + j] += entries[i][j];
        if (a != b) second[2 * b + j][2 * a + i] += entries[i][j];
      }
    }
  }

  template <class Term, class Step>
  void add_row(const Term& term, const Step& step, int row) {
    energy(
        row_gradient(term, step, row, [&](int point, const Vec2& term_gradient) { gradient(point, term_gradient); }));
    row_hessian(term, step, row, convexity, [&](int a, int b, const Mat2& block) { hessian(a, b, block); });
  }
  template <class Term, class Step>
  void add_term(const Term& term, const Step& step) {
    for (int row = 0; row < term.rows(step); ++row) add_row(term, step, row);
  }

  [[nodiscard]] double largest_first() const { return largest_of(first); }
  [[nodiscard]] double largest_second() const {
    double most = 0;
    for (const std::vector<double>& row : second) most = max(most, largest_of(row));
    return most;
  }

  /// Whether no eigenvalue of the Hessian is below −margin, by the signs of the pivots.
  [[nodiscard]] bool is_semi_definite(double margin) const {
    auto a = second;
    for (size_t k = 0; k < a.size(); ++k) {
      const double pivot = a[k][k] + margin;
      if (!(pivot > 0)) return false;
      for (size_t i = k + 1; i < a.size(); ++i) {
        if (a[i][k] == 0) continue;
        for (size_t j = k + 1; j < a.size(); ++j) a[i][j] -= a[i][k] * a[k][j] / pivot;
      }
    }
    return true;
  }

 private:
  static double largest_of(const std::vector<double>& values) {
    double most = 0;
    for (const double v : values) most = max(most, abs(v));
    return most;
  }
};

template <class Energy>
DenseSink sample(const Energy& add, const Vectors& x, double convexity = 0) {
  DenseSink sink(x.size(), convexity);
  add(x, sink);
  return sink;
}

/// The gradient is the value's derivative, the Hessian is the gradient's, and convexity 1 makes it semi-definite.
/// The step suits lengths from 0.01 to 10 mm.
template <class Energy>
void expect_consistent(const Energy& add, const Vectors& x) {
  constexpr double step = 1e-9;
  constexpr double tolerance = 1e-6;
  const DenseSink exact = sample(add, x);
  const double force = exact.largest_first();
  const double stiffness = exact.largest_second();
  ASSERT_GT(force, 0) << "the energy is not acting here";

  for (int i = 0; i < 2 * x.size(); ++i) {
    const auto shifted = [&](double shift) {
      Vectors y = x;
      coordinates(y)[i] += shift;
      return sample(add, y);
    };
    const DenseSink ahead = shifted(step);
    const DenseSink behind = shifted(-step);
    ASSERT_NEAR(exact.first[i], (ahead.value - behind.value) / (2 * step), tolerance * force) << "gradient " << i;
    for (int j = 0; j < 2 * x.size(); ++j) {
      ASSERT_NEAR(exact.second[j][i], (ahead.first[j] - behind.first[j]) / (2 * step), tolerance * stiffness)
          << "Hessian " << j << ", " << i;
    }
  }

  const DenseSink convex = sample(add, x, 1);
  EXPECT_EQ(convex.first, exact.first);
  EXPECT_TRUE(convex.is_semi_definite(1e-10 * stiffness));
}

}  // namespace pliant::core
