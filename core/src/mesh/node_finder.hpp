#pragma once

#include <vector>

#include "math/linear.hpp"

namespace pliant::core {

/// Finds the nodes nearest to points. It looks only at those that are near enough in x.
class NodeFinder {
 public:
  NodeFinder() = default;
  explicit NodeFinder(const std::vector<Vec2>& nodes);

  /// The lowest index of those that are as near but for rounding.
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
