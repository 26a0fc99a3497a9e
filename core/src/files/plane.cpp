#include "files/plane.hpp"

#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// A mesh is flat if it is no thicker than this part of its length. Exporters round to six decimals, which leaves that
/// much of a part that is a millimetre long and saved in metres.
constexpr double flatness = 1e-3;

constexpr Point3 space_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

double dot3(const Point3& a, const Point3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Point3 cross3(const Point3& a, const Point3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
Point3 add_scaled(const Point3& a, double factor, const Point3& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

/// The area-weighted mean of the faces' normals, whichever way each is wound. It is z if they have no area.
Point3 mean_normal(const std::vector<Point3>& points, std::span<const int> corners, std::span<const int> starts) {
  Point3 sum{};
  for (std::size_t face = 0; face + 1 < starts.size(); ++face) {
    const auto spoke = [&](int i) { return add_scaled(points[corners[i]], -1, points[corners[starts[face]]]); };
    Point3 area{};
    for (int i = starts[face] + 2; i < starts[face + 1]; ++i)
      area = add_scaled(area, 1, cross3(spoke(i - 1), spoke(i)));
    sum = add_scaled(sum, dot3(sum, area) < 0 ? -1 : 1, area);
  }
  const double length = sqrt(dot3(sum, sum));
  return length > 0 && is_finite(length) ? add_scaled({}, 1 / length, sum) : space_axes[2];
}

double extent_along(const Point3& direction, const std::vector<Point3>& points) {
  double low = infinity;
  double high = -infinity;
  for (const Point3& point : points) {
    low = min(low, dot3(point, direction));
    high = max(high, dot3(point, direction));
  }
  return high - low;
}

/// Drops one coordinate, and keeps the other two exactly.
std::vector<Vec2> without_axis(int axis, const std::vector<Point3>& points) {
  std::vector<Vec2> nodes;
  for (const auto& [x, y, z] : points)
    nodes.push_back(axis == 2 ? Vec2{x, y} : axis == 1 ? Vec2{x, 0 - z} : Vec2{y, z});
  return nodes;
}

/// `normal` points to the viewer, who is nearest to `axis`.
std::vector<Vec2> project_along(const Point3& normal, int axis, const std::vector<Point3>& points) {
  const Point3& across = space_axes[axis == 0 ? 1 : 0];
  const Point3 in_plane = add_scaled(across, -dot3(across, normal), normal);
  const Point3 right = add_scaled({}, 1 / sqrt(dot3(in_plane, in_plane)), in_plane);
  const Point3 up = cross3(normal, right);
  std::vector<Vec2> nodes;
  for (const Point3& point : points) nodes.push_back({dot3(point, right), dot3(point, up)});
  return nodes;
}

}  // namespace

Flattened flatten(const std::vector<Point3>& points, std::span<const int> corners, std::span<const int> starts,
                  Notes& notes) {
  const Point3 normal = mean_normal(points, corners, starts);
  int axis = 2;
  for (const int other : {1, 0}) axis = abs(normal[other]) > abs(normal[axis]) ? other : axis;
  double length = 0;
  for (const Point3& direction : space_axes) length = max(length, extent_along(direction, points));
  const double thin = flatness * length;

  // A slender strip may be thin along an axis and yet be tilted about its own length.
  if (const double thickness = extent_along(space_axes[axis], points);
      thickness <= thin && abs(normal[axis]) > 1 - flatness / 10) {
    const double z = points[0][2];
    if (axis == 2 && abs(z) > thin) notes.push_back("dropped z, which is " + number_text(z) + " everywhere.");
    if (axis == 1)
      notes.emplace_back("dropped y, which is constant. The mesh is seen from above: x and -z are x and y.");
    if (axis == 0) notes.emplace_back("dropped x, which is constant. The mesh's y and z are now x and y.");
    return {without_axis(axis, points), thickness};
  }
  const double thickness = extent_along(normal, points);
  if (thickness > thin) {
    throw InputError("this is a 3D mesh: it is " + number_text(length) + " long, and " + number_text(thickness) +
                     " thick." + cure_for_3d);
  }
  notes.push_back(std::string("its plane is tilted, so it is laid flat, as seen from the side of +") + "xyz"[axis] +
                  ". Its lengths and angles are kept.");
  return {project_along(add_scaled({}, normal[axis] < 0 ? -1 : 1, normal), axis, points), thickness};
}

}  // namespace pliant::core
