#include "picture/chains.hpp"

#include <algorithm>
#include <utility>

namespace pliant::picture {

using core::Segment;

Chains chains_of(std::vector<Segment> edges) {
  std::sort(edges.begin(), edges.end());
  std::vector<char> taken(edges.size());
  const auto free_edge_from = [&](int node) {
    std::size_t i = std::lower_bound(edges.begin(), edges.end(), Segment{node, 0}) - edges.begin();
    while (i < edges.size() && edges[i][0] == node && taken[i]) ++i;
    return i < edges.size() && edges[i][0] == node ? i : edges.size();
  };
  std::vector<char> follows(edges.size() + 1);
  for (const Segment& edge : edges) follows[free_edge_from(edge[1])] = true;

  Chains chains;
  // Open chains are followed from their starts; what is left over is loops.
  for (const bool open_only : {true, false}) {
    for (std::size_t first = 0; first < edges.size(); ++first) {
      if (taken[first] || (open_only && follows[first])) continue;
      std::vector<int>& chain = chains.emplace_back();
      chain.push_back(edges[first][0]);
      for (std::size_t i = first; i < edges.size(); i = free_edge_from(edges[i][1])) {
        taken[i] = true;
        chain.push_back(edges[i][1]);
      }
    }
  }
  return chains;
}

Chains outline_of(const Layout::Body& body, const std::vector<int>& elements) {
  std::vector<Segment> sides;
  for (const int t : elements) {
    for (int k = 0; k < 3; ++k) sides.push_back({body.triangles[t][k], body.triangles[t][(k + 1) % 3]});
  }
  std::sort(sides.begin(), sides.end());
  std::vector<Segment> outline;
  for (const auto& [from, to] : sides) {
    if (!std::binary_search(sides.begin(), sides.end(), Segment{to, from})) outline.push_back({from, to});
  }
  return chains_of(std::move(outline));
}

}  // namespace pliant::picture
