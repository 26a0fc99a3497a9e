#pragma once

#include <vector>

#include "math/linear.hpp"

namespace pliant::core {

/// Finds the points of a set that lie furthest in a direction, by a search along their convex hull.
class Caliper {
 public:
  explicit Caliper(const std::vector<Vec2>& points);

  /// Its index among the points.
  [[nodiscard]] int furthest(const Vec2& direction) const;

 private:
  struct Corner {
    int index = 0;
    Vec2 side;  ///< to the next one, counter-clockwise
  };

  std::vector<Corner> lower_;
  std::vector<Corner> upper_;
};

}  // namespace pliant::core
