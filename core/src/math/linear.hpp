#pragma once

// Vectors and matrices of the plane, as plain expressions whose order of rounding is fixed.

#include "math/elementary.hpp"

namespace pliant::core {

template <class T>
struct Vector2 {
  T x{};
  T y{};

  PLIANT_SHARED friend Vector2 operator+(const Vector2& a, const Vector2& b) { return {a.x + b.x, a.y + b.y}; }
  PLIANT_SHARED friend Vector2 operator-(const Vector2& a, const Vector2& b) { return {a.x - b.x, a.y - b.y}; }
  PLIANT_SHARED friend Vector2 operator-(const Vector2& a) { return {-a.x, -a.y}; }
  PLIANT_SHARED friend Vector2 operator*(T s, const Vector2& a) { return {s * a.x, s * a.y}; }
  PLIANT_SHARED friend Vector2 operator/(const Vector2& a, T s) { return {a.x / s, a.y / s}; }
  PLIANT_SHARED friend bool operator==(const Vector2& a, const Vector2& b) { return a.x == b.x && a.y == b.y; }
  PLIANT_SHARED Vector2& operator+=(const Vector2& b) { return *this = *this + b; }
  PLIANT_SHARED Vector2& operator-=(const Vector2& b) { return *this = *this - b; }
};

/// Rows (xx, xy) and (yx, yy).
template <class T>
struct Matrix2 {
  T xx{};
  T xy{};
  T yx{};
  T yy{};

  PLIANT_SHARED friend Matrix2 operator+(const Matrix2& a, const Matrix2& b) {
    return {a.xx + b.xx, a.xy + b.xy, a.yx + b.yx, a.yy + b.yy};
  }
  PLIANT_SHARED friend Matrix2 operator-(const Matrix2& a, const Matrix2& b) {
    return {a.xx - b.xx, a.xy - b.xy, a.yx - b.yx, a.yy - b.yy};
  }
  PLIANT_SHARED friend Matrix2 operator-(const Matrix2& a) { return {-a.xx, -a.xy, -a.yx, -a.yy}; }
  PLIANT_SHARED friend Matrix2 operator*(T s, const Matrix2& a) { return {s * a.xx, s * a.xy, s * a.yx, s * a.yy}; }
  PLIANT_SHARED friend Vector2<T> operator*(const Matrix2& a, const Vector2<T>& v) {
    return {a.xx * v.x + a.xy * v.y, a.yx * v.x + a.yy * v.y};
  }
  PLIANT_SHARED friend Matrix2 operator*(const Matrix2& a, const Matrix2& b) {
    return {a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy, a.yx * b.xx + a.yy * b.yx, a.yx * b.xy + a.yy * b.yy};
  }
  PLIANT_SHARED Matrix2& operator+=(const Matrix2& b) { return *this = *this + b; }
  PLIANT_SHARED Matrix2& operator-=(const Matrix2& b) { return *this = *this - b; }
};

using Vec2 = Vector2<double>;
using Mat2 = Matrix2<double>;

template <class T>
PLIANT_SHARED Vector2<T> constant(const Vec2& a) {
  return {a.x, a.y};
}
template <class T>
PLIANT_SHARED T dot(const Vector2<T>& a, const Vector2<T>& b) {
  return a.x * b.x + a.y * b.y;
}
template <class T>
PLIANT_SHARED T cross(const Vector2<T>& a, const Vector2<T>& b) {
  return a.x * b.y - a.y * b.x;
}
template <class T>
PLIANT_SHARED T squared_norm(const Vector2<T>& a) {
  return dot(a, a);
}
template <class T>
PLIANT_SHARED T norm(const Vector2<T>& a) {
  return sqrt(dot(a, a));
}
/// Turned a quarter counter-clockwise.
template <class T>
PLIANT_SHARED Vector2<T> perpendicular(const Vector2<T>& a) {
  return {-a.y, a.x};
}
/// The cosine and the sine of the angle from a to b, times both their lengths.
template <class T>
PLIANT_SHARED Vector2<T> turn_between(const Vector2<T>& a, const Vector2<T>& b) {
  return {dot(a, b), cross(a, b)};
}
/// Counter-clockwise from a to b, in (−π, π].
auto angle_between(const auto& a, const auto& b) { return atan2(cross(a, b), dot(a, b)); }
auto& on_axis(auto&& vector, int axis) { return axis == 0 ? vector.x : vector.y; }
PLIANT_SHARED inline bool is_finite(const Vec2& a) { return is_finite(a.x) && is_finite(a.y); }

template <class T>
PLIANT_SHARED Matrix2<T> scaling(T s) {
  return {s, T(0), T(0), s};
}
template <class T>
PLIANT_SHARED Matrix2<T> rotation(T angle) {
  const T c = cos(angle);
  const T s = sin(angle);
  return {c, -s, s, c};
}
template <class T>
PLIANT_SHARED Matrix2<T> from_columns(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x, b.x, a.y, b.y};
}
/// a bᵀ
template <class T>
PLIANT_SHARED Matrix2<T> outer(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x * b.x, a.x * b.y, a.y * b.x, a.y * b.y};
}
template <class T>
PLIANT_SHARED Matrix2<T> transpose(const Matrix2<T>& a) {
  return {a.xx, a.yx, a.xy, a.yy};
}
template <class T>
PLIANT_SHARED T trace(const Matrix2<T>& a) {
  return a.xx + a.yy;
}
template <class T>
PLIANT_SHARED T determinant(const Matrix2<T>& a) {
  return a.xx * a.yy - a.xy * a.yx;
}
/// The derivative of the determinant: det(A) A⁻ᵀ.
template <class T>
PLIANT_SHARED Matrix2<T> cofactor(const Matrix2<T>& a) {
  return {a.yy, -a.yx, -a.xy, a.xx};
}
template <class T>
PLIANT_SHARED Matrix2<T> inverse(const Matrix2<T>& a) {
  return (T(1) / determinant(a)) * transpose(cofactor(a));
}
/// A : B
template <class T>
PLIANT_SHARED T contract(const Matrix2<T>& a, const Matrix2<T>& b) {
  return (a.xx * b.xx + a.xy * b.xy) + (a.yx * b.yx + a.yy * b.yy);
}
template <class T>
PLIANT_SHARED T squared_norm(const Matrix2<T>& a) {
  return contract(a, a);
}

}  // namespace pliant::core
