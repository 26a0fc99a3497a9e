#pragma once

#include <vector>

#include "math/linear.hpp"

namespace pliant::core {

/// Nearest-neighbour search among nodes sorted by x, which prunes those too far away in x.
class NodeFinder {
 public:
  NodeFinder() = default;
  explicit NodeFinder(const std::vector<Vec2>& nodes);

  /// Ties, up to rounding, go to the lowest index.
  [[nodiscard]] int nearest_to(const Vec2& point) const;

 private:
  struct Node {
    Vec2 place;
    int index = 0;
  };

  std::vector<Node> by_x_;
  double extent_ = 0;  ///< the largest coordinate
};

}  // namespace pliant::core
