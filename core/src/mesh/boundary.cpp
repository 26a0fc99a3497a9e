#include "mesh/boundary.hpp"

#include <algorithm>
#include <tuple>

#include "mesh/bounds_tree.hpp"
#include "mesh/contour.hpp"
#include "mesh/half_edges.hpp"

namespace pliant::core {
namespace {

Contour contour_of(const Mesh& mesh, const Boundary& boundary, int loop) {
  return Contour{mesh.nodes, boundary.edges}.part(boundary.loops[loop].edges);
}

/// Negative for a chamber's wall.
double loop_area(const Contour& loop) {
  const Vec2 origin = loop.start(0);
  double twice = 0;
  for (int edge = 0; edge < loop.size(); ++edge) twice += cross(loop.start(edge) - origin, loop.end(edge) - origin);
  return twice / 2;
}

/// Fills in the edges, the loops and the hinges.
Boundary trace_loops(const Mesh& mesh) {
  const std::vector<Segment> edges = HalfEdges(mesh).unpaired();
  Boundary boundary;
  std::vector<int> next(edges.size());
  std::vector<bool> is_hinge(mesh.nodes.size());
  for_each_star({mesh.nodes, edges}, [&](std::span<const Spoke> star) {
    // The void is counter-clockwise of an edge that arrives, and the edge on its far side leaves.
    for (std::size_t i = 0; i < star.size(); ++i) {
      if (!star[i].outgoing) next[star[i].edge] = star[(i + 1) % star.size()].edge;
    }
    if (star.size() > 2) {
      boundary.hinges.push_back(star.front().node);
      is_hinge[star.front().node] = true;
    }
  });

  boundary.edges.reserve(edges.size());
  std::vector<bool> traced(edges.size());
  for (int first = 0; first < count_of(edges); ++first) {
    if (traced[first]) continue;
    Boundary::Loop loop{{count_of(boundary.edges), 0}};
    for (int edge = first; !traced[edge]; edge = next[edge]) {
      traced[edge] = true;
      boundary.edges.push_back(edges[edge]);
      ++loop.edges.count;
      const int node = edges[edge][0];
      if (is_hinge[node] && (loop.hinge < 0 || node < loop.hinge)) loop.hinge = node;
    }
    boundary.loops.push_back(loop);
  }
  return boundary;
}

Vec2 leftmost_corner(const Contour& contour) {
  Vec2 corner = contour.start(0);
  for (int edge = 1; edge < contour.size(); ++edge) corner = std::min(corner, contour.start(edge), further_left);
  return corner;
}

int loop_of_edge(const Boundary& boundary, int edge) {
  const auto loop = std::partition_point(boundary.loops.begin(), boundary.loops.end(),
                                         [&](const Boundary::Loop& other) { return other.edges.end() <= edge; });
  return static_cast<int>(loop - boundary.loops.begin());
}

/// Finds the void of each counter-clockwise loop: it is that of the first edge hit by a ray to the left. The loops are
/// swept from left to right, so that edge's void is already known.
void place_in_chambers(const Mesh& mesh, const std::vector<int>& loops, Boundary& boundary) {
  std::vector<std::tuple<double, double, int>> corners;
  corners.reserve(loops.size());
  for (const int loop : loops) {
    const Vec2 corner = leftmost_corner(contour_of(mesh, boundary, loop));
    corners.emplace_back(corner.x, corner.y, loop);
  }
  std::sort(corners.begin(), corners.end());
  const Contour contour{mesh.nodes, boundary.edges};
  const BoundsTree tree(contour);
  for (const auto& [x, y, loop] : corners) {
    const int edge = cast_ray_left(contour, tree, {x, y});
    if (edge >= 0) boundary.loops[loop].chamber = boundary.loops[loop_of_edge(boundary, edge)].chamber;
  }
}

}  // namespace

Boundary find_boundary(const Mesh& mesh) {
  Boundary boundary = trace_loops(mesh);
  std::vector<int> counter_clockwise;
  for (int loop = 0; loop < count_of(boundary.loops); ++loop) {
    if (loop_area(contour_of(mesh, boundary, loop)) < 0) {
      boundary.loops[loop].chamber = count_of(boundary.chambers);
      boundary.chambers.push_back({loop});
    } else {
      counter_clockwise.push_back(loop);
    }
  }
  if (!boundary.chambers.empty() && counter_clockwise.size() > 1) place_in_chambers(mesh, counter_clockwise, boundary);
  for (const int loop : counter_clockwise) {
    const int chamber = boundary.loops[loop].chamber;
    (chamber < 0 ? boundary.outline : boundary.chambers[chamber]).push_back(loop);
  }
  return boundary;
}

double chamber_area(const Mesh& mesh, const Boundary& boundary, int chamber) {
  double area = 0;
  for (const int loop : boundary.chambers[chamber]) area -= loop_area(contour_of(mesh, boundary, loop));
  return area;
}

Vec2 chamber_centre(const Mesh& mesh, const Boundary& boundary, int chamber) {
  const Vec2 origin = contour_of(mesh, boundary, boundary.chambers[chamber].front()).start(0);
  Vec2 moment;
  for (const int loop : boundary.chambers[chamber]) {
    const Contour contour = contour_of(mesh, boundary, loop);
    for (int edge = 0; edge < contour.size(); ++edge) {
      const Vec2 a = contour.start(edge) - origin;
      const Vec2 b = contour.end(edge) - origin;
      moment += cross(b, a) * (a + b);
    }
  }
  return origin + moment / (6 * chamber_area(mesh, boundary, chamber));
}

int chamber_at(const Mesh& mesh, const Boundary& boundary, const Vec2& point) {
  for (int chamber = 0; chamber < count_of(boundary.chambers); ++chamber) {
    int winding = 0;
    for (const int loop : boundary.chambers[chamber])
      winding += winding_number(contour_of(mesh, boundary, loop), point);
    if (winding != 0) return chamber;
  }
  return -1;
}

double distance_to_mesh(const Mesh& mesh, const Boundary& boundary, const Vec2& point) {
  const Contour contour{mesh.nodes, boundary.edges};
  if (winding_number(contour, point) != 0) return 0;
  double distance = infinity;
  for (int edge = 0; edge < contour.size(); ++edge) {
    distance = min(distance, norm(offset_from_segment(point, contour.start(edge), contour.end(edge))));
  }
  return distance;
}

}  // namespace pliant::core
