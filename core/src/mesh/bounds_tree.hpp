#pragma once

#include <vector>

#include "mesh/contour.hpp"

namespace pliant::core {

/// A bounding volume hierarchy over numbered boxes. Unlike a grid it suits boxes of very different sizes.
class BoundsTree {
 public:
  BoundsTree() = default;
  BoundsTree(int count, const auto& bounds_of_item) : items_(count) {
    for (int i = 0; i < count; ++i) items_[i] = {bounds_of_item(i), i};
    build(root());
  }
  explicit BoundsTree(const Contour& contour)
      : BoundsTree(contour.size(), [&](int edge) { return contour.bounds(edge); }) {}

  /// Calls `visit(number)` for each item that meets the box. The order differs between standard libraries.
  /// `visit` may shrink the box that it was given.
  void for_each_in(const Bounds& box, const auto& visit) const { descend(root(), box, visit); }

 private:
  struct Item {
    Bounds bounds;
    int number = 0;
  };
  /// An entry of boxes_, which covers items_[first, last).
  struct Branch {
    int index;
    int first;
    int last;

    [[nodiscard]] bool is_leaf() const { return last - first <= 8; }
    [[nodiscard]] int middle() const { return first + (last - first) / 2; }
    [[nodiscard]] Branch lower() const { return {2 * index + 1, first, middle()}; }
    [[nodiscard]] Branch upper() const { return {2 * index + 2, middle(), last}; }
  };

  [[nodiscard]] Branch root() const { return {0, 0, count_of(items_)}; }
  Bounds build(const Branch& branch);

  void descend(const Branch& branch, const Bounds& box, const auto& visit) const {
    if (!boxes_[branch.index].meets(box)) return;
    if (branch.is_leaf()) {
      for (int i = branch.first; i < branch.last; ++i) {
        if (items_[i].bounds.meets(box)) visit(items_[i].number);
      }
    } else {
      descend(branch.upper(), box, visit);  // first, so that a ray to the left soon finds a near edge
      descend(branch.lower(), box, visit);
    }
  }

  std::vector<Item> items_;
  std::vector<Bounds> boxes_ = std::vector<Bounds>(1);
};

/// The first edge that a ray to the left from just above a point meets, or -1. Edges that end there do not count.
int cast_ray_left(const Contour& contour, const BoundsTree& tree, const Vec2& point);

}  // namespace pliant::core
