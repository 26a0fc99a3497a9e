#pragma once

#include <utility>
#include <vector>

#include "mesh/contour.hpp"

namespace pliant::core {

/// A bounding volume hierarchy over a contour's edges. Unlike a grid it suits edges of very different lengths.
class EdgeTree {
 public:
  explicit EdgeTree(const Contour& contour);

  /// Calls `visit(edge)` for each edge whose bounds meet the box. The order differs between standard libraries.
  /// `visit` may shrink the box that it was given.
  void for_each_in(const Bounds& box, const auto& visit) const { descend(root(), box, visit); }

  /// The first edge that a ray to the left from just above a point meets, or -1. Edges that end there do not count.
  [[nodiscard]] int cast_ray_left(const Vec2& point) const;

 private:
  /// An entry of boxes_, which covers order_[first, last).
  struct Branch {
    int index;
    int first;
    int last;

    [[nodiscard]] bool is_leaf() const { return last - first <= 8; }
    [[nodiscard]] int middle() const { return first + (last - first) / 2; }
    [[nodiscard]] Branch lower() const { return {2 * index + 1, first, middle()}; }
    [[nodiscard]] Branch upper() const { return {2 * index + 2, middle(), last}; }
  };
  /// An edge and twice its midpoint.
  using Entry = std::pair<int, Vec2>;

  [[nodiscard]] Branch root() const { return {0, 0, contour_.size()}; }
  Bounds build(const Branch& branch, std::vector<Entry>& entries);

  void descend(const Branch& branch, const Bounds& box, const auto& visit) const {
    if (!boxes_[branch.index].meets(box)) return;
    if (branch.is_leaf()) {
      for (int i = branch.first; i < branch.last; ++i) {
        if (contour_.bounds(order_[i]).meets(box)) visit(order_[i]);
      }
    } else {
      descend(branch.upper(), box, visit);  // first, so that a ray to the left soon finds a near edge
      descend(branch.lower(), box, visit);
    }
  }

  Contour contour_;
  std::vector<int> order_;
  std::vector<Bounds> boxes_;
};

}  // namespace pliant::core
