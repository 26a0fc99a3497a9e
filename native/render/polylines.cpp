#include "render/polylines.hpp"

#include <algorithm>
#include <iterator>

namespace pliant::render {

using core::Segment;

std::vector<Segment> outline_of(const Layout::Body& body, const std::vector<int>& elements) {
  std::vector<Segment> sides;
  for (const int t : elements) {
    for (int k = 0; k < 3; ++k) sides.push_back({body.triangles[t][k], body.triangles[t][(k + 1) % 3]});
  }
  std::sort(sides.begin(), sides.end());
  std::vector<Segment> outline;
  std::copy_if(sides.begin(), sides.end(), std::back_inserter(outline), [&](const Segment& side) {
    return !std::binary_search(sides.begin(), sides.end(), Segment{side[1], side[0]});
  });
  return outline;
}

std::vector<Path> polylines(std::vector<Segment> edges, const std::vector<Vec2>& places) {
  std::sort(edges.begin(), edges.end());
  std::vector<bool> taken(edges.size());
  const auto free_edge_from = [&](int node) {
    std::size_t i = std::lower_bound(edges.begin(), edges.end(), Segment{node, 0}) - edges.begin();
    while (i < edges.size() && edges[i][0] == node && taken[i]) ++i;
    return i < edges.size() && edges[i][0] == node ? i : edges.size();
  };
  std::vector<int> ends;
  for (const Segment& segment : edges) ends.push_back(segment[1]);
  std::sort(ends.begin(), ends.end());

  std::vector<Path> paths;
  // Open chains are followed from their starts; what is left over is loops.
  for (const bool open_only : {true, false}) {
    for (std::size_t first = 0; first < edges.size(); ++first) {
      if (taken[first] || (open_only && std::binary_search(ends.begin(), ends.end(), edges[first][0]))) continue;
      Path& path = paths.emplace_back(1, places[edges[first][0]]);
      for (std::size_t i = first; i < edges.size(); i = free_edge_from(edges[i][1])) {
        taken[i] = true;
        path.push_back(places[edges[i][1]]);
      }
    }
  }
  return paths;
}

Path path_through(const std::vector<int>& nodes, const std::vector<Vec2>& places) {
  Path path;
  for (const int node : nodes) path.push_back(places[node]);
  return path;
}

}  // namespace pliant::render
