// A body's `shape`: a disc, a rectangle or a polygon, with holes.

#include <algorithm>
#include <map>
#include <utility>

#include "mesh/describe.hpp"
#include "mesh/fitted_mesh.hpp"
#include "mesh/stations.hpp"
#include "model/body_mesh.hpp"
#include "model/landmarks.hpp"

namespace pliant::core {

Key shape_key() {
  const auto outlines = [](const char* radius, const char* size, const char* vertices) {
    return std::vector<Key>{
        Key::form("disc", "", {Key::number("radius", "Radius", "mm").above(0).example(radius)}),
        Key::form("rectangle", "", {Key::number("size", "Size", "mm").pair().above(0).example(size)}),
        Key::form("polygon", "",
                  {Key::number("vertices", "Vertex", "mm")
                       .pair()
                       .list()
                       .example(vertices)
                       .about("In their order round it, and counted from its centre.")}),
    };
  };
  const Key hole =
      Key::object("holes", "Holes", "Hole",
                  {Key::number("center", "Centre", "mm").pair().by_default(0).about("From the shape's centre.")})
          .tagged("type", outlines(R"("1 mm")", R"(["2 mm", "2 mm"])", R"([[0, 0], ["2 mm", 0], [0, "2 mm"]])"))
          .list()
          .optional()
          .example(R"({"type": "disc", "radius": "1 mm"})");
  const std::vector<Key> keys = {
      Key::place("center", "Centre").by_default(0),
      Key::number("element_size", "Element size", "mm")
          .above(0)
          .otherwise("auto")
          .rare()
          .about("The length of an edge. By default it is chosen place by place."),
      hole,
      Key::number("refine", "Refine").above(0).by_default(1).about("Divides every size of its mesh."),
  };
  return Key::object("shape", "Shape", "Shape", keys)
      .tagged("type", outlines(R"("5 mm")", R"(["10 mm", "10 mm"])", R"([[0, 0], ["10 mm", 0], [0, "10 mm"]])"));
}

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

/// Coordinates are relative to the loop's own centre.
DomainLoop read_rim(const Value& entry) {
  const std::string_view type = entry["type"].word();
  if (type == "disc") return {{RealVec2{}}, entry["radius"].real()};
  if (type == "polygon") return {read_corners(entry["vertices"])};
  const RealVec2 size = entry["size"].real_point("[width, height]");
  const Real x = size.x / 2;
  const Real y = size.y / 2;
  return {{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

/// Coordinates are relative to the shape's centre.
Figure read_figure(const Value& shape) {
  Figure figure{read_rim(shape)};
  int points = figure[0].size();
  for (const Value& entry : shape["holes"].entries()) {
    DomainLoop& hole = figure.emplace_back(read_rim(entry));
    const RealVec2 center = entry["center"].real_point();
    for (RealVec2& point : hole.points) point += center;
    points += hole.size();
    if (points <= most_shape_points) continue;
    entry.fail("with this the shape has more than the limit of " + count_text(most_shape_points) +
               R"( corners and discs. Give the body as a "mesh".)");
  }
  return figure;
}

struct FigureSize {
  Real area;
  Real perimeter;
  RealVec2 centroid;

  [[nodiscard]] Real thickness() const { return 2 * area / perimeter; }
};

FigureSize measure_figure(const Figure& figure) {
  FigureSize size;
  const RealVec2 origin = figure[0].points[0];
  RealVec2 moment;
  for (const DomainLoop& rim : figure) {
    const double sign = (rim.area() > 0) == (&rim == figure.data()) ? 1 : -1;
    for (int i = 0; i < rim.size(); ++i) {
      const RealVec2 a = rim.points[i] - origin;
      const RealVec2 b = rim.points[(i + 1) % rim.size()] - origin;
      const Real part = sign * (rim.is_circle() ? pi * square(rim.radius) : cross(a, b) / 2);
      size.area += part;
      size.perimeter += 2 * pi * rim.radius + norm(b - a);
      moment += part * (rim.is_circle() ? a : (a + b) / Real(3));
    }
  }
  size.centroid = origin + moment / size.area;
  return size;
}

/// Whether the sizes are chosen place by place, for six-node triangles.
bool is_graded(const Value& body) {
  return !body["order"] && !body["shape"]["element_size"] && body["kind"].word() == "soft";
}

/// The size of a mesh that is not graded. By default about eight elements span a wall.
Real read_element_size(const Value& shape, const FigureSize& size) {
  if (shape["element_size"]) return shape["element_size"].real() / shape["refine"].real();
  return steady_length(sqrt(2.0) * plain(size.thickness()) / 8) / shape["refine"].real();
}

/// In a graded mesh. Even a compact body gets about a hundred triangles, as it may be touched anywhere.
double largest_size(const FigureSize& size) { return sqrt(plain(size.area)) / 6.3; }

class ShapeMesher {
 public:
  ShapeMesher(const Value& shape, MeshedBody& body)
      : shape_(shape),
        body_(body),
        figure_(read_figure(shape)),
        center_(shape["center"].real_point()),
        survey_(check_figure(figure_)) {
    if (const auto& flaw = survey_.flaw) {
      const Vec2 point = plain(center_) + flaw->point;
      (flaw->rim == 0 ? shape : shape["holes"][flaw->rim - 1])
          .fail_at(point, flaw->what + " " + describe_point(point) + ". " + flaw->cure);
    }
    size_ = measure_figure(figure_);
  }

  /// Without regard to selections.
  void mesh_plainly() {
    body_.element_size = even_size();
    take(mesh_figure(figure_, survey_.clearances, body_.element_size, limits::elements), {1, 0, 0, 1}, center_);
    if (body_.entry["pose"]) apply_pose(body_.entry["pose"], body_);
  }

  void mesh_to_fit(ShapeSelections selections) {
    const Value pose = body_.entry["pose"];
    const Matrix2<Real> turn = rotation(pose["angle"].angle());
    const RealVec2 offset = center_ + pose["translation"].real_point() + (size_.centroid - turn * size_.centroid);
    // Boxes are square to the scene's axes. Without any, the mesh can be the same at every angle.
    const Matrix2<Real> before = selections.boxes > 0 ? turn : scaling(Real(1));
    const Matrix2<Real> after = selections.boxes > 0 ? scaling(Real(1)) : turn;
    Figure figure = figure_;
    orient(figure);
    for (DomainLoop& rim : figure) {
      for (RealVec2& point : rim.points) point = before * point;
    }
    for (Landmark& mark : selections.landmarks) {
      for (RealVec2* point : {&mark.low, &mark.high}) *point = transpose(after) * (*point - offset);
    }
    for (const Vec2& side : selections.clamped_sides) {
      mark_clamp(figure[0], plain(transpose(after) * constant<Real>(side)), selections.landmarks);
    }

    Sizing sizing{
        .clearance = infinity, .is_graded = is_graded(body_.entry), .resolves_stress = selections.has_peak_probe};
    for (const double clearance : survey_.clearances) sizing.clearance = min(sizing.clearance, clearance);
    if (sizing.is_graded) {
      sizing.largest = largest_size(size_);
      sizing.refine = plain(shape_["refine"].real());
      // Contact's reach is a share of the spacing of nodes, which stands at an eighth of the thickness for that.
      body_.element_size = size_.thickness() / (4 * sizing.refine);
    } else {
      body_.element_size = even_size();
      sizing.largest = min(plain(body_.element_size), 4 * reach_of(figure));
    }
    const Bounds bounds = bounds_of(figure);
    const double hair =
        min(min(plain(size_.thickness()) / 20, norm(bounds.high - bounds.low) / 300), sizing.largest / 4);
    body_.box_slack = outward_share * hair;
    const std::optional<Arrangement> graph = arrange(figure, selections.landmarks, hair, limits::elements / 8);
    take(graph ? mesh_arrangement(figure, *graph, sizing, limits::elements / (body_.is_quadratic() ? 4 : 1))
               : std::nullopt,
         after, offset);
    if (!sizing.is_graded) return;
    const Real median = boundary_edge_lengths(body_.nodes, find_boundary(body_.mesh)).median;
    body_.element_size = min(body_.element_size, 4 * median);
  }

  /// Adds the midside nodes, and puts those of arcs on their circles.
  void make_round() {
    make_quadratic(body_);
    const std::vector<Triangle>& quarters = body_.mesh.triangles;
    for (const auto& [edge, radius] : arcs_) {
      const int first = 4 * (edge / 3);
      const auto corner = [&, side = edge](int k) {
        return body_.nodes[quarters[first + (side + k) % 3][(side + k) % 3]];
      };
      const RealVec2 chord = corner(1) - corner(0);
      const Real squared = squared_norm(chord);
      const Real sagitta_share = sqrt(squared) / (4 * radius * (1 + sqrt(1 - squared / (4 * square(radius)))));
      RealVec2 bulge = -sagitta_share * perpendicular(chord);
      // In the cusp between a circle and its tangent, the whole bulge would leave the element no area at that corner.
      const Vec2 from_start = plain(corner(2) - corner(0));
      const Vec2 from_end = plain(corner(2) - corner(1));
      const double area = cross(plain(chord), from_start);
      while (4 * max(cross(from_start, plain(bulge)), cross(plain(bulge), from_end)) > 0.8 * area) {
        bulge = Real(0.75) * bulge;
      }
      const int middle = quarters[first + 3][edge % 3];
      body_.mesh.nodes[middle] = plain(body_.nodes[middle] += bulge);
    }
  }

  /// A polygon rolls with a bump at each corner. So in a body that cannot bend, where nodes cost little, the triangle
  /// on each chord becomes a fan, and its arc is drawn to well within the give of a contact.
  void smooth_arcs() {
    const double longest_turn = 2 * pi / 512;
    std::vector<Triangle>& triangles = body_.mesh.triangles;
    std::map<Segment, Real> radii;
    for (const auto& [edge, radius] : arcs_)
      radii[{triangles[edge / 3][edge % 3], triangles[edge / 3][(edge + 1) % 3]}] = radius;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
      for (int k = 0; k < 3; ++k) {
        const int a = triangles[t][k];
        const int b = triangles[t][(k + 1) % 3];
        const int apex = triangles[t][(k + 2) % 3];
        const auto arc = radii.find({a, b});
        if (arc == radii.end()) continue;
        const Real sine = norm(body_.nodes[b] - body_.nodes[a]) / (2 * arc->second);
        const Real angle = 2 * atan2(sine, sqrt(1 - square(sine)));
        const int parts = static_cast<int>(abs(plain(angle)) / longest_turn + 0.9);
        radii.erase(arc);
        std::vector<RealVec2> points{body_.nodes[a]};
        for (int i = 1; i < parts; ++i)
          points.push_back(point_on_arc(body_.nodes[a], body_.nodes[b], angle, 1.0 * i / parts));
        points.push_back(body_.nodes[b]);
        const auto is_folded = [&](const RealVec2& p, const RealVec2& q) {
          return !(cross(plain(q - p), body_.mesh.nodes[apex] - plain(p)) > 1e-6 * squared_norm(plain(q - p)));
        };
        if (parts < 2 || std::adjacent_find(points.begin(), points.end(), is_folded) != points.end()) continue;
        for (int i = 1; i < parts; ++i) {
          const int node = body_.mesh.node_count();
          body_.mesh.nodes.push_back(plain(body_.nodes.emplace_back(points[i])));
          if (i == 1) triangles[t][(k + 1) % 3] = node;
          triangles.push_back({node, i + 1 < parts ? node + 1 : b, apex});
        }
      }
    }
  }

  /// Moves the midside nodes beside each re-entrant corner towards it. At a quarter of their sides they would give the
  /// strain a singularity of r^(−1/2) (Barsoum, 1976), and that of a right angle is nearly as strong.
  void follow_singularities() {
    constexpr double place = 0.28;
    std::vector<double> angles(body_.mesh.node_count());
    for (const Triangle& triangle : body_.mesh.triangles) {
      for (int k = 0; k < 3; ++k) angles[triangle[k]] += corner_angle(body_.mesh, triangle, k);
    }
    const auto is_singular = [&](int node) { return angles[node] > 1.37 * pi && angles[node] < 1.999 * pi; };
    for (int side = 0; side < count_of(body_.halved_sides); ++side) {
      const auto [a, b] = body_.halved_sides[side];
      if (is_singular(a) == is_singular(b)) continue;
      const int middle = body_.corner_count() + side;
      body_.nodes[middle] += Real(is_singular(a) ? place - 0.5 : 0.5 - place) * (body_.nodes[b] - body_.nodes[a]);
      body_.mesh.nodes[middle] = plain(body_.nodes[middle]);
    }
  }

 private:
  /// Marks the corners of the outline at which the side that is furthest in a direction ends.
  void mark_clamp(const DomainLoop& outline, const Vec2& outward, std::vector<Landmark>& landmarks) const {
    double furthest = -infinity;
    for (int i = 0; i < outline.size(); ++i) furthest = max(furthest, dot(outward, outline.point(i)));
    const double least = furthest - 1e-9 * plain(size_.perimeter);
    const auto is_held = [&](int i) { return dot(outward, outline.point(i)) >= least; };
    for (int i = 0; i < outline.size(); ++i) {
      if (is_held(i) && is_held(i + 1) != is_held(i + outline.size() - 1)) {
        landmarks.push_back({Landmark::Kind::point, outline.points[i], {}, true});
      }
    }
  }

  [[nodiscard]] Real even_size() const {
    const Real size = read_element_size(shape_, size_);
    if (const double finest = finest_share * reach_of(figure_); size < finest) {
      shape_.fail(R"(reaches so far from its "center" that its "element_size" must be at least )" +
                  describe_length(finest) + ".");
    }
    return size;
  }

  void take(std::optional<FigureMesh> meshed, const Matrix2<Real>& turn, const RealVec2& offset) {
    if (!meshed) {
      shape_.fail("takes more than the limit of " + count_text(limits::elements) +
                  R"( elements. Raise its "element_size", or thicken its thinnest walls.)");
    }
    if (meshed->triangles.empty()) {
      shape_.fail("cannot be meshed, as the edge of a box all but touches its outline or another box. Move the box.");
    }
    body_.mesh = {{}, std::move(meshed->triangles)};
    body_.nodes.clear();
    for (const RealVec2& node : meshed->nodes) {
      body_.mesh.nodes.push_back(plain(body_.nodes.emplace_back(offset + turn * node)));
    }
    arcs_ = std::move(meshed->arcs);
  }

  const Value& shape_;
  MeshedBody& body_;
  Figure figure_;
  RealVec2 center_;
  FigureSurvey survey_;
  FigureSize size_;
  std::vector<FigureMesh::Arc> arcs_;
};

bool has_default_order(const MeshedBody& body) { return body.is_quadratic() && !body.entry["order"]; }

bool needs_fitting(const MeshedBody& body, const ShapeSelections& selections) {
  return is_graded(body.entry) || selections.has_element_box ||
         (has_default_order(body) && !selections.landmarks.empty());
}

}  // namespace

std::optional<Vec2> fitted_centroid(const Value& scene, const MeshedBody& body) {
  if (!needs_fitting(body, find_selections(scene, body))) return std::nullopt;
  const Value shape = body.entry["shape"];
  return plain(shape["center"].real_point() + body.entry["pose"]["translation"].real_point() +
               measure_figure(read_figure(shape)).centroid);
}

double estimate_shape_triangles(const Value& body) {
  const Value shape = body["shape"];
  const Figure figure = read_figure(shape);
  const FigureSize size = measure_figure(figure);
  // A figure without area is invalid, and read_body_shape gives the more useful error for it.
  if (!(size.area > 1e-12 * square(size.perimeter))) return 0;
  const double edge = plain(is_graded(body) ? min(Real(largest_size(size)), size.thickness()) / shape["refine"].real()
                                            : read_element_size(shape, size));
  double count = max(plain(size.area) / (sqrt(3.0) / 4 * square(edge)), plain(size.perimeter) / edge);
  for (const DomainLoop& rim : figure) count += rim.size();
  return floor(count);
}

void read_body_shape(const Value& scene, MeshedBody& body) {
  const Value shape = body.entry["shape"];
  ShapeMesher mesher(shape, body);
  const ShapeSelections selections = find_selections(scene, body);
  const bool is_default = has_default_order(body);
  const bool is_fitted = needs_fitting(body, selections);
  if (is_fitted) mesher.mesh_to_fit(selections);
  if (!is_fitted) mesher.mesh_plainly();

  // A list with a value for each element says which mesh it was written for: version 0.1 had only the plain one.
  const Value list = body.entry[body.entry["fill"] ? "fill" : "E_scale"];
  const int parts = body.is_quadratic() ? 4 : 1;
  if (list.is_list() && list.size() != parts * body.mesh.triangle_count()) {
    if (is_fitted) mesher.mesh_plainly();
    body.hides_midsides = is_default && list.size() == body.mesh.triangle_count();
    if (body.hides_midsides) return;
    if (is_fitted && (is_default || list.size() != parts * body.mesh.triangle_count())) mesher.mesh_to_fit(selections);
  }
  if (body.is_quadratic()) mesher.make_round();
  if (body.kind != BodyKind::soft && !body.is_quadratic() && !list.is_list()) mesher.smooth_arcs();
  if (is_graded(body.entry)) mesher.follow_singularities();
}

}  // namespace pliant::core
