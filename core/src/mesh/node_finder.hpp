#pragma once

#include <algorithm>
#include <vector>

#include "math/linear.hpp"

namespace pliant::core {

/// Nearest-neighbour search among nodes sorted by x, which prunes those too far away in x.
class NodeFinder {
 public:
  NodeFinder() = default;
  explicit NodeFinder(const std::vector<Vec2>& nodes) : by_x_(nodes.size()) {
    for (int i = 0; i < static_cast<int>(nodes.size()); ++i) {
      by_x_[i] = {nodes[i], i};
      extent_ = max(extent_, max(abs(nodes[i].x), abs(nodes[i].y)));
    }
    const auto before = [](const Node& a, const Node& b) { return a.place.x < b.place.x; };
    if (!std::is_sorted(by_x_.begin(), by_x_.end(), before)) std::sort(by_x_.begin(), by_x_.end(), before);
  }

  /// Ties, up to rounding, go to the lowest index.
  [[nodiscard]] int nearest_to(const Vec2& point) const {
    const auto middle =
        std::partition_point(by_x_.begin(), by_x_.end(), [&](const Node& node) { return node.place.x < point.x; });
    double squared_reach = infinity;
    const auto go_outwards = [&](const auto& visit) {
      const auto may_be_near = [&](const Node& node) { return square(node.place.x - point.x) <= squared_reach; };
      for (auto right = middle; right != by_x_.end() && may_be_near(*right); ++right) visit(*right);
      for (auto left = middle; left != by_x_.begin() && may_be_near(left[-1]); --left) visit(left[-1]);
    };

    go_outwards([&](const Node& node) { squared_reach = min(squared_reach, squared_norm(node.place - point)); });
    const double least = sqrt(squared_reach);
    squared_reach = square(least + (1e-15 * least + 1e-13 * extent_));
    int lowest = static_cast<int>(by_x_.size()) - 1;
    go_outwards([&](const Node& node) {
      if (squared_norm(node.place - point) <= squared_reach) lowest = min(lowest, node.index);
    });
    return lowest;
  }

 private:
  struct Node {
    Vec2 place;
    int index = 0;
  };

  std::vector<Node> by_x_;
  double extent_ = 0;  ///< the largest coordinate
};

}  // namespace pliant::core
