// A body's `shape`: a disc, a rectangle or a polygon, with holes.

#include <utility>

#include "mesh/describe.hpp"
#include "mesh/figure_mesh.hpp"
#include "model/body_mesh.hpp"

namespace pliant::core {
namespace {

/// The limit on the corners and discs of one shape, as checking them takes quadratic time.
constexpr int most_shape_points = 2000;

/// Outlines are often written with their first vertex again at the end.
std::vector<RealVec2> read_corners(const Value& vertices) {
  std::vector<RealVec2> corners;
  const int count = vertices.size(most_shape_points);
  for (int i = 0; i < count; ++i) {
    const RealVec2 corner = vertices[i].real_point();
    if (corners.empty() || corner != corners.back()) corners.push_back(corner);
  }
  if (count > 0 && corners.front() == corners.back()) corners.pop_back();
  if (corners.size() < 3) vertices.fail("needs at least three different vertices, each [x, y].");
  return corners;
}

/// Coordinates are relative to the loop's own centre. `keys` are those allowed in addition to the one for its size.
DomainLoop read_rim(const Value& entry, Words keys) {
  const int type = entry["type"].choice({"disc", "rectangle", "polygon"});
  keys.push_back(Words{"radius", "size", "vertices"}[type]);
  entry.allow(keys);
  const Value extent = entry[keys.back()];
  if (type == 0) return {{RealVec2{}}, extent.real(Domain::positive)};
  if (type == 2) return {read_corners(extent)};
  extent.expect_list(2, "[width, height]");
  const Real x = extent.real_at(0, Domain::positive) / 2;
  const Real y = extent.real_at(1, Domain::positive) / 2;
  return {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

/// Coordinates are relative to the shape's centre.
Figure read_figure(const Value& shape) {
  Figure figure{read_rim(shape, {"type", "center", "holes", "element_size"})};
  int points = figure[0].size();
  for (const Value& entry : shape["holes"].entries()) {
    DomainLoop& hole = figure.emplace_back(read_rim(entry, {"type", "center"}));
    const RealVec2 center = entry["center"].real_point_or({});
    for (RealVec2& point : hole.points) point += center;
    points += hole.size();
    if (points <= most_shape_points) continue;
    entry.fail("with this the shape has more than the limit of " + count_text(most_shape_points) +
               R"( corners and discs. Give the body as a "mesh".)");
  }
  return figure;
}

struct FigureSize {
  double area = 0;
  double perimeter = 0;
};

FigureSize measure_figure(const Figure& figure) {
  FigureSize size{2 * abs(figure[0].area())};
  for (const DomainLoop& rim : figure) {
    size.area -= abs(rim.area());
    size.perimeter += rim.length();
  }
  return size;
}

/// By default about eight elements span a wall. The default is rounded down to 1 mm times a power of two, so that a
/// small change of the shape does not remesh it.
Real read_element_size(const Value& shape, const FigureSize& size) {
  if (shape["element_size"]) return shape["element_size"].real(Domain::positive);
  const double most = sqrt(2.0) * (2 * size.area / size.perimeter) / 8;
  double chosen = 1e-3;
  while (chosen > most) chosen /= 2;
  while (2 * chosen <= most) chosen *= 2;
  return chosen;
}

}  // namespace

double estimate_shape_triangles(const Value& shape) {
  const Figure figure = read_figure(shape);
  const FigureSize size = measure_figure(figure);
  // A figure without area is invalid, and read_body_shape gives the more useful error for it.
  if (!(size.area > 1e-12 * square(size.perimeter))) return 0;
  const double edge = plain(read_element_size(shape, size));
  double count = max(size.area / (sqrt(3.0) / 4 * square(edge)), size.perimeter / edge);
  for (const DomainLoop& rim : figure) count += rim.size();
  return floor(count);
}

void read_body_shape(const Value& shape, MeshedBody& body) {
  const Figure figure = read_figure(shape);
  const RealVec2 center = shape["center"].real_point_or({});
  const FigureSurvey survey = check_figure(figure);
  if (const auto& flaw = survey.flaw) {
    const Vec2 point = plain(center) + flaw->point;
    (flaw->rim == 0 ? shape : shape["holes"][flaw->rim - 1])
        .fail_at(point, flaw->what + " " + describe_point(point) + ". " + flaw->cure);
  }
  body.element_size = read_element_size(shape, measure_figure(figure));
  if (const double finest = finest_share * reach_of(figure); body.element_size < finest) {
    shape.fail(R"(reaches so far from its "center" that its "element_size" must be at least )" +
               describe_length(finest) + ".");
  }
  std::optional<FigureMesh> meshed = mesh_figure(figure, survey.clearances, body.element_size, limits::elements);
  if (!meshed) {
    shape.fail("takes more than the limit of " + count_text(limits::elements) +
               R"( elements. Raise its "element_size", or thicken its thinnest walls.)");
  }
  body.mesh.triangles = std::move(meshed->triangles);
  for (const RealVec2& node : meshed->nodes) body.mesh.nodes.push_back(plain(body.nodes.emplace_back(center + node)));
}

}  // namespace pliant::core
