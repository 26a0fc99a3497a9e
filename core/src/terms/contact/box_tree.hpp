#pragma once

// A bounding volume hierarchy (BVH) over the boundary edges. They follow their loops, so runs of them are compact
// however the bodies deform, and the tree keeps one shape: only its boxes are refitted.

#include "model/model.hpp"
#include "team/vectors.hpp"

namespace pliant::core {

class BoxTree {
 public:
  static constexpr int run_length = 8;

  BoxTree() = default;
  explicit BoxTree(int edge_count) : edge_boxes_(edge_count) {
    while (leaf_count_ < run_count()) leaf_count_ *= 2;
    boxes_ = Array<Bounds>(2 * leaf_count_);
  }

  PLIANT_SHARED int run_count() const { return (edge_boxes_.size() + run_length - 1) / run_length; }
  PLIANT_SHARED Range edges_of(int run) const {
    return {run * run_length, min(run_length, edge_boxes_.size() - run * run_length)};
  }
  PLIANT_SHARED const Bounds& run_box(int run) const { return boxes_[leaf_count_ + run]; }
  PLIANT_SHARED const Bounds& edge_box(int edge) const { return edge_boxes_[edge]; }

  PLIANT_SHARED void refit(const auto& team, const auto& box_of_edge) {
    team.for_each(leaf_count_, [&](int run) {  // those beyond the last run have no edges
      Bounds box;
      for (int e = edges_of(run).first; e < edges_of(run).end(); ++e) box = box.with(edge_boxes_[e] = box_of_edge(e));
      boxes_[leaf_count_ + run] = box;
    });
    for (int level = leaf_count_ / 2; level > 0; level /= 2) {
      team.for_each(level,
                    [&](int i) { boxes_[level + i] = boxes_[2 * (level + i)].with(boxes_[2 * (level + i) + 1]); });
    }
  }

  /// Visits the runs that meet a box, in ascending order.
  PLIANT_SHARED void for_runs_meeting(const Bounds& box, const auto& visit) const {
    for (int node = 1; node != 0;) {
      const bool meets = boxes_[node].meets(box);
      if (meets && node < leaf_count_) {
        node *= 2;
        continue;
      }
      if (meets) visit(node - leaf_count_);
      while (node % 2 == 1) node /= 2;  // up to the first ancestor that has a right sibling
      if (node != 0) ++node;
    }
  }

 private:
  Array<Bounds> edge_boxes_;
  int leaf_count_ = 1;
  Array<Bounds> boxes_;  ///< a heap: the children of n are 2n and 2n + 1
};

}  // namespace pliant::core
