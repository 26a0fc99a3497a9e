#include "mesh/contour.hpp"

#include <algorithm>
#include <utility>

namespace pliant::core {
namespace {

/// Monotonic in atan2, from −2 to 2, at the cost of one division.
double pseudo_angle(const Vec2& direction) {
  const double size = abs(direction.x) + abs(direction.y);
  if (!(size > 0 && size < infinity)) return 0;
  const double turn = 1 - direction.x / size;
  return direction.y < 0 ? -turn : turn;
}

}  // namespace

int winding_number(const Contour& contour, const Vec2& point) {
  int winding = 0;
  for (int edge = 0; edge < contour.size(); ++edge) {
    const Vec2 a = contour.start(edge) - point;
    const Vec2 b = contour.end(edge) - point;
    if (a.y <= 0 && b.y > 0 && cross(a, b) > 0) ++winding;
    if (a.y > 0 && b.y <= 0 && cross(a, b) < 0) --winding;
  }
  return winding;
}

std::vector<Spoke> sorted_spokes(const Contour& contour) {
  std::vector<Spoke> spokes;
  spokes.reserve(2 * contour.edges.size());
  for (int edge = 0; edge < contour.size(); ++edge) {
    spokes.push_back({contour.edges[edge][0], edge, true});
    spokes.push_back({contour.edges[edge][1], edge, false});
  }
  const auto round_node = [&](const Spoke& spoke) {
    const Vec2& far = spoke.outgoing ? contour.end(spoke.edge) : contour.start(spoke.edge);
    return std::pair{pseudo_angle(far - contour.nodes[spoke.node]), spoke.edge};
  };
  std::sort(spokes.begin(), spokes.end(), [&](const Spoke& a, const Spoke& b) {
    return a.node != b.node ? a.node < b.node : round_node(a) < round_node(b);
  });
  return spokes;
}

}  // namespace pliant::core
