#include "mesh/edge_tree.hpp"

#include <algorithm>
#include <tuple>

namespace pliant::core {

EdgeTree::EdgeTree(const Contour& contour) : contour_(contour), order_(contour.size()) {
  Branch deepest = root();
  while (!deepest.is_leaf()) deepest = deepest.upper();
  boxes_.resize(deepest.index + 1);

  std::vector<Entry> entries(contour.size());
  for (int edge = 0; edge < contour.size(); ++edge) entries[edge] = {edge, contour.start(edge) + contour.end(edge)};
  build(root(), entries);
}

Bounds EdgeTree::build(const Branch& branch, std::vector<Entry>& entries) {
  Bounds box;
  const auto include = [&](const Bounds& part) {
    box.add(part.low);
    box.add(part.high);
  };
  if (branch.is_leaf()) {
    for (int i = branch.first; i < branch.last; ++i) {
      order_[i] = entries[i].first;
      include(contour_.bounds(order_[i]));
    }
  } else {
    Bounds midpoints;
    for (int i = branch.first; i < branch.last; ++i) midpoints.add(entries[i].second);
    const Vec2 spread = midpoints.high - midpoints.low;
    const auto axis = spread.x >= spread.y ? &Vec2::x : &Vec2::y;
    std::nth_element(entries.begin() + branch.first, entries.begin() + branch.middle(), entries.begin() + branch.last,
                     [&](const Entry& a, const Entry& b) { return a.second.*axis < b.second.*axis; });
    include(build(branch.lower(), entries));
    include(build(branch.upper(), entries));
  }
  boxes_[branch.index] = box;
  return box;
}

int EdgeTree::cast_ray_left(const Vec2& point) const {
  Bounds ray{{-infinity, point.y}, point};
  std::tuple<double, double, int> best{-infinity, 0, -1};
  for_each_in(ray, [&](int edge) {
    Vec2 near = contour_.start(edge);
    Vec2 far = contour_.end(edge);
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
