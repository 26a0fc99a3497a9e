#include "mesh/boundary.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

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

Boundary closed_by_axis(const Mesh& mesh, Boundary boundary, double slack) {
  const auto is_on_axis = [&](int node) { return mesh.nodes[node].x <= slack; };
  std::vector<std::vector<Segment>> arcs;  // from the axis and back to it
  std::vector<int> whole;
  for (const int loop : std::exchange(boundary.outline, {})) {
    const auto first = boundary.edges.begin() + boundary.loops[loop].edges.first;
    std::vector<Segment> edges(first, first + boundary.loops[loop].edges.count);
    const auto start =
        std::find_if(edges.begin(), edges.end(), [&](const Segment& edge) { return is_on_axis(edge[0]); });
    if (start == edges.end()) {
      whole.push_back(loop);
      continue;
    }
    std::rotate(edges.begin(), start, edges.end());
    for (const Segment& edge : edges) {
      if (is_on_axis(edge[0]) && is_on_axis(edge[1])) continue;
      if (is_on_axis(edge[0])) arcs.emplace_back();
      arcs.back().push_back(edge);
    }
  }

  // An arc leaves from the bottom of a stretch of material on the axis, and arrives at the top of one. From there its
  // void goes up the axis to the next stretch; or from the highest, round the outside to the lowest.
  const int count = count_of(arcs);
  std::vector<std::pair<double, int>> departures;
  std::vector<std::pair<double, int>> arrivals;
  for (int arc = 0; arc < count; ++arc) {
    departures.emplace_back(mesh.nodes[arcs[arc].front()[0]].y, arc);
    arrivals.emplace_back(mesh.nodes[arcs[arc].back()[1]].y, arc);
  }
  std::sort(departures.begin(), departures.end());
  std::sort(arrivals.begin(), arrivals.end());
  std::vector<int> next(count);
  for (int i = 0; i < count; ++i) next[arrivals[i].second] = departures[(i + 1) % count].second;

  const auto place = [&](int loop, int chamber) {
    boundary.loops[loop].chamber = chamber;
    (chamber < 0 ? boundary.outline : boundary.chambers[chamber]).push_back(loop);
  };
  for (int first = 0; first < count; ++first) {
    Range edges{count_of(boundary.edges), 0};
    for (int arc = first; next[arc] >= 0; arc = std::exchange(next[arc], -1)) {
      append(boundary.edges, arcs[arc]);
      const Segment along{arcs[arc].back()[1], arcs[next[arc]].front()[0]};
      if (along[0] != along[1]) boundary.edges.push_back(along);
    }
    edges.count = count_of(boundary.edges) - edges.first;
    if (edges.count == 0) continue;
    const int loop = count_of(boundary.loops);
    boundary.loops.push_back({edges});
    const bool is_chamber = loop_area(contour_of(mesh, boundary, loop)) < 0;
    if (is_chamber) boundary.chambers.emplace_back();
    place(loop, is_chamber ? count_of(boundary.chambers) - 1 : -1);
  }
  for (const int loop : whole)
    place(loop, count < 2 ? -1 : chamber_at(mesh, boundary, contour_of(mesh, boundary, loop).start(0)));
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
