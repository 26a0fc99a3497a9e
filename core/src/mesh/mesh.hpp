#pragma once

// A triangle mesh of the plane, and its simplest measures.

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "math/array.hpp"
#include "math/shapes.hpp"

namespace pliant::core {

using Triangle = std::array<int, 3>;
/// From its first node to its second. On a boundary the material is on its left.
using Segment = std::array<int, 2>;

/// All but check_mesh expect a valid mesh with counter-clockwise triangles, as check_mesh and mesh_pixels give.
struct Mesh {
  std::vector<Vec2> nodes;
  std::vector<Triangle> triangles;

  [[nodiscard]] int node_count() const { return count_of(nodes); }
  [[nodiscard]] int triangle_count() const { return count_of(triangles); }
};

Bounds bounds_of(std::span<const Vec2> points);

/// The point of the segment from a to b that is closest to another.
inline Vec2 closest_between(const Vec2& a, const Vec2& b, const Vec2& point) {
  return a + nearest_fraction(point, a, b) * (b - a);
}

/// The distance from the segment between two points below which a gap is only rounding.
double rounding_allowance(const Vec2& a, const Vec2& b);

/// Negative if the triangle is clockwise.
template <class T>
T triangle_area(const std::vector<Vector2<T>>& nodes, const Triangle& triangle) {
  const auto [a, b, c] = triangle;
  return cross(nodes[b] - nodes[a], nodes[c] - nodes[a]) / 2;
}
inline double triangle_area(const Mesh& mesh, int triangle) {
  return triangle_area(mesh.nodes, mesh.triangles[triangle]);
}
Vec2 triangle_centre(const Mesh& mesh, int triangle);
/// At a triangle's corner k, in radians. It is negative if the triangle is inverted.
inline double corner_angle(const Mesh& mesh, const Triangle& triangle, int k) {
  const Vec2 corner = mesh.nodes[triangle[k]];
  return angle_between(mesh.nodes[triangle[(k + 1) % 3]] - corner, mesh.nodes[triangle[(k + 2) % 3]] - corner);
}

double mesh_area(const Mesh& mesh);

/// Puts a node in the middle of every side, after the others, and returns the ends of those sides.
/// Triangle t becomes 4t + k, which keeps its corner k as its own, and 4t + 3 in the middle.
std::vector<Segment> subdivide(Mesh& mesh);

/// Per node, the lowest node of its connected component, by union–find. `visit(join)` calls `join(a, b)` on each link.
std::vector<int> connected_components(int count, const auto& visit) {
  std::vector<int> lowest(count);
  std::iota(lowest.begin(), lowest.end(), 0);
  const auto root = [&](int node) {
    while (lowest[node] != node) node = lowest[node] = lowest[lowest[node]];
    return node;
  };
  visit([&](int a, int b) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    lowest[high] = low;
  });
  for (int node = 0; node < count; ++node) lowest[node] = root(node);
  return lowest;
}

/// The centroid of a mesh's area.
template <class T>
Vector2<T> centroid_of(const std::vector<Vector2<T>>& nodes, const std::vector<Triangle>& triangles) {
  const Vector2<T> origin = nodes.front();  // keeps the digits of a small body far away
  Vector2<T> moment;
  T total = 0;
  for (const Triangle& triangle : triangles) {
    const T area = triangle_area(nodes, triangle);
    moment += area * ((nodes[triangle[0]] + nodes[triangle[1]] + nodes[triangle[2]]) / 3.0 - origin);
    total += area;
  }
  return origin + moment / total;
}

}  // namespace pliant::core
