#pragma once

// Bounding boxes, and distances from a point to a segment and to the colliders' shapes.

#include "math/linear.hpp"

namespace pliant::core {

/// An axis-aligned box; empty until something is added.
struct Bounds {
  Vec2 low{infinity, infinity};
  Vec2 high{-infinity, -infinity};

  void add(const Vec2& point) { *this = with({point, point}); }
  PLIANT_SHARED Bounds with(const Bounds& b) const {
    return {{min(low.x, b.low.x), min(low.y, b.low.y)}, {max(high.x, b.high.x), max(high.y, b.high.y)}};
  }
  PLIANT_SHARED Bounds grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
  PLIANT_SHARED bool meets(const Bounds& b) const {
    return max(max(low.x - b.high.x, b.low.x - high.x), max(low.y - b.high.y, b.low.y - high.y)) <= 0;
  }
};

PLIANT_SHARED inline Bounds bounds_of(const Vec2& a, const Vec2& b) { return Bounds{a, a}.with({b, b}); }
inline Bounds bounds_around(const Vec2& point, double reach) { return Bounds{point, point}.grown(reach); }

/// How far along the segment from a to b the point nearest to p lies, from 0 to 1.
template <class T>
PLIANT_SHARED T nearest_fraction(const Vector2<T>& p, const Vector2<T>& a, const Vector2<T>& b) {
  const T along = dot(p - a, b - a);
  const T whole = squared_norm(b - a);
  return along <= 0 ? T(0) : along >= whole ? T(1) : along / whole;
}

/// From the nearest point of the segment to p.
template <class T>
PLIANT_SHARED Vector2<T> offset_from_segment(const Vector2<T>& p, const Vector2<T>& a, const Vector2<T>& b) {
  return (p - a) - nearest_fraction(p, a, b) * (b - a);
}

inline constexpr double cos30 = 0.8660254037844386;

enum class ShapeKind { plane, ellipse, box, triangle };

/// A convex shape about the origin: a sharp core, grown by `rounding`. A disc is a box whose core is a point.
template <class T>
struct Shape {
  ShapeKind kind = ShapeKind::plane;
  /// plane: the unit normal; ellipse: the radii; box: the core's half sizes; triangle: the core's circumradius in x.
  Vector2<T> size;
  T rounding{};
};

/// A rounded corner of a shape, with which it may touch the inside of an edge. It is a circle once y is multiplied by
/// `squash`. By default it is a bare point.
template <class T>
struct Tip {
  Vector2<T> offset;  ///< of its centre
  T radius = 0;
  T squash = 1;

  PLIANT_SHARED Vector2<T> squashed(const Vector2<T>& v) const { return {v.x, squash * v.y}; }
  /// From a point to its centre, given the way from that point to the shape's origin.
  PLIANT_SHARED Vector2<T> from(const Vector2<T>& to_origin) const { return squashed(to_origin + offset); }
};

template <class T>
PLIANT_SHARED int corner_count(const Shape<T>& shape) {
  if (shape.kind == ShapeKind::box) return (shape.size.x > 0 ? 2 : 1) * (shape.size.y > 0 ? 2 : 1);
  return shape.kind == ShapeKind::plane ? 0 : shape.kind == ShapeKind::triangle && shape.size.x > 0 ? 3 : 1;
}

template <class T>
PLIANT_SHARED Tip<T> corner_of(const Shape<T>& shape, int k) {
  const Vector2<T> size = shape.size;
  if (shape.kind == ShapeKind::ellipse) return {{}, size.x, size.x / size.y};
  // The first two corners of a box are opposite each other.
  if (shape.kind == ShapeKind::box)
    return {{k % 2 == 0 ? size.x : -size.x, k % 3 == 0 ? size.y : -size.y}, shape.rounding};
  const Vector2<T> below{(k == 1 ? cos30 : -cos30) * size.x, -size.x / 2};
  return {k == 0 ? Vector2<T>{T(0), size.x} : below, shape.rounding};
}

/// A level set φ at a point. Its Hessian is curvature · t tᵀ.
template <class T>
struct LevelSet {
  T distance{};
  Vector2<T> gradient;
  Vector2<T> flat{};  ///< t
  T curvature{};
};

namespace detail {

template <class T>
PLIANT_SHARED LevelSet<T> level_from_corner(const Vector2<T>& offset) {
  const T distance = norm(offset);
  const Vector2<T> normal = offset / distance;
  return {distance, normal, perpendicular(normal), T(1) / distance};
}

template <class T>
PLIANT_SHARED LevelSet<T> ellipse_level(const Vector2<T>& radii, const Vector2<T>& p) {
  const Vector2<T> q{p.x / radii.x, p.y / radii.y};
  if (q.x == 0 && q.y == 0) return {-radii.x, {T(1), T(0)}};
  const LevelSet<T> unit = level_from_corner(q);
  const auto unscale = [&](const Vector2<T>& v) { return Vector2<T>{v.x / radii.x, v.y / radii.y}; };
  return {radii.x * (unit.distance - 1), radii.x * unscale(unit.gradient), unscale(unit.flat),
          radii.x * unit.curvature};
}

template <class T>
PLIANT_SHARED LevelSet<T> box_level(const Vector2<T>& half, const Vector2<T>& p) {
  const Vector2<T> side{T(p.x < 0 ? -1 : 1), T(p.y < 0 ? -1 : 1)};
  const Vector2<T> beyond{side.x * p.x - half.x, side.y * p.y - half.y};
  // Beside a face of no width, as on a disc's axes, the corner's curvature is the right one.
  if (beyond.x >= 0 && beyond.y >= 0 && beyond.x + beyond.y > 0) {
    return level_from_corner(Vector2<T>{side.x * beyond.x, side.y * beyond.y});
  }
  return beyond.x > beyond.y ? LevelSet<T>{beyond.x, {side.x, T(0)}} : LevelSet<T>{beyond.y, {T(0), side.y}};
}

template <class T>
PLIANT_SHARED LevelSet<T> triangle_level(T radius, const Vector2<T>& p) {
  // The nearest face is the one that the point is furthest in front of.
  const Vector2<T> upper{T(p.x < 0 ? -cos30 : cos30), T(0.5)};
  const Vector2<T> normal = dot(upper, p) > -p.y ? upper : Vector2<T>{T(0), T(-1)};
  const T height = dot(normal, p) - radius / 2;
  const T along = dot(perpendicular(normal), p);
  const T beyond = along - clamp(along, -cos30 * radius, cos30 * radius);
  if (height <= 0 || beyond == 0) return {height, normal};
  return level_from_corner(height * normal + beyond * perpendicular(normal));
}

}  // namespace detail

/// The signed distance from a shape; on an ellipse, the level set rx · (|(x/rx, y/ry)| − 1). Each is convex.
template <class T>
PLIANT_SHARED LevelSet<T> level_of(const Shape<T>& shape, const Vector2<T>& p) {
  LevelSet<T> level;
  switch (shape.kind) {
    case ShapeKind::plane: level = {dot(shape.size, p), shape.size}; break;
    case ShapeKind::ellipse: level = detail::ellipse_level(shape.size, p); break;
    case ShapeKind::box: level = detail::box_level(shape.size, p); break;
    case ShapeKind::triangle: level = detail::triangle_level(shape.size.x, p); break;
  }
  level.distance -= shape.rounding;
  return level;
}

/// The tangent plane at a box's centre, with its lowest value in the box. Being convex, the level set lies above it.
PLIANT_SHARED inline LevelSet<double> lowest_level(const Shape<double>& shape, const Vec2& centre, const Bounds& box) {
  const Vec2 half = 0.5 * (box.high - box.low);
  const LevelSet<double> level = level_of(shape, (box.low + half) - centre);
  return {level.distance - (abs(level.gradient.x) * half.x + abs(level.gradient.y) * half.y), level.gradient};
}

}  // namespace pliant::core
