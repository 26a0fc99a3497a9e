#pragma once

// Whole-vector algebra on a team. A vector holds one Vec2 for each point.

#include "math/array.hpp"
#include "math/linear.hpp"

namespace pliant::core {

template <class T>
using VectorsOf = Array<Vector2<T>>;
using Vectors = VectorsOf<double>;

/// 2 × 2 matrices as a structure of arrays, so that loops over them vectorise.
template <class T>
struct Matrices {
  Array<T> xx, xy, yx, yy;

  static Matrices zeros(int count) { return {Array<T>(count), Array<T>(count), Array<T>(count), Array<T>(count)}; }

  PLIANT_SHARED Matrix2<T> operator[](int i) const { return {xx[i], xy[i], yx[i], yy[i]}; }
  PLIANT_SHARED void set(int i, const Matrix2<T>& m) {
    xx[i] = m.xx;
    xy[i] = m.xy;
    yx[i] = m.yx;
    yy[i] = m.yy;
  }
};

/// x₀, y₀, x₁, y₁, …: loops that treat both axes alike vectorise best over this view.
PLIANT_SHARED inline double* coordinates(Vectors& v) { return reinterpret_cast<double*>(v.data()); }
template <class T>
PLIANT_SHARED const T* coordinates(const VectorsOf<T>& v) {
  return reinterpret_cast<const T*>(v.data());
}

/// result = formula(operands…), one coordinate at a time. The result may be one of the operands.
template <class Team, class Formula, class... Operands>
PLIANT_SHARED void assign(const Team& team, Vectors& result, const Formula& formula, const Operands&... operands) {
  team.stream(2 * result.size(), [&](int i) { coordinates(result)[i] = formula(coordinates(operands)[i]...); });
}

PLIANT_STAGE void clear(const auto& team, Vectors& result) {
  assign(team, result, [] { return 0.0; });
}

/// result = factor · v
PLIANT_STAGE void scale(const auto& team, Vectors& result, double factor, const Vectors& v) {
  const auto scaled = [factor](double a) { return factor * a; };
  assign(team, result, scaled, v);
}

PLIANT_SHARED void copy(const auto& team, Vectors& result, const Vectors& v) { scale(team, result, 1, v); }

/// result = a + factor · b
PLIANT_STAGE void add(const auto& team, Vectors& result, const Vectors& a, double factor, const Vectors& b) {
  const auto combined = [factor](double p, double q) { return p + factor * q; };
  assign(team, result, combined, a, b);
}

PLIANT_STAGE double dot(const auto& team, const Vectors& a, const Vectors& b) {
  return team.sum(2 * a.size(), [&](int i) { return coordinates(a)[i] * coordinates(b)[i]; });
}

/// The largest magnitude of any coordinate.
PLIANT_STAGE double largest(const auto& team, const Vectors& v) {
  return team.max(2 * v.size(), [&](int i) { return abs(coordinates(v)[i]); });
}

/// Σ term(i), of vectors.
PLIANT_SHARED auto vector_sum(const auto& team, int count, const auto& term) {
  const auto along = [&](bool is_y) {
    return team.sum(count, [&](int i) {
      const auto v = term(i);
      return is_y ? v.y : v.x;
    });
  };
  const auto x = along(false);
  return decltype(term(0)){x, along(true)};
}

}  // namespace pliant::core
