#include "mesh/fitted_mesh.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/refinement.hpp"
#include "mesh/stations.hpp"

namespace pliant::core {
namespace {

/// The vertices in quanta from the origin. Those in the same quantum as an edge of a box are spread out within it.
std::vector<Vec2> rounded_vertices(const Arrangement& graph, const Vec2& origin, double quantum) {
  std::vector<Vec2> rounded(graph.vertices.size());
  for (int axis = 0; axis < 2; ++axis) {
    const auto cell_of = [&](double place) { return in_quanta(place - on_axis(origin, axis), quantum); };
    std::vector<double> levels = graph.levels[axis];
    std::sort(levels.begin(), levels.end());
    for (std::size_t v = 0; v < rounded.size(); ++v) {
      heed_interruption();
      const double place = plain(on_axis(graph.vertices[v], axis));
      const double cell = cell_of(place);
      int count = 0;
      int rank = 0;
      double previous = -infinity;
      auto level = std::lower_bound(levels.begin(), levels.end(), place - quantum);
      for (; level != levels.end() && *level <= place + quantum; previous = *level++) {
        if (cell_of(*level) != cell || *level - previous <= graph.tolerance) continue;
        ++count;
        rank += static_cast<int>(place - *level > graph.tolerance) - static_cast<int>(*level - place > graph.tolerance);
      }
      on_axis(rounded[v], axis) = cell + rank / (2.0 * count + 2);
    }
  }
  return rounded;
}

/// Whether the segments meet only at the ends that they share, and pass through no other site.
bool is_planar(const std::vector<Site>& sites, const std::vector<Segment>& segments) {
  std::vector<Vec2> places;
  for (const Site& site : sites) places.push_back(to_vector(site));
  const Contour contour{places, segments};
  const BoundsTree tree(contour);
  const auto divides = [&](const Segment& line, const Segment& ends) {
    return on_opposite_sides(sites[line[0]], sites[line[1]], sites[ends[0]], sites[ends[1]]);
  };
  bool is_sound = true;
  for (int site = 0; site < count_of(sites); ++site) {
    tree.for_each_in(bounds_around(places[site], 0), [&](int other) {
      const auto [a, b] = segments[other];
      if (site != a && site != b && orient2d(sites[a], sites[b], sites[site]) == 0) is_sound = false;
    });
  }
  for (int segment = 0; segment < contour.size(); ++segment) {
    heed_interruption();
    tree.for_each_in(contour.bounds(segment), [&](int other) {
      if (divides(segments[segment], segments[other]) && divides(segments[other], segments[segment])) is_sound = false;
    });
  }
  return is_sound;
}

/// The angle through which each piece turns.
std::vector<Real> turning_angles(const Figure& figure, const Arrangement& graph) {
  std::vector<Real> angles(graph.pieces.size());
  for (std::size_t piece = 0; piece < angles.size(); ++piece) {
    const int rim = graph.rims[piece];
    if (rim < 0 || !figure[rim].is_circle()) continue;
    const RealVec2 from = graph.vertices[graph.pieces[piece][0]] - figure[rim].points[0];
    const RealVec2 to = graph.vertices[graph.pieces[piece][1]] - figure[rim].points[0];
    angles[piece] = angle_between(from, to);
  }
  return angles;
}

/// The vertices and the stations, on the real figure.
std::vector<RealVec2> place_stations(const Arrangement& graph, const std::vector<Real>& angles,
                                     const Stations& stations) {
  std::vector<RealVec2> nodes = graph.vertices;
  for (const auto& [piece, along, partner] : stations.origins) {
    const RealVec2 from = nodes[graph.pieces[piece][0]];
    const RealVec2 to = nodes[graph.pieces[piece][1]];
    nodes.push_back(partner >= 0 && angles[piece] == 0
                        ? from + dot(nodes[partner] - from, to - from) / squared_norm(to - from) * (to - from)
                        : point_on_arc(from, to, angles[piece], along));
  }
  return nodes;
}

/// Gives a mesh without triangles if this quantum is too coarse. `zoom` is the integer grid's units per quantum.
std::optional<FigureMesh> mesh_copy(const Figure& figure, const Arrangement& graph, Sizing sizing, double quantum,
                                    double zoom, int max_triangles) {
  const Vec2 origin = figure[0].point(0);
  std::vector<Vec2> vertices = rounded_vertices(graph, origin, quantum);
  for (Vec2& vertex : vertices) vertex = zoom * vertex;
  for (const auto& [from, to] : graph.pieces) {
    if (vertices[from] == vertices[to]) return FigureMesh{};
  }
  const std::vector<Real> angles = turning_angles(figure, graph);
  std::vector<double> rounded_angles;
  for (std::size_t piece = 0; piece < angles.size(); ++piece) {
    const double radius = angles[piece] == 0 ? infinity : in_quanta(figure[graph.rims[piece]].radius, quantum);
    const double sine = norm(vertices[graph.pieces[piece][1]] - vertices[graph.pieces[piece][0]]) / (2 * zoom * radius);
    rounded_angles.push_back((angles[piece] < 0 ? -2 : 2) * atan2(sine, sqrt(1 - square(sine))));
  }

  std::vector<Vec2> abrupt;
  for (const int vertex : graph.abrupt) abrupt.push_back(vertices[vertex]);
  for (double* length : {&sizing.largest, &sizing.clearance}) *length = zoom * in_quanta(*length, quantum);
  const SizeField field(rounded_copy(rounded_copy(figure, quantum, origin), 1 / zoom), sizing, abrupt);
  const Stations stations({vertices, graph.pieces}, rounded_angles, field, max_triangles);
  const int station_count = count_of(stations.nodes);
  if (station_count > max_triangles) return {};

  std::vector<Site> sites;
  for (const Vec2& node : stations.nodes) sites.push_back(nearest_site(node));
  std::vector<Segment> segments;
  std::vector<Segment> onwards(station_count, {-1, -1});  // per node of a rim: the next one, and the rim
  for (std::size_t piece = 0; piece < graph.pieces.size(); ++piece) {
    const std::vector<Stations::Stop>& stops = stations.stops[piece];
    for (std::size_t i = 1; i < stops.size(); ++i) {
      segments.push_back({stops[i - 1].node, stops[i].node});
      if (graph.rims[piece] < 0) segments.push_back({stops[i].node, stops[i - 1].node});
      if (graph.rims[piece] >= 0) onwards[stops[i - 1].node] = {stops[i].node, graph.rims[piece]};
    }
  }
  std::vector<Segment> with_points = segments;  // a vertex may be on no piece
  for (int vertex = 0; vertex < count_of(vertices); ++vertex) with_points.push_back({vertex, vertex});
  if (!is_planar(sites, with_points)) return FigureMesh{};
  Triangulation triangulation(std::move(sites), segments);
  // Rounding may have moved a lone vertex or a whole box out of the material.
  std::vector<bool> is_used(station_count);
  for (int edge = 0; edge < triangulation.edge_count(); ++edge) {
    const int site = triangulation.corners(edge)[0];
    if (site >= station_count) return FigureMesh{};
    is_used[site] = true;
  }
  if (std::find(is_used.begin(), is_used.end(), false) != is_used.end()) return FigureMesh{};

  std::vector<SiteOrigin> origins(station_count, {.side = 0});
  if (!refine_triangles(triangulation, origins, {.max_triangles = max_triangles, .field = &field})) return {};

  FigureMesh mesh{place_stations(graph, angles, stations)};
  mesh.follow(triangulation, origins, quantum / zoom);
  for (int edge = 0; edge < triangulation.edge_count(); ++edge) {
    const auto [a, b, c] = triangulation.corners(edge);
    if (a < station_count && onwards[a][0] == b) mesh.note_rim(edge, figure, onwards[a][1]);
    const Vec2 side = plain(mesh.nodes[b]) - plain(mesh.nodes[a]);
    if (!(cross(side, plain(mesh.nodes[c]) - plain(mesh.nodes[a])) > 1e-10 * squared_norm(side))) return FigureMesh{};
  }
  return mesh;
}

}  // namespace

std::optional<FigureMesh> mesh_arrangement(const Figure& figure, const Arrangement& graph, const Sizing& sizing,
                                           int max_triangles) {
  // Where an edge of a box passes a slanted side or a circle very closely, only a finer copy is like the figure.
  for (double quantum = steady_length(min(sizing.largest, sizing.clearance) / sqrt(200.0));; quantum /= 4) {
    double zoom = 1;
    const double reach = reach_of(rounded_copy(figure, quantum, figure[0].point(0))) + 4;
    if (reach > max_coordinate) return FigureMesh{};
    while (2 * zoom * reach <= max_coordinate) zoom *= 2;
    std::optional<FigureMesh> mesh = mesh_copy(figure, graph, sizing, quantum, zoom, max_triangles);
    if (!mesh || !mesh->triangles.empty()) return mesh;
  }
}

}  // namespace pliant::core
