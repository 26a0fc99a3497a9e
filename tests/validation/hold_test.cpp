// Holds that hold one way only, and holds that let go.

#include <gmock/gmock.h>

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* in_four_loads = R"("integrator": "static", "dt": 0.25)";

/// A slab of 2 mm pixels of the material "own", with its lower left corner at the origin.
Scene slab(int columns, int rows, const std::string& actuators, const std::string& keys,
           const std::string& material = R"({"E": 1e6, "nu": 0.4})", const std::string& kind = "soft") {
  return scene_of(
      R"("contact": {"bodies": "off"}, "actuators": [$], $,
      "bodies": [{"name": "slab", "kind": "$", "material": "own", "pixels": {"grid": [$, $], "size": $, "center": $}}])",
      {actuators, keys, kind, columns, rows, Vector(2 * mm * columns, 2 * mm * rows), Vector(mm * columns, mm * rows)},
      material);
}

std::string hold(const std::string& name, const std::string& nodes, const std::string& keys = "") {
  return fill_in(R"({"name": "$", "type": "hold", "body": "slab", "nodes": $ $})",
                 {name, nodes, keys.empty() ? keys : ", " + keys});
}
std::string side(const std::string& which) { return R"({"side": ")" + which + R"("})"; }

/// The reaction and the lag of the hold "h", and the displacement of a node.
std::string watching(const Vector& node) {
  return fill_in(R"("probes": [{"name": "force", "type": "reaction", "actuator": "h"},
      {"name": "lag", "type": "lag", "actuator": "h"},
      {"name": "moved", "type": "displacement", "body": "slab", "nodes": {"near": $}}])",
                 {node});
}

TEST(Roller, MakesAHalfModelEqualTheWhole) {
  const std::string rubber = R"({"preset": "ecoflex_00_30"})";
  const std::string steel = R"({"E": 2e11, "nu": 0.3, "density": 7800})";
  double worst = 0;
  for (const std::string& material : {rubber, steel}) {
    for (const char* integrator : {in_four_loads, R"("duration": 0.01)"}) {
      const std::string keys = R"("gravity": [0, -9.81], )" + watching({24 * mm, 0}) + ", " + integrator;
      SCOPED_TRACE(material + keys);
      const std::string clamp = hold("h", side("left")) + ", ";
      const Simulation whole = run(slab(24, 2, clamp + hold("end", side("right")), keys, material));
      const Simulation half =
          run(slab(12, 2, clamp + hold("cut", side("right"), R"("along": [1, 0])"), keys, material));
      for (const char* probe : {"moved", "force"})
        worst = std::max(worst, (vector(half, probe) - vector(whole, probe)).norm() / vector(whole, probe).norm());
    }
  }
  EXPECT_LT(record_error("half_model", worst), 2e-4);
}

TEST(Roller, SharesACornerWithAnotherAndLeavesAStressUniform) {
  constexpr double strain = 1e-4;
  const std::string holds = hold("wall", side("left"), R"("along": [1, 0])") + ", " +
                            hold("floor", side("bottom"), R"("along": [0, -3])") + ", " +
                            hold("h", side("top"), R"("along": [0, 1], "translation": [1, 8e-7])");
  const Simulation simulation =
      run(slab(5, 4, holds, watching({10 * mm, 8 * mm}) + R"(, "plane": "stress", )" + in_four_loads));
  EXPECT_TRUE(is_close(vector(simulation, "force"), {0, young * strain * 10 * mm}, 3e-4));
  EXPECT_TRUE(is_close(vector(simulation, "moved"), {-poisson * strain * 10 * mm, strain * 8 * mm}, 3e-4));
  EXPECT_LT(number(simulation, "lag"), 1e-10);
}

TEST(Roller, LeavesASharedNodeToAClamp) {
  const std::string roller = hold("h", side("bottom"), R"("along": [0, 1])");
  const std::string clamp = hold("clamp", side("left"), R"("translation": [0, 1e-4])");
  for (const std::string& holds : {roller + ", " + clamp, clamp + ", " + roller}) {
    Scene scene =
        slab(5, 4, holds, std::string(in_four_loads) + R"(, "probes": [{"name": "lag", "type": "lag", "actuator": "h"},
        {"name": "a", "type": "reaction", "actuator": "h"}, {"name": "b", "type": "reaction", "actuator": "clamp"}])");
    const Simulation simulation = run(scene);
    EXPECT_EQ(simulation.positions("slab")(0, 1), 1e-4);
    EXPECT_LT(number(simulation, "lag"), 1e-8);
    EXPECT_TRUE(is_close(vector(simulation, "a"), -vector(simulation, "b"), 1e-6));
  }
}

TEST(Roller, LetsABodySlideDownASlope) {
  const Vector normal(std::sin(30 * degree), std::cos(30 * degree));
  const Vector downhill(normal.y(), -normal.x());
  for (const char* kind : {"soft", "rigid"}) {
    const Simulation simulation =
        run(slab(4, 2, hold("h", side("bottom"), fill_in(R"("along": $)", {normal})),
                 watching({0, 0}) + R"(, "gravity": [0, -9.81], "duration": 0.1)", R"({"viscosity": 100})", kind));
    EXPECT_TRUE(is_close(vector(simulation, "moved"), 0.5 * g * normal.x() * 0.01 * downhill, 2e-3)) << kind;
    EXPECT_TRUE(is_close(vector(simulation, "force"), 1000 * 32e-6 * g * normal.y() * normal, 1e-3)) << kind;
  }
}

TEST(Roller, TurnsWithItsAngleAndSoBendsABeamIntoAnArc) {
  const std::string end = hold("h", side("right"), R"x("along": [1, 0], "angle": "turn", "about": [0.04, 0.001],
      "translation": ["0.04 * (sin(turn) / turn - 1)", "0.04 * (1 - cos(turn)) / turn"])x");
  const std::string keys = R"x(, "integrator": "static", "signals": {"turn": "max(t * pi / 2, 1e-9)"})x";
  const Simulation simulation =
      run(slab(20, 1, hold("clamp", side("left")) + ", " + end, watching({40 * mm, 0}) + keys));
  const double radius = 80 * mm / pi;
  EXPECT_TRUE(is_close(vector(simulation, "moved") + Vector(40 * mm, 0), {radius + mm, radius + mm}, 5e-3));
}

TEST(Roller, StallsAgainstWhatCannotGiveWay) {
  Simulation simulation(slab(
      4, 2, hold("h", side("top"), R"("along": [0, 1], "translation": [0, "-0.1 * t"])"),
      watching({0, 0}) + R"(, "colliders": [{"name": "floor", "shape": "ground", "height": -0.001}])", "{}", "rigid"));
  advance(simulation, 15);
  EXPECT_NEAR(number(simulation, "lag"), 2 * mm, 0.02 * mm);
  EXPECT_THAT(simulation.probe_warnings(), testing::ElementsAre(HasSubstr("stalled")));
}

TEST(ActiveHold, LetsAPluckedStringRingAtItsFrequency) {
  Scene scene = example("pluck");
  scene.set_parameter("draw", 1 * mm);
  Simulation simulation(scene);
  std::vector<double> crossings;
  double last = 0;
  for (int step = 0; step < simulation.layout().steps; ++step) {
    advance(simulation);
    const double height = vector(simulation, "middle").y();
    const double dt = simulation.layout().dt;
    if (step * dt > 0.07 && last > 0 && height <= 0) crossings.push_back((step + last / (last - height)) * dt);
    last = height;
  }
  EXPECT_EQ(vector(simulation, "pull"), Vector(0, 0));
  ASSERT_GE(crossings.size(), 4U);
  const double frequency = static_cast<double>(crossings.size() - 1) / (crossings.back() - crossings.front());

  // A taut string, stiffened by its bending between clamps.
  const double length = 90 * mm;
  const double tension = vector(simulation, "tension").x();
  const double stiffness = std::sqrt(2e6 * 2e-12 / 12 / tension) / length;
  const double expected = std::sqrt(tension / (1100 * 160e-9 * length)) / 2 * (1 + 2 * stiffness);
  EXPECT_NEAR(record("pluck_frequency", frequency, 1), record("pluck_theory", expected, 1), 0.01 * expected);
}

TEST(ActiveHold, BringsABodyBackFromAnywhereWithoutDeformingIt) {
  for (const char* kind : {"soft", "rigid"}) {
    SCOPED_TRACE(kind);
    Simulation simulation(
        slab(4, 4, hold("h", side("left"), R"("active": 0)"), watching({0, 0}), R"({"viscosity": 100})", kind));
    simulation.set_pose("slab", {.translation = {0.05, -0.02}, .angle = 3});
    advance(simulation, 2);
    EXPECT_GT(number(simulation, "lag"), 0.05);
    simulation.command("h", "active", 1);
    for (int step = 0; step < 40; ++step) {
      advance(simulation);
      EXPECT_LT(shape_error(simulation, "slab", Matrix::Identity()), 0.1);
    }
    EXPECT_LT(distance_from(simulation, "slab", [](const Vector& rest) { return rest; }), 1e-6);
  }
}

TEST(ActiveHold, FollowsTargetsAsAPlainHoldDoes) {
  std::vector<Vector> forces;
  for (const char* keys : {"", R"("active": 1)"}) {
    Simulation simulation(slab(6, 1, hold("clamp", side("left")) + ", " + hold("h", side("right"), keys),
                               watching({0, 0}) + ", " + in_four_loads));
    Points targets(2, 2);
    targets << 15 * mm, 4 * mm, 14 * mm, 5.5 * mm;
    simulation.set_targets("h", targets);
    advance(simulation);
    forces.push_back(vector(simulation, "force"));
  }
  EXPECT_TRUE(is_close(forces[1], forces[0], 1e-4));
}

TEST(ActiveHold, LetsGoAndTakesHoldInAStaticRun) {
  const std::string keys = watching({20 * mm, 0}) + R"(, "gravity": [0, -100], )" + in_four_loads;
  const std::string clamp = hold("clamp", side("left")) + ", ";
  Simulation simulation(slab(10, 1, clamp + hold("h", side("right"), R"x("active": "abs(4 * t - 2)")x"), keys));
  advance(simulation);
  const Vector held = vector(simulation, "force");
  EXPECT_NEAR(held.y(), 1000 * 40e-6 * 100 / 2, 1e-4);
  advance(simulation);
  const Simulation loose = run(slab(10, 1, hold("h", side("left")), keys));
  EXPECT_TRUE(is_close(vector(simulation, "moved"), vector(loose, "moved"), 1e-4));
  advance(simulation);
  EXPECT_TRUE(is_close(vector(simulation, "force"), held, 1e-4));
}

TEST(ActiveHold, HasSingularEdgesAsAPlainHoldDoes) {
  const std::string keys =
      R"("gravity": [0, -9.81], "probes": [{"name": "peak", "type": "max_stress", "body": "slab"}], )";
  const auto warnings = [&](const char* own) {
    return run(slab(10, 2, hold("h", side("left"), own), keys + in_four_loads)).probe_warnings();
  };
  ASSERT_THAT(warnings(""), testing::SizeIs(1));
  EXPECT_EQ(warnings(R"("active": 1)"), warnings(""));
}

TEST(ActiveHold, RefusesWhatHasNoMeaning) {
  const auto refuses = [](const std::string& keys, const char* kind, const char* words) {
    EXPECT_THAT([&] { Simulation(slab(2, 2, hold("h", side("left"), keys), in_four_loads, "{}", kind)); },
                ThrowsMessage<InputError>(HasSubstr(words)));
  };
  refuses(R"("along": [0, 0])", "soft", "has no direction");
  refuses(R"("active": -1)", "soft", "actuators[0].active");
  refuses(R"("along": [1, 0])", "kinematic", "is kinematic");
  refuses(R"("active": 1)", "kinematic", "is kinematic");
}

}  // namespace
}  // namespace pliant::validation
