#include "picture/footprint.hpp"

#include <algorithm>

namespace pliant::picture {
namespace {

/// Every frame carries each level of markers, so there are not too many.
constexpr std::size_t most_levels = 7;
constexpr std::size_t most_markers = 80;

using Marker = Footprint::Marker;

/// Bisects the centres of elements like a k-d tree, and marks the middle of each cell on the levels that it fits.
void spread(Footprint& footprint, std::span<Marker> cell, std::size_t level, double element_size) {
  core::Bounds box;
  Vec2 middle;
  for (const Marker& centre : cell) {
    box.add(centre.rest);
    middle += centre.rest / static_cast<double>(cell.size());
  }
  const auto distance = [&](const Marker& centre) { return norm(centre.rest - middle); };
  Marker marker = cell[0];
  for (const Marker& centre : cell) marker = distance(centre) < distance(marker) ? centre : marker;
  // The middle of a bent cell may lie outside the region.
  if (distance(marker) < element_size) marker.rest = middle;

  const Vec2 size = box.high - box.low;
  const Vec2 axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
  if (level == 0) footprint.size = dot(size, axis) + element_size / 2;
  for (; dot(size, axis) <= footprint.size / (1 << level); ++level) {
    if (level == footprint.markers.size()) footprint.markers.emplace_back();
    footprint.markers[level].push_back(marker);
    if (level + 1 == most_levels || footprint.size / (2 << level) < 2 * element_size) return;
  }
  const auto is_first = [&](const Marker& centre) { return dot(centre.rest - box.low, axis) <= dot(size, axis) / 2; };
  const auto cut = std::partition(cell.begin(), cell.end(), is_first);
  spread(footprint, {cell.begin(), cut}, level, element_size);
  spread(footprint, {cut, cell.end()}, level, element_size);
}

}  // namespace

std::vector<core::Segment> off_axis(const Layout& layout, const Layout::Body& body, std::vector<core::Segment> edges) {
  const auto is_on_axis = [&](int node) {
    return layout.axisymmetric && body.nodes[node][0] < 1e-6 * body.element_size;
  };
  std::erase_if(edges, [&](const core::Segment& edge) { return is_on_axis(edge[0]) && is_on_axis(edge[1]); });
  return edges;
}

Footprint::Footprint(const Layout::Body& body, const std::vector<core::Segment>& surface,
                     const Layout::Actuator& actuator)
    : outline(outline_of(body, actuator.elements)) {
  enum : char { other, inner, on_edge };
  std::vector<char> roles(body.nodes.size());
  for (const int node : actuator.nodes) roles[node] = inner;
  std::vector<core::Segment> selected;
  for (const auto& [from, to] : surface) {
    if (roles[from] == other || roles[to] == other) continue;
    selected.push_back({to, from});
    roles[from] = roles[to] = on_edge;
  }
  edges = chains_of(std::move(selected));
  for (const int node : actuator.nodes) {
    if (roles[node] == inner && actuator.nodes.size() < body.nodes.size()) loose.push_back(node);
  }

  std::vector<Marker> centres;
  for (const int t : actuator.elements) {
    Marker centre{t};
    for (const int node : body.triangles[t]) centre.rest += vector_of(body.nodes[node]) / 3.0;
    centres.push_back(centre);
  }
  if (!centres.empty()) spread(*this, centres, 0, body.element_size);
  while (!markers.empty() && markers.back().size() > most_markers) markers.pop_back();
}

}  // namespace pliant::picture
