#include "mesh/mesh.hpp"

namespace pliant::core {
namespace {

double largest_coordinate(const Vec2& a, const Vec2& b) {
  return max(max(abs(a.x), abs(a.y)), max(abs(b.x), abs(b.y)));
}

}  // namespace

Bounds bounds_of(const std::vector<Vec2>& points) {
  Bounds bounds;
  for (const Vec2& point : points) bounds.add(point);
  return bounds;
}

double rounding_allowance(const Vec2& a, const Vec2& b) {
  return 1e-9 * norm(b - a) + 1e-15 * largest_coordinate(a, b);
}

Vec2 triangle_centre(const Mesh& mesh, int triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return (mesh.nodes[a] + mesh.nodes[b] + mesh.nodes[c]) / 3.0;
}

double mesh_area(const Mesh& mesh) {
  double area = 0;
  for (int t = 0; t < mesh.triangle_count(); ++t) area += triangle_area(mesh, t);
  return area;
}

}  // namespace pliant::core
