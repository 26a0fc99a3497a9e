#include <utility>

#include "mesh/describe.hpp"
#include "model/builder.hpp"
#include "model/names.hpp"

namespace pliant::core {

Key colliders_key() {
  const Key center = Key::signal("center", "Centre", "mm").pair().in_role("place").by_default(0);
  const Key radius = Key::number("radius", "Radius", "mm").above(0).example(R"("5 mm")");
  const Key rx = Key::number("rx", "Half width", "mm").above(0).example(R"("8 mm")");
  const Key ry = Key::number("ry", "Half height", "mm").above(0).example(R"("4 mm")");
  const Key corner = Key::number("corner_radius", "Corner radius", "mm").at_least(0).by_default(0);
  const std::vector<Key> forms = {
      Key::form("ground", "A floor.", {Key::signal("height", "Height", "mm").by_default(0)}),
      Key::form(
          "plane", "A half-plane.",
          {
              Key::number("normal", "Normal", Key::any_unit)
                  .pair()
                  .in_role("direction")
                  .example("[0, 1]")
                  .about("Out of the solid."),
              Key::signal("origin", "Through", "mm").pair().in_role("place").by_default(0).about("A point on it."),
          }),
      Key::form("disc", "", {center, radius}),
      Key::form("ellipse", "", {center, rx, ry}),
      Key::form("box", "", {center, rx, ry, corner}),
      Key::form("triangle", "Equilateral and pointing up. Its radius is out to the rounded tip.",
                {center, radius, corner}),
  };
  const Key friction = Key::number("mu", "Friction").at_least(0).by_default(0.5);
  return Key::object("colliders", "Colliders", "Collider", {name_key(), friction})
      .tagged("shape", forms)
      .list()
      .optional();
}

namespace {

Real read_corner_radius(const Value& entry, Real most) {
  const Value corner_radius = entry["corner_radius"];
  const Real radius = corner_radius.real();
  if (radius > most * (1 + 1e-12)) {
    corner_radius.fail(describe_length(plain(radius)) + " is larger than the shape. It can be at most " +
                       describe_length(plain(most)) + ".");
  }
  return min(radius, most);
}

Shape<Real> read_collider_shape(const Value& entry, std::string_view name) {
  if (name == "ground") return {ShapeKind::plane, {0, 1}};
  if (name == "plane") {
    const RealVec2 normal = entry["normal"].real_point();
    if (norm(normal) < limits::smallest)
      entry["normal"].fail("has no direction. It points out of the solid: [0, 1] is a floor.");
    return {ShapeKind::plane, normal / norm(normal)};
  }
  if (name == "disc") return {ShapeKind::box, {}, entry["radius"].real()};
  if (name == "triangle") {
    const Real radius = entry["radius"].real();
    const Real rounding = read_corner_radius(entry, radius);
    return {ShapeKind::triangle, {radius - rounding, 0}, rounding};
  }
  const RealVec2 half{entry["rx"].real(), entry["ry"].real()};
  if (name == "ellipse") return {ShapeKind::ellipse, half};
  const Real rounding = read_corner_radius(entry, min(half.x, half.y));
  return {ShapeKind::box, {half.x - rounding, half.y - rounding}, rounding};
}

Vec2 on_unit_circle(double angle) { return {cos(angle), sin(angle)}; }

/// A counter-clockwise polygon to draw; empty for a plane.
std::vector<Layout::Point> outline_of(const Shape<double>& shape) {
  constexpr int segments = 96;  // per full circle
  std::vector<Layout::Point> outline;
  const Vec2 size = shape.size;
  if (shape.kind == ShapeKind::plane) return outline;
  if (shape.kind == ShapeKind::ellipse) {
    for (int i = 0; i < segments; ++i) {
      const Vec2 unit = on_unit_circle(2 * pi * i / segments);
      outline.push_back({size.x * unit.x, size.y * unit.y});
    }
    return outline;
  }
  const bool is_box = shape.kind == ShapeKind::box;
  const double half_side = size.x * cos(pi / 6);
  const std::vector<Vec2> corners =
      is_box ? std::vector<Vec2>{size, {-size.x, size.y}, -size, {size.x, -size.y}}
             : std::vector<Vec2>{{0, size.x}, {-half_side, -size.x / 2}, {half_side, -size.x / 2}};
  const int per_corner = segments / count_of(corners);
  for (int k = 0; k < count_of(corners); ++k) {
    for (int i = 0; i <= per_corner; ++i) {
      const double angle = (is_box ? 0 : pi / 6) + 2 * pi * ((k * per_corner + i) % segments) / segments;
      const Layout::Point point = to_point(corners[k] + shape.rounding * on_unit_circle(angle));
      if (outline.empty() || (point != outline.back() && point != outline.front())) outline.push_back(point);
    }
  }
  return outline;
}

int read_place(SignalReader& signals, const Value& entry) {
  const std::string_view shape = entry.key().name;
  if (shape != "ground") return signals.vector(entry[shape == "plane" ? "origin" : "center"]);
  const int channel = signals.constant(0, entry["height"]);
  signals.scalar(entry["height"]);
  return channel;
}

}  // namespace

void read_colliders(ModelBuilder& builder) {
  std::vector<ColliderOf<Real>> colliders;
  Words taken = names_of(builder.bodies);
  for (const Value& entry : builder.scene["colliders"].entries()) {
    Layout::Collider described{read_name(entry, taken, "body or collider"), std::string(entry["shape"].word())};
    taken.push_back(entry["name"].text());
    const Shape<Real> shape = read_collider_shape(entry, described.shape);
    if (shape.kind == ShapeKind::plane) described.normal = to_point(plain(shape.size));
    described.outline = outline_of(plain(shape));
    builder.layout.colliders.push_back(std::move(described));

    const int point = builder.model.node_count + count_of(colliders);
    colliders.push_back({shape, point, entry["mu"].real()});
    builder.directory.collider_drives.push_back(count_of(builder.drives));
    builder.drives.push_back({.translation = read_place(builder.signals, entry), .absolute = true});
  }
  builder.model.colliders = std::move(colliders);
}

}  // namespace pliant::core
