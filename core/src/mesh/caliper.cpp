#include "mesh/caliper.hpp"

#include <algorithm>
#include <numeric>

#include "mesh/contour.hpp"

namespace pliant::core {

// Andrew's monotone chain (1979).
Caliper::Caliper(const std::vector<Vec2>& points) {
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return further_left(points[a], points[b]); });
  for (std::vector<Corner>* chain : {&lower_, &upper_}) {
    for (const int index : order) {
      const auto from_last = [&] { return points[index] - points[chain->back().index]; };
      while (chain->size() > 1 && cross(chain->end()[-2].side, from_last()) <= 0) chain->pop_back();
      if (!chain->empty()) chain->back().side = from_last();
      chain->push_back({index});
    }
    std::reverse(order.begin(), order.end());
  }
}

int Caliper::furthest(const Vec2& direction) const {
  const std::vector<Corner>& chain = direction.y < 0 ? lower_ : upper_;
  const auto goes_further = [&](const Corner& corner) { return dot(corner.side, direction) > 0; };
  return std::partition_point(chain.begin(), chain.end(), goes_further)->index;
}

}  // namespace pliant::core
