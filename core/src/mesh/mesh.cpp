#include "mesh/mesh.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"

namespace pliant::core {

Bounds bounds_of(std::span<const Vec2> points) {
  Bounds bounds;
  for (const Vec2& point : points) bounds.add(point);
  return bounds;
}

double rounding_allowance(const Vec2& a, const Vec2& b) {
  const double largest_coordinate = max(max(abs(a.x), abs(a.y)), max(abs(b.x), abs(b.y)));
  return 1e-9 * norm(b - a) + 1e-15 * largest_coordinate;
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

std::vector<Segment> subdivide(Mesh& mesh) {
  const auto side_of = [](int a, int b) { return Segment{min(a, b), max(a, b)}; };
  std::vector<Segment> sides;
  for (const auto& [a, b, c] : mesh.triangles) sides.insert(sides.end(), {side_of(a, b), side_of(b, c), side_of(c, a)});
  sort_unique(sides);

  const auto middle = [&](int a, int b) {
    return mesh.node_count() +
           static_cast<int>(std::lower_bound(sides.begin(), sides.end(), side_of(a, b)) - sides.begin());
  };
  std::vector<Triangle> quarters;
  quarters.reserve(4 * mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    heed_interruption();
    const int ab = middle(a, b);
    const int bc = middle(b, c);
    const int ca = middle(c, a);
    quarters.insert(quarters.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
  }
  mesh.triangles = std::move(quarters);
  for (const auto& [a, b] : sides) mesh.nodes.push_back(0.5 * (mesh.nodes[a] + mesh.nodes[b]));
  return sides;
}

}  // namespace pliant::core
