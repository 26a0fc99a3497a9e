// check_apart: barrier contact needs an initial state without intersections.

#include <algorithm>
#include <set>

#include "math/interruption.hpp"
#include "mesh/describe.hpp"
#include "mesh/overlap.hpp"
#include "model/compile.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

std::string name_of_body(const CompiledScene& scene, int body) {
  return "body \"" + scene.layout.bodies[body].name + "\"";
}

[[noreturn]] void fail(int body, const Vec2& point, const std::string& message) {
  throw InputError(message, "bodies[" + std::to_string(body) + "]", 0, std::array{point.x, point.y});
}

void check_bodies(const CompiledScene& scene, const Contour& surface) {
  const std::optional<Overlap> overlap = find_overlap(surface);
  if (!overlap) return;
  const int body = scene.model.points.body[surface.edges[overlap->edge][0]];
  const int other = scene.model.points.body[surface.edges[overlap->other][0]];
  const std::string place = " at " + describe_point(overlap->place);
  if (body == other) {
    fail(body, overlap->place,
         name_of_body(scene, body) + " touches or crosses itself" + place +
             ". Place its nodes so that a gap is left between its surfaces.");
  }
  if (overlap->kind == Overlap::Kind::covering) {
    fail(body, overlap->place,
         name_of_body(scene, body) + " is inside " + name_of_body(scene, other) + place +
             ". Move it out, or cut a hole for it. For a stiff or rigid insert, use \"regions\" of one body.");
  }
  const std::string both = name_of_body(scene, min(body, other)) + " and " + name_of_body(scene, max(body, other));
  fail(max(body, other), overlap->place,
       both + (overlap->kind == Overlap::Kind::crossing ? " overlap" : " touch or overlap") + place +
           ". Move them apart.");
}

/// Two jointed bodies may overlap near their joint. That overlap is checked when the joint is read.
void check_unjointed_pairs(const CompiledScene& scene, const Contour& surface, const std::vector<Bounds>& boxes) {
  const Array<Body>& bodies = scene.model.bodies;
  std::set<std::pair<int, int>> jointed;
  const Array<int>& body_of = scene.model.points.body;
  for (const auto& [a, b] : scene.directory.joins) jointed.insert(std::minmax(body_of[a], body_of[b]));
  for (int a = 0; a < bodies.size(); ++a) {
    for (int b = a + 1; b < bodies.size(); ++b) {
      if (!boxes[a].meets(boxes[b]) || jointed.count({a, b}) > 0) continue;
      std::vector<Segment> edges;
      for (const Range range : {bodies[a].edges, bodies[b].edges}) {
        edges.insert(edges.end(), surface.edges.begin() + range.first, surface.edges.begin() + range.end());
      }
      check_bodies(scene, {surface.nodes, edges});
    }
  }
}

/// A point, if any, where a collider reaches into a body between its nodes.
std::optional<Vec2> collider_in_body(const Shape<double>& shape, const Vec2& centre, const Contour& outline,
                                     const ContactSettingsOf<double>& contact) {
  if (shape.kind != ShapeKind::plane && winding_number(outline, centre) != 0) return centre;
  for (int k = 0; k < corner_count(shape) && !contact.is_nodal; ++k) {
    const Tip<double> corner = contact.tip_of(shape, k);
    const Vec2 tip = centre + corner.offset;
    if (winding_number(outline, tip) != 0) return tip;
    for (int edge = 0; edge < outline.size(); ++edge) {
      const Vec2 a = outline.start(edge);
      const Vec2 b = outline.end(edge);
      const double along = nearest_fraction(Vec2{}, corner.from(centre - a), corner.from(centre - b));
      const Vec2 nearest = a + along * (b - a);
      if (norm(corner.from(centre - nearest)) <= corner.radius) return nearest;
      if (const auto place = intersection(centre, tip, a, b)) return place;
    }
  }
  return std::nullopt;
}

void check_colliders(const CompiledScene& scene, int body, const Contour& outline, const Bounds& box) {
  const Model& model = scene.model;
  const Range& nodes = model.bodies[body].nodes;
  const double touching = rounding_allowance(box.low, box.high);

  for (int c = 0; c < model.colliders.size(); ++c) {
    const Shape<double>& shape = model.colliders[c].shape;
    const Vec2& centre = outline.nodes[model.colliders[c].point];
    if (lowest_level(shape, centre, box).distance > touching) continue;
    heed_interruption();
    const std::string collider = "collider \"" + scene.layout.colliders[c].name + "\"";
    int deepest = nodes.first;
    double lowest = infinity;
    for (int node = nodes.first; node < nodes.end(); ++node) {
      const double level = level_of(shape, outline.nodes[node] - centre).distance;
      if (level < lowest) {
        lowest = level;
        deepest = node;
      }
    }
    if (lowest > touching) {
      const std::optional<Vec2> place = collider_in_body(shape, centre, outline, model.contact);
      if (!place) continue;
      fail(body, *place,
           collider + " is inside " + name_of_body(scene, body) + " at " + describe_point(*place) +
               ". Move one of them clear of the other.");
    }
    fail(body, outline.nodes[deepest],
         name_of_body(scene, body) +
             (lowest < -touching ? " is " + describe_length(-lowest) + " inside " : " touches ") + collider + " at " +
             describe_point(outline.nodes[deepest]) + ". Move them apart." +
             (scene.layout.colliders[c].shape == "plane" ? " A plane's \"normal\" points out of its solid." : ""));
  }
}

}  // namespace

void check_apart(const CompiledScene& scene, const Array<Vec2>& positions) {
  const Model& model = scene.model;
  std::vector<Segment> edges;
  edges.reserve(model.surface.edges.size());
  for (const Edge& edge : model.surface.edges) edges.push_back({edge.a, edge.b});
  const Contour surface{{positions.begin(), positions.end()}, edges};
  std::vector<Bounds> boxes;
  for (const Body& body : model.bodies)
    boxes.push_back(bounds_of(surface.nodes.subspan(body.nodes.first, body.nodes.count)));

  const bool bodies_meet = model.contact.bodies != BodyContact::off;
  const bool all_at_once = bodies_meet && scene.directory.joins.empty();
  if (all_at_once) check_bodies(scene, surface);
  if (bodies_meet && !all_at_once) check_unjointed_pairs(scene, surface, boxes);
  for (int body = 0; body < model.bodies.size(); ++body) {
    const Contour outline = surface.part(model.bodies[body].edges);
    if (!all_at_once) check_bodies(scene, outline);
    check_colliders(scene, body, outline, boxes[body]);
  }
}

}  // namespace pliant::core
