#include "model/patch.hpp"

#include <algorithm>

namespace pliant::core {
namespace {

/// A place on a patch's rim, and the length of rim that it stands for.
struct RimPoint {
  BodyPoint point;
  Real length;
};

/// Whether the way from one place on a body to another crosses a void, and enters again by one of these edges.
bool crosses_void(const Mesh& mesh, const std::vector<Segment>& edges, const Vec2& from, const Vec2& to) {
  return std::any_of(edges.begin(), edges.end(), [&](const Segment& edge) {
    const Vec2 a = mesh.nodes[edge[0]];
    const Vec2 b = mesh.nodes[edge[1]];
    const double margin = 0.05 * squared_norm(b - a);  // a point on a curved side lies off its chord
    return cross(b - a, from - a) < -margin && cross(b - a, to - a) > -margin &&
           cross(to - from, a - from) * cross(to - from, b - from) <= 0;
  });
}

/// A circle, pushed onto the material where it leaves that. What lands across a gap has no length.
std::vector<RimPoint> rim_of(const PointFinder& finder, const RealVec2& centre, Real radius, int count) {
  const MeshedBody& body = finder.body;
  std::vector<Segment> edges;
  for (const Segment& edge : body.boundary.edges) {
    const Bounds box = bounds_of(body.mesh.nodes[edge[0]], body.mesh.nodes[edge[1]]);
    if (box.meets(bounds_around(plain(centre), plain(radius)))) edges.push_back(edge);
  }
  std::vector<RimPoint> rim(count);
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * pi * (i + 0.5) / count;
    rim[i].point = finder.on_material(centre + radius * RealVec2{cos(angle), sin(angle)});
  }
  for (int i = 0; i < count; ++i) {
    const RealVec2 place = rim[i].point.place;
    if (crosses_void(body.mesh, edges, plain(centre), plain(place))) continue;
    for (const int next : {i + 1, i + count - 1})
      rim[i].length += min(norm(rim[next % count].point.place - place), 2 * pi * radius / count) / 2;
  }
  return rim;
}

/// By least squares. It is empty if a rim of many points is no more than a line.
std::vector<PatchNode> fit_affine_map(const std::vector<RimPoint>& rim, const RealVec2& at) {
  Real total;
  RealVec2 moment;
  for (const auto& [point, length] : rim) {
    total += length;
    moment += length * (point.place - at);
  }
  const RealVec2 mean = at + moment / total;
  Matrix2<Real> spread;
  for (const auto& [point, length] : rim) spread += length * outer(point.place - mean, point.place - mean);
  if (count_of(rim) > 3 && !(determinant(spread) > 1e-8 * square(trace(spread)))) return {};

  const Matrix2<Real> to_gradient = inverse(spread);
  std::vector<PatchNode> patch;
  for (const auto& [point, length] : rim) {
    if (length == 0) continue;
    const RealVec2 gradient = length * (to_gradient * (point.place - mean));
    const Real weight = length / total + dot(gradient, at - mean);
    for (const Share<Real>& share : point.shares) {
      const auto same = std::find_if(patch.begin(), patch.end(), [&](auto& own) { return own.node == share.node; });
      PatchNode& part = same == patch.end() ? patch.emplace_back(PatchNode{static_cast<int>(share.node)}) : *same;
      part.weight += share.weight * weight;
      part.shape_gradient += share.weight * gradient;
    }
  }
  return patch;
}

}  // namespace

// A strip's area over its perimeter is half its thickness. That of the whole body is too much for a thin limb, which
// the same measure of the neighbourhood then corrects.
Real half_thickness(const PointFinder& finder, const RealVec2& at) {
  const MeshedBody& body = finder.body;
  Real area;
  Real perimeter;
  for (const auto& [a, b] : body.boundary.edges) {
    area += cross(body.nodes[a] - at, body.nodes[b] - body.nodes[a]) / 2;
    perimeter += norm(body.nodes[b] - body.nodes[a]);
  }
  const Real whole = area / perimeter;
  if (!body.is_soft(finder.nearest(plain(at)).triangle)) return whole;

  const RealVec2 centre = finder.on_material(at).place;
  const std::vector<RimPoint> rim = rim_of(finder, centre, 2 * whole, 32);
  area = perimeter = 0;
  for (int i = 0; i < count_of(rim); ++i) {
    const RimPoint& next = rim[(i + 1) % count_of(rim)];
    area += cross(rim[i].point.place - centre, next.point.place - centre) / 2;
    perimeter += norm(next.point.place - rim[i].point.place);
  }
  return area > 0 ? min(whole, 2 * area / perimeter) : whole;
}

std::vector<PatchNode> patch_around(const PointFinder& finder, const RealVec2& at, Real radius) {
  const MeshedBody& body = finder.body;
  const BodyPoint centre = finder.on_material(at);
  if (body.is_soft(centre.triangle)) {
    // Points about an element apart, up to a number at which each bears little.
    const double spacings = 2 * pi * plain(radius) / body.edge_lengths.median;
    const int count = 8 * static_cast<int>(clamp(spacings / 8 + 1, 4.0, 16.0));
    std::vector<PatchNode> patch = fit_affine_map(rim_of(finder, centre.place, radius, count), at);
    if (!patch.empty()) return patch;
  }
  std::vector<RimPoint> corners;
  for (const int node : body.mesh.triangles[centre.triangle])
    corners.push_back({{body.nodes[node], centre.triangle, {{body.first_node + node, 1}}}, 1});
  return fit_affine_map(corners, at);
}

}  // namespace pliant::core
