#include "mesh/half_edges.hpp"

#include <algorithm>
#include <tuple>

#include "math/interruption.hpp"

namespace pliant::core {

HalfEdges::HalfEdges(const Mesh& mesh)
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

HalfEdges::Sides HalfEdges::between(int from, int to) const {
  const Sides row = sides_[from];
  const auto [first, last] =
      std::equal_range(row.begin(), row.end(), Side{to}, [](const Side& a, const Side& b) { return a.to < b.to; });
  return {first, last};
}

std::vector<Segment> HalfEdges::unpaired() const {
  std::vector<Segment> edges;
  for (int node = 0; node + 1 < sides_.starts.size(); ++node) {
    for (const Side& side : from(node)) {
      if (between(side.to, node).size() == 0) edges.push_back({node, side.to});
    }
  }
  return edges;
}

}  // namespace pliant::core
