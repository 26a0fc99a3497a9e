#include "files/plane.hpp"

#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// A mesh is flat if it is no thicker than this part of its length. Exporters round to six decimals, which leaves that
/// much of a part that is a millimetre long and saved in metres.
constexpr double flatness = 1e-3;

constexpr SpacePoint space_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

double dot3(const SpacePoint& a, const SpacePoint& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
SpacePoint cross3(const SpacePoint& a, const SpacePoint& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
SpacePoint plus_times(const SpacePoint& a, double factor, const SpacePoint& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

/// The faces' mean, by area and whichever way each is wound. It is z if they have no area.
SpacePoint mean_normal(const std::vector<SpacePoint>& points, std::span<const int> corners,
                       std::span<const int> starts) {
  SpacePoint sum{};
  for (std::size_t face = 0; face + 1 < starts.size(); ++face) {
    const auto spoke = [&](int i) { return plus_times(points[corners[i]], -1, points[corners[starts[face]]]); };
    SpacePoint area{};
    for (int i = starts[face] + 2; i < starts[face + 1]; ++i)
      area = plus_times(area, 1, cross3(spoke(i - 1), spoke(i)));
    sum = plus_times(sum, dot3(sum, area) < 0 ? -1 : 1, area);
  }
  const double length = sqrt(dot3(sum, sum));
  return length > 0 && is_finite(length) ? plus_times({}, 1 / length, sum) : space_axes[2];
}

double extent_along(const SpacePoint& direction, const std::vector<SpacePoint>& points) {
  double low = infinity;
  double high = -infinity;
  for (const SpacePoint& point : points) {
    low = min(low, dot3(point, direction));
    high = max(high, dot3(point, direction));
  }
  return high - low;
}

/// The other two keep every bit.
std::vector<Vec2> without_axis(int axis, const std::vector<SpacePoint>& points) {
  std::vector<Vec2> nodes;
  for (const auto& [x, y, z] : points)
    nodes.push_back(axis == 2 ? Vec2{x, y} : axis == 1 ? Vec2{x, 0 - z} : Vec2{y, z});
  return nodes;
}

/// `normal` points to the viewer, who is nearest to `axis`.
std::vector<Vec2> seen_along(const SpacePoint& normal, int axis, const std::vector<SpacePoint>& points) {
  const SpacePoint& across = space_axes[axis == 0 ? 1 : 0];
  const SpacePoint in_plane = plus_times(across, -dot3(across, normal), normal);
  const SpacePoint right = plus_times({}, 1 / sqrt(dot3(in_plane, in_plane)), in_plane);
  const SpacePoint up = cross3(normal, right);
  std::vector<Vec2> nodes;
  for (const SpacePoint& point : points) nodes.push_back({dot3(point, right), dot3(point, up)});
  return nodes;
}

}  // namespace

Flattened flatten(const std::vector<SpacePoint>& points, std::span<const int> corners, std::span<const int> starts,
                  Notes& notes) {
  const SpacePoint normal = mean_normal(points, corners, starts);
  int axis = 2;
  for (const int other : {1, 0}) axis = abs(normal[other]) > abs(normal[axis]) ? other : axis;
  double length = 0;
  for (const SpacePoint& direction : space_axes) length = max(length, extent_along(direction, points));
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
  return {seen_along(plus_times({}, normal[axis] < 0 ? -1 : 1, normal), axis, points), thickness};
}

}  // namespace pliant::core
