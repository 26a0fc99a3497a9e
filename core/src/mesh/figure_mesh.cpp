#include "mesh/figure_mesh.hpp"

#include <algorithm>
#include <utility>

#include "mesh/refinement.hpp"

namespace pliant::core {
namespace {

/// A whole circle, or one side of a polygon. The material is on its left.
struct RimSide {
  int rim;
  int corner;
};

RealVec2 point_along(const Figure& figure, const RimSide& side, double along) {
  const DomainLoop& rim = figure[side.rim];
  const RealVec2& start = rim.points[side.corner];
  if (!rim.is_circle()) return start + Real(along) * (rim.points[(side.corner + 1) % rim.size()] - start);
  const double angle = (side.rim == 0 ? 2 : -2) * pi * along;
  return start + rim.radius * RealVec2{cos(angle), sin(angle)};
}

/// A circle gets a node at each compass point, and enough that its edges stray little from it within its clearance.
int count_edges(const DomainLoop& rim, int corner, double size, double clearance) {
  if (!rim.is_circle()) return max(1, static_cast<int>(norm(rim.point(corner + 1) - rim.point(corner)) / size + 0.6));
  const double radius = plain(rim.radius);
  return 4 * max(4, static_cast<int>(max(2 * radius / size, sqrt(8 * radius / clearance)) * pi / 4 + 0.6));
}

/// Whether the material has less than about 60 degrees at a polygon's corner.
bool is_sharp(const DomainLoop& rim, int corner) {
  const Vec2 back = rim.point(corner + rim.size() - 1) - rim.point(corner);
  const Vec2 on = rim.point(corner + 1) - rim.point(corner);
  return cross(on, back) > 0 && dot(on, back) > 0.55 * norm(on) * norm(back);
}

}  // namespace

void FigureMesh::follow(const Triangulation& copy, const std::vector<SiteOrigin>& origins, Real scale) {
  for (int edge = 0; edge < copy.edge_count(); edge += 3) triangles.push_back(copy.corners(edge));
  nodes.resize(origins.size());
  std::vector<RealVec2> shifts(nodes.size());  // from the copy to the real figure
  for (int i = 0; i < count_of(nodes); ++i) {
    const RealVec2 site = scale * constant<Real>(to_vector(copy.sites()[i]));
    if (origins[i].side >= 0) {
      shifts[i] = nodes[i] - site;
    } else {
      for (int k = 0; k < 3; ++k) shifts[i] += Real(origins[i].weights[k]) * shifts[origins[i].parents[k]];
      nodes[i] = site + shifts[i];
    }
  }
}

std::optional<FigureMesh> mesh_figure(Figure figure, const std::vector<double>& clearances, Real element_size,
                                      int max_triangles) {
  orient(figure);
  // Rounding moves nothing by more than a tenth of an element or of the smallest detail.
  const double least = *std::min_element(clearances.begin(), clearances.end());
  double size = 8;
  while (plain(element_size) / size > least / sqrt(128.0)) size *= 2;
  const double quantum = plain(element_size) / size;
  const Figure rounded = rounded_copy(figure, quantum);
  double zoom = 1;  // integer grid units per quantum
  for (const double reach = reach_of(rounded); 2 * zoom * reach <= max_coordinate;) zoom *= 2;

  std::vector<RimSide> sides;
  std::vector<Site> sites;
  std::vector<Segment> segments;
  std::vector<SiteOrigin> origins;
  RefinementGoal goal{.size = size * zoom, .shortest = 2 * zoom, .max_triangles = max_triangles};
  for (int r = 0; r < count_of(rounded); ++r) {
    const DomainLoop& rim = rounded[r];
    const int first_site = count_of(sites);
    const int first_side = count_of(sides);
    for (int corner = 0; corner < rim.size(); ++corner) {
      const int following = (corner + 1) % rim.size();
      sides.push_back({r, corner});
      goal.sharp_with.push_back(is_sharp(rim, following) ? first_side + following : -1);
      const int count = count_edges(rim, corner, size, in_quanta(clearances[r], quantum));
      for (int k = 0; k < count; ++k) {
        const int site = count_of(sites);
        origins.push_back({first_side + corner, static_cast<double>(k) / count});
        sites.push_back(nearest_site(zoom * plain(point_along(rounded, sides.back(), origins.back().along))));
        segments.push_back({site, site + 1});
      }
    }
    segments.back()[1] = first_site;
  }
  Triangulation triangulation(std::move(sites), segments);
  if (!refine_triangles(triangulation, origins, goal)) return {};

  FigureMesh mesh;
  for (int edge = 0; edge < triangulation.edge_count(); ++edge) {
    if (triangulation.twin(edge) < 0)
      mesh.note_rim(edge, figure, sides[origins[triangulation.corners(edge)[0]].side].rim);
  }
  for (const SiteOrigin& origin : origins)
    mesh.nodes.push_back(origin.side < 0 ? RealVec2{} : point_along(figure, sides[origin.side], origin.along));
  mesh.follow(triangulation, origins, element_size / goal.size);
  return mesh;
}

}  // namespace pliant::core
