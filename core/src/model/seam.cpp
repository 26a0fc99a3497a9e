#include "model/seam.hpp"

#include "model/selection.hpp"

namespace pliant::core {
namespace {

/// A quadrature point on the boundary of one body, that is in another or faces it.
struct SeamPoint {
  Segment edge;
  int stretch = 0;  ///< a node of the edge, or a number past all nodes for a stretch in between
  RealVec2 place;
  Real length;
  int triangle = 0;  ///< of the other body
  bool touches = false;
};

struct Tie {
  NodeSum gap;
  Real length;
  bool touches = false;
};

/// The size of the elements near a place.
double size_near(const PointFinder& finder, const Vec2& at) {
  return sqrt(2 * triangle_area(finder.body.mesh, finder.nearest(at).triangle));
}

/// The points of a body's boundary that are within `radius` of `at` and within `reach` of the other, in stretches of
/// about `spacing` or an edge.
std::vector<SeamPoint> trace_seam(const MeshedBody& body, const PointFinder& other, const Vec2& at, double radius,
                                  double reach, double spacing) {
  const double rounding = rounding_allowance(body);
  const double other_size = size_near(other, at);
  std::vector<SeamPoint> points;
  int stretches = body.mesh.node_count();
  for (const Segment& edge : body.boundary.edges) {
    const Vec2 side = body.mesh.nodes[edge[1]] - body.mesh.nodes[edge[0]];
    const Bounds box = bounds_of(body.mesh.nodes[edge[0]], body.mesh.nodes[edge[1]]);
    if (!other.bounds.meets(box.grown(reach + rounding))) continue;
    const int parts = static_cast<int>(clamp(norm(side) / spacing + 0.3, 1.0, 1024.0));
    const int per_half = static_cast<int>(clamp(2 * norm(side) / parts / other_size + 0.3, 4.0, 64.0));
    const int count = 2 * per_half * parts;
    const RealVec2 step = (body.nodes[edge[1]] - body.nodes[edge[0]]) / count;
    for (int i = 0; i < count; ++i) {
      const RealVec2 place = body.nodes[edge[0]] + Real(i + 0.5) * step;
      if (norm(plain(place) - at) > radius) continue;
      const PointFinder::Nearest found = other.nearest(plain(place), reach + rounding);
      const bool touches = norm(found.offset) <= rounding;
      const bool faces = cross(found.offset, side) > 0.7 * norm(found.offset) * norm(side);
      if (found.triangle < 0 || !(touches || faces)) continue;
      const int k = (i + per_half) / (2 * per_half);
      const int stretch = k == 0 ? edge[0] : k == parts ? edge[1] : stretches + k - 1;
      points.push_back({edge, stretch, place, norm(step), found.triangle, touches});
    }
    stretches += parts - 1;
  }
  return points;
}

/// Faces that are only near each other are bonded where they go on from the joint, or from where they touch.
void keep_connected(const MeshedBody& body, std::vector<SeamPoint>& points, const Vec2& at, double near) {
  const std::vector<int> roots = connected_components(body.mesh.node_count(), [&](const auto& join) {
    for (const SeamPoint& point : points) join(point.edge[0], point.edge[1]);
  });
  std::vector<bool> is_kept(roots.size());
  for (const SeamPoint& point : points) {
    if (point.touches || norm(plain(point.place) - at) <= near) is_kept[roots[point.edge[0]]] = true;
  }
  std::erase_if(points, [&](const SeamPoint& point) { return !is_kept[roots[point.edge[0]]]; });
}

void bond(const PointFinder& own, const PointFinder& other, const std::vector<SeamPoint>& points,
          std::vector<Tie>& ties) {
  std::vector<int> tie_of;  // per stretch
  for (const SeamPoint& point : points) {
    tie_of.resize(max(count_of(tie_of), point.stretch + 1), -1);
    if (tie_of[point.stretch] < 0) {
      tie_of[point.stretch] = count_of(ties);
      ties.emplace_back();
    }
    Tie& tie = ties[tie_of[point.stretch]];
    add_to(tie.gap, point.length, own.in_element(point.place, own.nearest(plain(point.place)).triangle).shares);
    add_to(tie.gap, -point.length, other.in_element(point.place, point.triangle).shares);
    tie.length += point.length;
    tie.touches = tie.touches || point.touches;
  }
}

}  // namespace

std::vector<NodeSum> find_ties(const PointFinder& one, const PointFinder& other, const Vec2& at, double radius,
                               double least_length) {
  // What cannot deform has no mesh to speak of.
  const auto coarseness = [&](const PointFinder& side) {
    return side.body.is_soft(side.nearest(at).triangle) ? size_near(side, at) : infinity;
  };
  const bool is_finer = coarseness(one) <= 1.001 * coarseness(other);
  const PointFinder& fine = is_finer ? one : other;
  const PointFinder& coarse = is_finer ? other : one;
  if (coarseness(fine) == infinity && fine.body.kind != BodyKind::soft && coarse.body.kind != BodyKind::soft) return {};
  const double size = size_near(fine, at);
  const double gap = norm(fine.nearest(at).offset) + norm(coarse.nearest(at).offset);

  std::vector<Tie> ties;
  std::vector<SeamPoint> points = trace_seam(fine.body, coarse, at, radius, gap + size / 4, infinity);
  keep_connected(fine.body, points, at, gap + 2 * size);
  bond(fine, coarse, points, ties);

  // The rest of an overlap's rim runs through the finer body. Where that is bonded already, it is not bonded twice.
  std::vector<bool> is_bonded(fine.body.mesh.node_count());
  for (const SeamPoint& point : points) is_bonded[point.stretch] = true;
  points = trace_seam(coarse.body, fine, at, radius, 0, size);
  std::erase_if(points, [&](const SeamPoint& point) {
    double bonded = 0;
    for (const Share<Real>& share : fine.in_element(point.place, point.triangle).shares)
      bonded += is_bonded[share.node - fine.body.first_node] ? plain(share.weight) : 0;
    return bonded > 0.501;
  });
  bond(coarse, fine, points, ties);

  std::vector<NodeSum> gaps;
  double length = 0;
  int touching = 0;
  for (const Tie& tie : ties) {
    add_to(gaps.emplace_back(), 1 / tie.length, tie.gap);
    length += plain(tie.length);
    touching += tie.touches;
  }
  if (touching < 2 && (gaps.size() < 2 || length < least_length)) gaps.clear();
  return gaps;
}

}  // namespace pliant::core
