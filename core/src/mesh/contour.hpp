#pragma once

#include <span>
#include <vector>

#include "mesh/mesh.hpp"

namespace pliant::core {

/// A view of edges that form closed loops, in any order, with the material on their left.
struct Contour {
  std::span<const Vec2> nodes;
  std::span<const Segment> edges;

  [[nodiscard]] int size() const { return count_of(edges); }
  [[nodiscard]] const Vec2& start(int edge) const { return nodes[edges[edge][0]]; }
  [[nodiscard]] const Vec2& end(int edge) const { return nodes[edges[edge][1]]; }
  [[nodiscard]] Bounds bounds(int edge) const { return bounds_of(start(edge), end(edge)); }
  /// The range must hold whole loops.
  [[nodiscard]] Contour part(const Range& range) const { return {nodes, edges.subspan(range.first, range.count)}; }
};

/// How often the loops run counter-clockwise round a point: 1 in a sound body's material, and 0 elsewhere.
int winding_number(const Contour& contour, const Vec2& point);

/// One end of an edge.
struct Spoke {
  int node = 0;
  int edge = 0;
  bool outgoing = false;  ///< the edge starts here, so the wedge counter-clockwise of it is material
};

/// Both ends of every edge: by node, and round each node counter-clockwise, starting from the left.
std::vector<Spoke> sorted_spokes(const Contour& contour);

/// Calls `visit` with the span of each node's spokes, by ascending node.
void for_each_star(const Contour& contour, const auto& visit) {
  const std::vector<Spoke> spokes = sorted_spokes(contour);
  for (std::size_t first = 0, last = 0; first < spokes.size(); first = last) {
    while (last < spokes.size() && spokes[last].node == spokes[first].node) ++last;
    visit(std::span<const Spoke>(spokes.data() + first, last - first));
  }
}

/// The order in which a sweep from the left meets points.
inline bool further_left(const Vec2& a, const Vec2& b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

}  // namespace pliant::core
