#include "properties/referee.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "simulation/impl.hpp"

namespace pliant::test {
namespace {

using Point = Layout::Point;

struct Box {
  Point low;
  Point high;

  template <size_t count>
  Box(const std::vector<Point>& x, const std::array<int, count>& nodes) : low(x[nodes[0]]), high(low) {
    for (const int node : nodes) {
      low = {std::min(low[0], x[node][0]), std::min(low[1], x[node][1])};
      high = {std::max(high[0], x[node][0]), std::max(high[1], x[node][1])};
    }
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] && other.low[1] <= high[1];
  }
};

/// A body as it is now.
struct Shape {
  const Layout::Body& body;
  std::vector<Point> x;
  std::vector<Box> edge_boxes;

  Shape(const Simulation& simulation, const Layout::Body& described) : body(described) {
    const Points positions = simulation.positions(body.name);
    for (int i = 0; i < positions.rows(); ++i) x.push_back({positions(i, 0), positions(i, 1)});
    for (const auto& edge : body.boundary) edge_boxes.emplace_back(x, edge);
  }
  [[nodiscard]] std::string name(const char* part, size_t index) const {
    return part + (" " + std::to_string(index)) + " of " + body.name;
  }
};

/// Positive if a, b, c run counter-clockwise.
long double turn(const Point& a, const Point& b, const Point& c) {
  const auto from_a = [&](const Point& p, int axis) { return static_cast<long double>(p[axis]) - a[axis]; };
  return from_a(b, 0) * from_a(c, 1) - from_a(b, 1) * from_a(c, 0);
}

std::string not_finite(const Simulation& simulation) {
  for (const Layout::Body& body : simulation.layout().bodies) {
    const std::string& name = body.name;
    if (!simulation.positions(name).allFinite()) return "a position of " + name + " is not finite";
    if (!simulation.velocities(name).allFinite()) return "a velocity of " + name + " is not finite";
    if (!simulation.contact_forces(name).allFinite()) return "a contact force on " + name + " is not finite";
    if (!simulation.field(name, Field::stress).allFinite()) return "a stress in " + name + " is not finite";
  }
  for (const Layout::Probe& probe : simulation.layout().probes) {
    if (!simulation.probe(probe.name).allFinite()) return "probe " + probe.name + " is not finite";
  }
  return "";
}

/// Elements that are each upright can still wrap more than once around a node.
std::string folded(const Shape& shape, bool may_overlap) {
  std::vector<double> angles(shape.x.size());
  for (size_t t = 0; t < shape.body.triangles.size(); ++t) {
    const auto& corners = shape.body.triangles[t];
    for (int k = 0; k < 3; ++k) {
      const Point& a = shape.x[corners[k]];
      const Point& b = shape.x[corners[(k + 1) % 3]];
      const Point& c = shape.x[corners[(k + 2) % 3]];
      const auto sine = static_cast<double>(turn(a, b, c));
      if (sine <= 0) return shape.name("element", t) + " is inverted";
      angles[corners[k]] += std::atan2(sine, (b[0] - a[0]) * (c[0] - a[0]) + (b[1] - a[1]) * (c[1] - a[1]));
      if (!may_overlap && angles[corners[k]] > 2 * std::numbers::pi + 1e-9)
        return "the mesh overlaps at " + shape.name("node", corners[k]);
    }
  }
  return "";
}

/// Touching counts.
std::string crossing(const Shape& one, const Shape& other) {
  for (size_t i = 0; i < one.edge_boxes.size(); ++i) {
    for (size_t j = 0; j < other.edge_boxes.size(); ++j) {
      if (!one.edge_boxes[i].meets(other.edge_boxes[j])) continue;
      const auto [a, b] = one.body.boundary[i];
      const auto [c, d] = other.body.boundary[j];
      if (&one == &other && (a == c || a == d || b == c || b == d)) continue;
      const auto straddles = [](const Point& p, const Point& q, const Point& r, const Point& s) {
        return turn(p, q, r) * turn(p, q, s) <= 0;
      };
      if (straddles(one.x[a], one.x[b], other.x[c], other.x[d]) &&
          straddles(other.x[c], other.x[d], one.x[a], one.x[b])) {
        return one.name("boundary edge", i) + " crosses " + other.name("boundary edge", j);
      }
    }
  }
  return "";
}

/// A part that is wholly inside another crosses none of its edges.
std::string swallowed(const Shape& one, const Shape& other) {
  for (size_t t = 0; t < other.body.triangles.size(); ++t) {
    const auto [a, b, c] = other.body.triangles[t];
    const Box box(other.x, other.body.triangles[t]);
    for (size_t i = 0; i < one.edge_boxes.size(); ++i) {
      const int node = one.body.boundary[i][0];
      if (!box.meets(one.edge_boxes[i]) || (&one == &other && (node == a || node == b || node == c))) continue;
      const auto is_left_of = [&](int from, int to) { return turn(other.x[from], other.x[to], one.x[node]) >= 0; };
      if (is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a)) {
        return one.name("node", node) + " is inside " + other.name("element", t);
      }
    }
  }
  return "";
}

/// Whether p is in a counter-clockwise convex polygon, or within `reach` of it.
bool is_near(const std::vector<Point>& polygon, double reach, const Point& p) {
  bool is_inside = true;
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Point& a = polygon[i];
    const Point& b = polygon[(i + 1) % polygon.size()];
    const Eigen::Vector2d edge(b[0] - a[0], b[1] - a[1]);
    const Eigen::Vector2d offset(p[0] - a[0], p[1] - a[1]);
    if ((offset - std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0, 1.0) * edge).norm() <= reach) return true;
    is_inside = is_inside && turn(a, b, p) > 0;
  }
  return is_inside;
}

/// The point is measured from the obstacle's centre or origin.
bool contains(const Referee::Obstacle& obstacle, double x, double y) {
  const double rounding = obstacle.corner_radius;
  if (obstacle.shape == "disc") return std::hypot(x, y) <= obstacle.radius;
  if (obstacle.shape == "ellipse") return std::hypot(x / obstacle.rx, y / obstacle.ry) <= 1;
  if (obstacle.shape == "box") {
    const double w = obstacle.rx - rounding;
    const double h = obstacle.ry - rounding;
    return is_near({{-w, -h}, {w, -h}, {w, h}, {-w, h}}, rounding, {x, y});
  }
  if (obstacle.shape == "triangle") {
    const double r = obstacle.radius - rounding;
    const double w = r * std::numbers::sqrt3 / 2;
    return is_near({{0, r}, {-w, -r / 2}, {w, -r / 2}}, rounding, {x, y});
  }
  return obstacle.normal.x() * x + obstacle.normal.y() * y <= 0;
}

/// Tries so many points of each edge, its first node among them.
std::string in_collider(const Shape& shape, const Referee::Obstacle& obstacle, const Eigen::Vector2d& centre,
                        int samples) {
  for (size_t i = 0; i < shape.body.boundary.size(); ++i) {
    const Point& a = shape.x[shape.body.boundary[i][0]];
    const Point& b = shape.x[shape.body.boundary[i][1]];
    for (int k = 0; k < samples; ++k) {
      const double along = static_cast<double>(k) / samples;
      if (contains(obstacle, a[0] + along * (b[0] - a[0]) - centre.x(), a[1] + along * (b[1] - a[1]) - centre.y()))
        return shape.name("boundary edge", i) + " is in collider " + obstacle.name;
    }
  }
  return "";
}

}  // namespace

Referee::Referee(const Scene& scene) {
  using Json = nlohmann::json;
  const Json document = Json::parse(scene.to_json());
  keeps_bodies_apart_ = document.value("contact", Json::object()).value("bodies", "ipc") == "ipc";
  const Json contact = document.value("contact", Json::object());
  edge_samples_ = contact.contains("kappa") || contact.contains("law") ? 1 : 8;
  for (const Json& entry : document.value("colliders", Json::array())) {
    const Point normal = entry.value("normal", Point{0, 1});
    obstacles_.push_back({entry["name"],
                          entry["shape"],
                          {normal[0], normal[1]},
                          entry.value("radius", 0.0),
                          entry.value("rx", 0.0),
                          entry.value("ry", 0.0),
                          entry.value("corner_radius", 0.0)});
  }
}

std::string Referee::fault(const Simulation& simulation) const {
  std::string found = not_finite(simulation);
  std::vector<Shape> shapes;
  for (const Layout::Body& body : simulation.layout().bodies) shapes.emplace_back(simulation, body);
  for (const Shape& shape : shapes) {
    if (found.empty()) found = folded(shape, !keeps_bodies_apart_);
    for (const Shape& other : shapes) {
      if (!keeps_bodies_apart_) break;
      if (found.empty() && &shape <= &other) found = crossing(shape, other);
      if (found.empty()) found = swallowed(shape, other);
    }
    // A side with a hidden node bends round a corner that its chord would cut.
    const bool has_hidden_nodes =
        simulation.impl()->model().bodies[static_cast<int>(&shape - shapes.data())].midsides.count > 0;
    for (const Obstacle& obstacle : obstacles_) {
      if (found.empty())
        found = in_collider(shape, obstacle, simulation.collider_position(obstacle.name),
                            has_hidden_nodes ? 1 : edge_samples_);
    }
  }
  return found;
}

}  // namespace pliant::test
