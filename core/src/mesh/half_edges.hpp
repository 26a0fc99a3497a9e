#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "math/interruption.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

/// The sides of a mesh's triangles, each in its triangle's direction, by the node where they start.
class HalfEdges {
 public:
  struct Side {
    int to = 0;
    int triangle = 0;
  };
  using Sides = Span<Side>;

  explicit HalfEdges(const Mesh& mesh)
      : sides_(make_lists<Side>(mesh.node_count(), [&](const auto& add) {
          for (int t = 0; t < mesh.triangle_count(); ++t) {
            const Triangle& corners = mesh.triangles[t];
            for (int k = 0; k < 3; ++k) add(corners[k], Side{corners[(k + 1) % 3], t});
          }
        })) {
    const auto before = [](const Side& a, const Side& b) {
      return std::tie(a.to, a.triangle) < std::tie(b.to, b.triangle);
    };
    Side* const all = sides_.items.data();
    for (int node = 0; node < mesh.node_count(); ++node) {
      heed_interruption();
      std::sort(all + sides_.starts[node], all + sides_.starts[node + 1], before);
    }
  }

  /// Ascending by their other end, and then by triangle.
  [[nodiscard]] Sides from(int node) const { return sides_[node]; }

  /// At most one, in a sound mesh.
  [[nodiscard]] Sides between(int from, int to) const {
    const Sides row = sides_[from];
    const auto [first, last] =
        std::equal_range(row.begin(), row.end(), Side{to}, [](const Side& a, const Side& b) { return a.to < b.to; });
    return {first, last};
  }

  /// Ascending: those that have no twin running the other way.
  [[nodiscard]] std::vector<Segment> unpaired() const {
    std::vector<Segment> edges;
    for (int node = 0; node + 1 < sides_.starts.size(); ++node) {
      for (const Side& side : from(node)) {
        if (between(side.to, node).size() == 0) edges.push_back({node, side.to});
      }
    }
    return edges;
  }

 private:
  Lists<Side> sides_;
};

}  // namespace pliant::core
