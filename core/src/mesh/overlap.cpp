#include "mesh/overlap.hpp"

#include "math/interruption.hpp"
#include "mesh/bounds_tree.hpp"

namespace pliant::core {
namespace {

using Kind = Overlap::Kind;

bool has_node(const Segment& edge, int node) { return edge[0] == node || edge[1] == node; }

/// Whether the node that an edge starts at is on another edge.
bool starts_on(const Contour& contour, int edge, int other, double crack) {
  if (has_node(contour.edges[other], contour.edges[edge][0])) return false;
  const Vec2& p = contour.start(edge);
  const Vec2& a = contour.start(other);
  const Vec2& b = contour.end(other);
  const double gap = norm(offset_from_segment(p, a, b));
  if (gap <= rounding_allowance(a, b)) return true;
  const double along = nearest_fraction(p, a, b);
  const bool faces = along > 0 && along < 1 && cross(b - a, p - a) < 0;
  return faces && gap < crack * min(norm(b - a), norm(contour.end(edge) - p));
}

std::optional<Overlap> find_touching(const Contour& contour, const BoundsTree& tree, double crack) {
  for (int other = 0; other < contour.size(); ++other) {
    heed_interruption();
    const Vec2& a = contour.start(other);
    const Vec2& b = contour.end(other);
    const double margin = max(rounding_allowance(a, b), crack * norm(b - a));
    int first = contour.size();
    tree.for_each_in(contour.bounds(other).grown(margin), [&](int edge) {
      if (edge < first && starts_on(contour, edge, other, crack)) first = edge;
    });
    if (first < contour.size()) return Overlap{Kind::touching, first, other, contour.start(first)};
  }
  return std::nullopt;
}

std::optional<Overlap> find_crossing(const Contour& contour, const BoundsTree& tree) {
  std::optional<Overlap> found;
  for (int edge = 0; edge < contour.size() && !found; ++edge) {
    heed_interruption();
    const Segment& ends = contour.edges[edge];
    tree.for_each_in(contour.bounds(edge), [&](int other) {
      if (other <= edge || (found && found->other < other)) return;
      if (has_node(contour.edges[other], ends[0]) || has_node(contour.edges[other], ends[1])) return;
      const auto place = intersection(contour.start(edge), contour.end(edge), contour.start(other), contour.end(other));
      if (place) found = Overlap{Kind::crossing, edge, other, *place};
    });
  }
  return found;
}

/// Round a node, wedges of material and void must alternate.
std::optional<Overlap> crossing_at(const Contour& contour, std::span<const Spoke> star) {
  for (std::size_t i = 1; i < star.size(); ++i) {
    if (star[i].outgoing == star[i - 1].outgoing) {
      return Overlap{Kind::crossing, star[i - 1].edge, star[i].edge, contour.nodes[star[i].node]};
    }
  }
  return std::nullopt;
}

/// Containment test: a ray to the left from an outline's leftmost corner must hit an edge on its void side.
std::optional<Overlap> covering_at(const Contour& contour, const BoundsTree& tree, std::span<const Spoke> star) {
  const Vec2& corner = contour.nodes[star.front().node];
  for (const Spoke& spoke : star) {
    if (further_left(spoke.outgoing ? contour.end(spoke.edge) : contour.start(spoke.edge), corner)) return std::nullopt;
  }
  if (star.back().outgoing) return std::nullopt;
  const int other = cast_ray_left(contour, tree, corner);
  if (other < 0 || contour.end(other).y > contour.start(other).y) return std::nullopt;
  return Overlap{Kind::covering, star.front().edge, other, corner};
}

}  // namespace

std::optional<Overlap> find_overlap(const Contour& contour, double crack) {
  const BoundsTree tree(contour);
  if (const auto touching = find_touching(contour, tree, crack)) return touching;
  std::optional<Overlap> crossing = find_crossing(contour, tree);
  std::optional<Overlap> covering;
  for_each_star(contour, [&](std::span<const Spoke> star) {
    if (!crossing) crossing = crossing_at(contour, star);
    if (!crossing && !covering) covering = covering_at(contour, tree, star);
  });
  return crossing ? crossing : covering;
}

std::optional<Vec2> intersection(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
  // For two pieces of one straight line the signs below are noise, but their bounds are apart.
  if (!bounds_of(a, b).meets(bounds_of(c, d))) return std::nullopt;
  const double height_a = cross(d - c, a - c);
  const double height_b = cross(d - c, b - c);
  if ((height_a > 0) == (height_b > 0) || (cross(b - a, c - a) > 0) == (cross(b - a, d - a) > 0)) return std::nullopt;
  return a + (height_a / (height_a - height_b)) * (b - a);
}

}  // namespace pliant::core
