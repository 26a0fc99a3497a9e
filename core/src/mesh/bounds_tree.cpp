#include "mesh/bounds_tree.hpp"

#include <algorithm>
#include <tuple>

namespace pliant::core {

Bounds BoundsTree::build(const Branch& branch) {
  const std::span<Item> own(items_.data() + branch.first, branch.last - branch.first);
  Bounds box;
  if (branch.is_leaf()) {
    for (const Item& item : own) box = box.with(item.bounds);
    boxes_.resize(max(count_of(boxes_), branch.index + 1));
  } else {
    Bounds centres;  // doubled
    for (const Item& item : own) centres.add(item.bounds.low + item.bounds.high);
    const Vec2 spread = centres.high - centres.low;
    const auto axis = spread.x >= spread.y ? &Vec2::x : &Vec2::y;
    std::nth_element(own.begin(), own.begin() + (branch.middle() - branch.first), own.end(),
                     [&](const Item& a, const Item& b) {
                       return a.bounds.low.*axis + a.bounds.high.*axis < b.bounds.low.*axis + b.bounds.high.*axis;
                     });
    box = build(branch.upper()).with(build(branch.lower()));
  }
  return boxes_[branch.index] = box;
}

int cast_ray_left(const Contour& contour, const BoundsTree& tree, const Vec2& point) {
  Bounds ray{{-infinity, point.y}, point};
  std::tuple<double, double, int> best{-infinity, 0, -1};
  tree.for_each_in(ray, [&](int edge) {
    Vec2 near = contour.start(edge);
    Vec2 far = contour.end(edge);
    if ((near.y <= point.y) == (far.y <= point.y)) return;
    // Measured from the end nearer to the ray, two edges that fork there tie exactly, and their slopes then decide.
    if (abs(far.y - point.y) < abs(near.y - point.y)) std::swap(near, far);
    const Vec2 along = far - near;
    const double x = near.x + along.x * ((point.y - near.y) / along.y);
    if (x >= point.x) return;
    best = std::max(best, {x, along.x / abs(along.y), edge});
    ray.low.x = std::get<0>(best);
  });
  return std::get<2>(best);
}

}  // namespace pliant::core
