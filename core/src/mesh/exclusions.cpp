// contact_exclusions of boundary.hpp.

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/boundary.hpp"
#include "mesh/describe.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

constexpr std::size_t max_pairs = 100'000'000;

/// Path lengths are in fixed point, so that they are exactly the same from either end.
constexpr double steps_in_reach = 0x1p40;
constexpr double longest_path = steps_in_reach * (1 - 1e-7);

/// Finds the boundary nodes near a boundary node, in time proportional to the size of that neighbourhood.
class Neighbourhoods {
 public:
  Neighbourhoods(const Mesh& mesh, const Boundary& boundary, double reach)
      : mesh_(mesh), reach_(reach), on_boundary_(mesh.nodes.size()), distance_(mesh.nodes.size(), longest_path) {
    neighbours_ = make_lists<int>(mesh.node_count(), [&](const auto& add) {
      for (const Triangle& corners : mesh.triangles) {
        for (int k = 0; k < 3; ++k) add(corners[k], corners[(k + 1) % 3]);
      }
      for (const Segment& edge : boundary.edges) add(edge[1], edge[0]);  // no triangle runs that way
    });
    for (const Segment& edge : boundary.edges) on_boundary_[edge[0]] = true;
    boundary_size_ = std::count(on_boundary_.begin(), on_boundary_.end(), true);
  }

  [[nodiscard]] bool on_boundary(int node) const { return on_boundary_[node]; }

  /// Ascending.
  const std::vector<int>& around(int node) {
    // Beside a much coarser body the reach may span this one. Then the last result, the whole boundary, is reused.
    if (distance_[node] + whole_boundary_within_ < longest_path) return found_;
    found_.clear();
    add_within_reach(node);
    // The nodes two edges away include the node itself and its neighbours, as every edge is part of a triangle.
    for (const int first : neighbours_[node]) {
      for (const int second : neighbours_[first]) {
        if (on_boundary_[second]) found_.push_back(second);
      }
    }
    sort_unique(found_);
    return found_;
  }

 private:
  /// Shortest paths (Dijkstra, 1959), cut off at the reach.
  void add_within_reach(int source) {
    if (!(reach_ > 0)) return;
    for (const int node : reached_) distance_[node] = longest_path;
    reached_.clear();
    whole_boundary_within_ = infinity;
    distance_[source] = 0;
    queue_.emplace(0, source);
    while (!queue_.empty()) {
      const auto [distance, node] = queue_.top();
      queue_.pop();
      if (distance > distance_[node]) continue;
      reached_.push_back(node);
      if (on_boundary_[node]) {
        found_.push_back(node);
        if (found_.size() == boundary_size_) whole_boundary_within_ = distance;
      }
      for (const int next : neighbours_[node]) {
        if (distance_[next] <= distance) continue;
        const double further = distance + floor(norm(mesh_.nodes[next] - mesh_.nodes[node]) / reach_ * steps_in_reach);
        if (further < distance_[next]) {
          distance_[next] = further;
          queue_.emplace(further, next);
        }
      }
    }
  }

  using Entry = std::pair<double, int>;

  const Mesh& mesh_;
  double reach_;
  Lists<int> neighbours_;
  std::vector<bool> on_boundary_;
  std::size_t boundary_size_ = 0;

  // Of the last search
  std::vector<double> distance_;
  std::vector<int> reached_;
  std::vector<int> found_;
  double whole_boundary_within_ = infinity;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

Lists<int> contact_exclusions(const Mesh& mesh, const Boundary& boundary, double reach) {
  Neighbourhoods neighbourhoods(mesh, boundary, reach);
  std::vector<int> starts(mesh.nodes.size() + 1, 0);
  std::vector<int> items;
  for (int node = 0; node < mesh.node_count(); ++node) {
    if (neighbourhoods.on_boundary(node)) {
      heed_interruption();
      const std::vector<int>& near = neighbourhoods.around(node);
      if (items.size() + near.size() > max_pairs) {
        throw InputError("more than " + std::to_string(max_pairs / 1'000'000) +
                         " million pairs of its boundary nodes are within two edges or " + describe_length(reach) +
                         " of each other, too many to keep out of contact. That distance follows the coarsest " +
                         "body's elements and \"dhat\": refine that body, lower \"dhat\", or coarsen this one.");
      }
      append(items, near);
    }
    starts[node + 1] = count_of(items);
  }
  return {std::move(starts), std::move(items)};
}

}  // namespace pliant::core
