// Each shape of collider, at rest and moving, against its geometry worked out by hand.

#include "validation/closed_forms.hpp"

namespace pliant::validation {
namespace {

constexpr double coefficient = 0.4;

/// A point of a shape's surface, relative to its centre, and the gradient of its level set there.
struct Touch {
  Vector point;
  Vector gradient;
};

/// A convex polygon grown by a radius: its point that is furthest along a direction, or the middle of such a face.
Touch on_rounded_polygon(const std::vector<Vector>& corners, double radius, const Vector& normal) {
  double furthest = 0;
  for (const Vector& corner : corners) furthest = std::max(furthest, corner.dot(normal));
  Vector sum(0, 0);
  int count = 0;
  for (const Vector& corner : corners) {
    if (corner.dot(normal) < furthest - 1e-12) continue;
    sum += corner;
    ++count;
  }
  return {sum / count + radius * normal, normal};
}

struct Shape {
  std::string name;
  std::string keys;  ///< with a place for its position
  /// Where the level set is `gap` and its gradient lies along `normal`.
  std::function<Touch(const Vector& normal, double gap)> touch;

  [[nodiscard]] bool is_flat() const { return name == "ground" || name == "plane"; }
  /// Entries of "colliders". The ground takes only the height.
  [[nodiscard]] std::string at(const std::string& title, const Json& x, const Json& y) const {
    const std::string place = name == "ground" ? fill_in(R"("$")", {y}) : fill_in(R"(["$", "$"])", {x, y});
    return fill_in(R"({"name": "$", "shape": "$", "mu": $, $})", {title, name, coefficient, fill_in(keys, {place})});
  }
  [[nodiscard]] double top() const { return touch({0, 1}, 0).point.y(); }
};

void PrintTo(const Shape& shape, std::ostream* stream) { *stream << shape.name; }

std::vector<Shape> shapes() {
  const auto rounded = [](const std::vector<Vector>& corners, double radius) {
    return [=](const Vector& normal, double gap) { return on_rounded_polygon(corners, radius + gap, normal); };
  };
  const auto ellipse = [](const Vector& normal, double gap) -> Touch {
    const Matrix radii = stretches(3 * mm, 2 * mm);
    const double extent = (radii * normal).norm();
    return {(1 + gap / (3 * mm)) * radii * radii * normal / extent, 3 * mm / extent * normal};
  };
  const Vector half(2 * mm, 1 * mm);
  const Vector mirrored(2 * mm, -1 * mm);
  return {
      {"ground", R"("height": $)", rounded({{0, 0}}, 0)},
      {"plane", R"("origin": $, "normal": [0, 7])", rounded({{0, 0}}, 0)},
      {"disc", R"("center": $, "radius": "3 mm")", rounded({{0, 0}}, 3 * mm)},
      {"ellipse", R"("center": $, "rx": "3 mm", "ry": "2 mm")", ellipse},
      {"box", R"("center": $, "rx": "3 mm", "ry": "2 mm", "corner_radius": "1 mm")",
       rounded({half, -half, mirrored, -mirrored}, 1 * mm)},
      {"triangle", R"("center": $, "radius": "3 mm", "corner_radius": "1 mm")",
       rounded({2 * mm * direction(90 * degree), 2 * mm * direction(210 * degree), 2 * mm * direction(330 * degree)},
               1 * mm)}};
}

/// A kinematic needle ends one step with its tip at `tip`, and the collider at the origin. Each has moved to get there.
Simulation needle_beside(const Shape& shape, const Vector& tip, const Vector& normal, const Vector& needle_motion,
                         const Vector& collider_motion) {
  const Vector start = tip - needle_motion;
  const auto corner = [&](double angle) -> Vector { return start + pixel * (rotation(angle) * normal); };
  const auto arriving = [](double motion) { return fill_in("$ * (t / 1 ms - 1)", {motion}); };
  return run(classic_scene(R"(
    "dt": "1 ms", "duration": "1 ms", "colliders": [$],
    "bodies": [{"name": "needle", "kind": "kinematic", "mesh": {"vertices": [$, $, $], "triangles": [[0, 1, 2]]}}],
    "actuators": [{"name": "drive", "type": "hold", "body": "needle", "translation": $}],
    "probes": [{"name": "gap", "type": "min_gap"}, {"name": "load", "type": "collider_force", "collider": "shape"},
               {"name": "normal", "type": "contact_force", "body": "needle", "part": "normal"},
               {"name": "friction", "type": "contact_force", "body": "needle", "part": "friction"}])",
                           {shape.at("shape", arriving(collider_motion.x()), arriving(collider_motion.y())), start,
                            corner(-pi / 6), corner(pi / 6), needle_motion}));
}

TEST(Colliders, HaveTheirLevelSetsAndRubWithCoulombsLawWhicheverSideMoves) {
  const double gap = 0.6 * dhat;
  double level_error = 0;
  double friction_error = 0;
  for (const Shape& shape : shapes()) {
    for (int degrees = 0; degrees < 360; degrees += 30) {
      if (shape.is_flat() && degrees != 90) continue;
      const Vector normal = direction(degrees * degree);
      const Vector tangent = direction((degrees + 90) * degree);
      const Vector slip = 20 * epsv * 1e-3 * tangent;
      const Touch touch = shape.touch(normal, gap);
      const Vector push = collider_kappa * barrier_force(gap) * touch.gradient;
      const Vector rub = -coefficient * push.norm() * tangent;
      for (const double needle_share : {1.0, 0.0}) {
        if (shape.name == "ground" && needle_share == 0) continue;  // it cannot move sideways
        SCOPED_TRACE(
            fill_in("$ at $ degrees; the needle's share of the slip is $", {shape.name, degrees, needle_share}));
        const Simulation simulation =
            needle_beside(shape, touch.point, normal, needle_share * slip, (needle_share - 1) * slip);
        EXPECT_TRUE(is_close(vector(simulation, "normal"), push, 1e-9));
        EXPECT_TRUE(is_close(vector(simulation, "friction"), rub, 1e-9));
        EXPECT_TRUE(is_close(vector(simulation, "load"), -push - rub, 1e-9));
        level_error = std::max(level_error, std::abs(number(simulation, "gap") - gap));
        friction_error = std::max(friction_error, (vector(simulation, "friction") - rub).norm() / rub.norm());
      }
    }
  }
  EXPECT_LT(record_error("level_set", level_error), 1e-15);
  EXPECT_LT(record_error("collider_friction", friction_error), 1e-9);
}

class MovingCollider : public testing::TestWithParam<Shape> {
 protected:
  /// A plank of 32 × 2 pixels lies across two colliders of the shape, which move by these signals. A step balances
  /// forces to ten tolerances, so the default would not give them to 1e-4.
  static Scene plank_on_two(const std::string& kind, const std::string& x, const std::string& y) {
    const Shape& shape = GetParam();
    return classic_scene(R"(
      "gravity": [0, -9.81], "dt": "5 ms", "duration": 0.3, "solver": {"tolerance": 1e-6},
      "colliders": [$, $], "bodies": [$],
      "probes": [{"name": "velocity", "type": "velocity", "body": "plank"}, {"name": "load", "type": "collider_force"},
                 {"name": "at", "type": "position", "body": "plank"}])",
                         {shape.at("left", x + " - 4 mm", y), shape.at("right", x + " + 4 mm", y),
                          block("plank", kind, 32, 2, {0, shape.top() + 0.9 * dhat + pixel})});
  }
  static constexpr double mass = density * 32 * 2 * pixel * pixel;
};

TEST_P(MovingCollider, LiftsABodyWithTheForceThatItsAccelerationTakes) {
  for (const char* kind : {"rigid", "soft"}) {
    const Simulation simulation = run(plank_on_two(kind, "0", "3 * t^2 / 2"));
    EXPECT_TRUE(is_close(vector(simulation, "velocity"), {0, 3 * (0.3 - 0.0025)}, 1e-4)) << kind;
    EXPECT_TRUE(is_close(vector(simulation, "load"), {0, -mass * (g + 3)}, 1e-4)) << kind;
  }
}

TEST_P(MovingCollider, CarriesABodyAlongByFriction) {
  const double speed = GetParam().name == "ground" ? 0 : 0.02;  // the ground has only a height
  for (const char* kind : {"rigid", "soft"}) {
    const Simulation simulation = run(plank_on_two(kind, "0.02 * t", "0.01 * t"));
    // It slips as it starts, which leaves it a little off the crest of a curved shape, where it creeps.
    EXPECT_LT((vector(simulation, "velocity") - Vector(speed, 0.01)).norm(), 0.05 * epsv) << kind;
  }
}

TEST_P(MovingCollider, IsSweptSoThatItCannotJumpOverABody) {
  const double dt = 5e-3;
  const double jump = 20 * pixel;
  Simulation simulation(plank_on_two("rigid", "0", fill_in("$ * t / $", {jump, dt})));
  advance(simulation);
  EXPECT_NEAR(vector(simulation, "at").y(), GetParam().top() + jump + pixel + dhat / 2, dhat / 2);
  const Vector impulse = mass * (vector(simulation, "velocity") + Vector(0, g * dt));
  EXPECT_TRUE(is_close(-dt * vector(simulation, "load"), impulse, 1e-3));
}

INSTANTIATE_TEST_SUITE_P(Shapes, MovingCollider, testing::ValuesIn(shapes()), testing::PrintToStringParamName());

TEST(Colliders, AMovingPlaneDragsABlockAtMuG) {
  Simulation simulation(classic_scene(
      R"js(
    "gravity": [0, -9.81], "dt": "2 ms", "colliders": [$], "bodies": [$],
    "probes": [{"name": "velocity", "type": "velocity", "body": "block"}])js",
      {shapes()[1].at("belt", "max(t - 0.1, 0)", 0), block("block", "rigid", 8, 2, {0, pixel + 0.9 * dhat})}));
  advance(simulation, 100);
  EXPECT_TRUE(is_close(vector(simulation, "velocity"), {coefficient * g * 0.1, 0}, 1e-4));
}

}  // namespace
}  // namespace pliant::validation
