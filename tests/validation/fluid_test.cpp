// Buoyancy, drag and added mass.

#include <cmath>

#include "support.hpp"

namespace pliant::validation {
namespace {

constexpr double water = 1000;
constexpr const char* float_box = R"("pixels": {"grid": [8, 4], "size": [0.04, 0.02]})";
constexpr const char* thin_plate = R"("pixels": {"grid": [20, 1], "size": [0.04, 0.002]})";

/// One body of this density, with these other keys.
Scene afloat(const std::string& settings, double body_density, const std::string& body) {
  return scene_of(R"($, "bodies": [{"name": "b", "material": "own", $}],
      "probes": [{"name": "centre", "type": "position", "body": "b"}, {"name": "speed", "type": "velocity", "body": "b"},
                 {"name": "heel", "type": "angle", "body": "b"}])",
                  {settings, body}, fill_in(R"({"E": 1e7, "density": $})", {body_density}));
}

Simulation afloat(double body_density, const std::string& body, const Vector& gravity = {0, -g}) {
  return run(afloat(fill_in(R"("integrator": "static", "gravity": $, "fluid": {"level": 0.03})", {gravity}),
                    body_density, body));
}

TEST(Fluid, DeepWaterDoesNotSqueezeASheet) {
  for (const char* form :
       {R"("pixels": {"grid": [8, 2], "size": [0.04, 0.01]})", R"("shape": {"type": "disc", "radius": 0.01})"}) {
    const Simulation sheet = run(scene_of(R"(
      "plane": "stress", "gravity": [0, -9.81], "fluid": {"level": 0.5}, "duration": 0.2,
      "bodies": [{"name": "b", "material": "own", $}],
      "probes": [{"name": "moved", "type": "displacement", "body": "b"}, {"name": "strain", "type": "max_strain", "body": "b"}])",
                                          {form}, R"({"preset": "ecoflex_00_30", "density": 1000})"));
    EXPECT_LT(vector(sheet, "moved").norm(), 1e-6) << form;
    EXPECT_LT(number(sheet, "strain"), 1e-3) << form;
  }
}

/// How fast a plate of 40 by 4 mm sinks after 50 ms, if `parts` are all or some of it.
double sinking_speed(const std::string& parts) {
  return vector(run(scene_of(R"("gravity": [0, -9.81], "duration": 0.05, $,
      "probes": [{"name": "v", "type": "velocity", "body": "right"}])",
                             {parts}, R"({"E": 1e8, "density": 2000})")),
                "v")
      .y();
}

TEST(Fluid, AHalfOrAWeldedPairCarriesTheWaterOfTheWhole) {
  const auto plate = [](const char* name, double width, double centre) {
    return fill_in(
        R"({"name": "$", "material": "own", "pixels": {"grid": [10, 2], "size": [$, 0.004], "center": [$, 0]}})",
        {name, width, centre});
  };
  const std::string half = plate("right", 0.02, 0.01);
  const double whole = sinking_speed(fill_in(R"("fluid": {}, "bodies": [$])", {plate("right", 0.04, 0)}));
  EXPECT_NEAR(sinking_speed(fill_in(R"("fluid": {}, "bodies": [$], "actuators": [
                  {"name": "cut", "type": "hold", "body": "right", "nodes": {"side": "left"}, "along": [1, 0]}])",
                                    {half})) /
                  whole,
              1, 1e-4);
  EXPECT_NEAR(sinking_speed(fill_in(R"("fluid": {}, "bodies": [$, $], "actuators": [
                  {"name": "weld", "type": "joint", "kind": "weld", "body": "left", "to": {"body": "right"}, "at": [0, 0]}])",
                                    {plate("left", 0.02, -0.01), half})) /
                  whole,
              1, 1e-3);
}

TEST(Fluid, APlateWithADepthCarriesLessWater) {
  const auto added_mass = [](double depth) {
    const double speed = sinking_speed(fill_in(R"("fluid": {"drag": [0, 0]}, "depth": $,
        "bodies": [{"name": "right", "material": "own", "pixels": {"grid": [10, 2], "size": [0.04, 0.004]}}])",
                                               {depth}));
    return 0.04 * 0.004 * depth * (1000 * g * 0.05 / -speed - 2000);
  };
  // Potential flow round a square, and round a long strip.
  EXPECT_NEAR(added_mass(0.04) / (0.579 * 1000 * pi / 4 * std::pow(0.04, 3)), 1, 0.05);
  EXPECT_NEAR(added_mass(0.002) / (1000 * pi / 4 * 0.002 * 0.002 * 0.04), 1, 0.05);
}

TEST(Fluid, AFloatHasItsDraughtAndRightsItself) {
  double worst = 0;
  for (const char* form : {float_box, R"("shape": {"type": "rectangle", "size": [0.04, 0.02]})"}) {
    for (const char* kind : {"soft", "rigid"}) {
      const Simulation box = afloat(400, fill_in(R"($, "kind": "$", "pose": {"angle": 0.3})", {form, kind}));
      const double draught = 30 * mm - (vector(box, "centre").y() - 10 * mm);
      worst = std::max(worst, std::abs(draught / (8 * mm) - 1));
      EXPECT_NEAR(number(box, "heel"), -0.3, 1e-4);
    }
  }
  EXPECT_LT(record_error("float_draught", worst), 1e-4);
}

TEST(Fluid, ASquareLogOfHalfTheDensityCapsizesOntoItsCorner) {
  const Simulation log =
      afloat(500, R"("kind": "rigid", "pixels": {"grid": [1, 1], "size": [0.02, 0.02]}, "pose": {"angle": 0.05})");
  EXPECT_NEAR(record("float_heel", (0.05 + number(log, "heel")) / degree, 2), 45, 0.05);
}

TEST(Fluid, AHollowHullFloatsOnItsChamber) {
  // 16 of its 24 pixels are material.
  const Simulation hull =
      afloat(1200, R"("pixels": {"rows": ["######", "#....#", "#....#", "######"], "size": [0.06, 0.02]})");
  EXPECT_NEAR(30 * mm - (vector(hull, "centre").y() - 10 * mm), 1.2 * 16 / 24 * 20 * mm, 0.02 * mm);
}

TEST(Fluid, TheSurfaceIsSquareToGravity) {
  const Vector up{-std::sin(0.2), std::cos(0.2)};
  const Simulation box = afloat(400, float_box, -g * up);
  EXPECT_NEAR(number(box, "heel"), 0.2, 1e-4);
  EXPECT_NEAR(up.dot(vector(box, "centre") - Vector(0, 30 * mm)), 2 * mm, 1e-3 * mm);
}

TEST(Fluid, BuoyancyFollowsGravityAsItIsSet) {
  Simulation simulation(scene_of(R"("integrator": "static", "depth": 0.01, "fluid": {},
      "bodies": [{"name": "b", "material": "silicone", $}], "actuators": [{"name": "scale", "type": "hold", "body": "b"}],
      "probes": [{"name": "weight", "type": "reaction", "actuator": "scale"}])",
                                 {float_box}));
  simulation.set_gravity({3, -4});
  advance(simulation);
  EXPECT_TRUE(is_close(vector(simulation, "weight"), (density - water) * 8e-6 * Vector(-3, 4), 1e-9));
}

TEST(Fluid, APlateSinksAtItsTerminalSpeed) {
  const auto error = [](const std::string& kind, const std::string& drag, double angle, double drag_coefficient) {
    const Simulation plate =
        run(afloat(fill_in(R"("gravity": [0, -9.81], "dt": 0.01, "duration": 2, "fluid": {"drag": $})", {drag}), 2000,
                   fill_in(R"($, "kind": "$", "pose": {"angle": $})", {thin_plate, kind, angle})));
    return 100 * (-vector(plate, "speed").y() / std::sqrt(2 * g * 2 * mm / drag_coefficient) - 1);
  };
  EXPECT_NEAR(record("plate_rigid", error("rigid", "[1.2, 0]", 0, 1.2), 3), 0, 0.05);
  EXPECT_NEAR(record("plate_soft", error("soft", "[1.2, 0]", 0, 1.2), 3), 0, 0.05);
  // Edgewise, both faces rub.
  EXPECT_NEAR(record("plate_edgewise", error("rigid", "[0, 0.1]", pi / 2, 2 * 0.1), 3), 0, 0.05);
}

/// From how quickly it starts to sink.
double added_mass_of(const std::string& form) {
  const Simulation body = run(afloat(R"("gravity": [0, -9.81], "duration": 0.02, "fluid": {"drag": [0, 0]})", 2 * water,
                                     fill_in(R"("kind": "rigid", $)", {form})));
  const double displaced = water * body.layout().bodies[0].area;
  return displaced * (g * 0.02 / -vector(body, "speed").y() - 2);
}

TEST(Fluid, ADiscAndAPlateCarryTheWaterInACircle) {
  const auto error = [](const std::string& form) { return 100 * (added_mass_of(form) / (water * pi * 4e-4) - 1); };
  EXPECT_NEAR(record("added_disc", error(R"("shape": {"type": "disc", "radius": 0.02})"), 2), 0, 0.1);
  EXPECT_NEAR(record("added_plate", error(thin_plate), 2), 0, 0.1);
  EXPECT_NEAR(error(R"("pixels": {"rows": ["###", ".#.", "###", ".#.", "###"], "size": [0.04, 0.01]})"), 0, 0.1);
}

TEST(Fluid, TheWaterMovesWithABodyThatStartsInMotionOrIsPlaced) {
  Simulation plate(
      afloat(R"("fluid": {"drag": [0, 0]})", water, fill_in(R"($, "velocity": [0.1, 0.2])", {thin_plate})));
  advance(plate, 5);
  EXPECT_TRUE(is_close(vector(plate, "speed"), {0.1, 0.2}, 1e-6));
  plate.set_pose("b", {.angle = 1, .velocity = {-0.3, 0}});
  advance(plate, 5);
  EXPECT_TRUE(is_close(vector(plate, "speed"), {-0.3, 0}, 1e-6));
}

TEST(Fluid, APlateThatSlamsSharesItsMomentumWithTheWater) {
  const Simulation plate = run(afloat(R"("duration": 0.1, "fluid": {"level": -0.002, "drag": [0, 0]})", 8000,
                                      fill_in(R"($, "kind": "rigid", "velocity": [0, -0.2])", {thin_plate})));
  const double mass = 8000 * 40 * mm * 2 * mm;
  const double error = -vector(plate, "speed").y() / (0.2 * mass / (mass + water * pi * 4e-4)) - 1;
  EXPECT_NEAR(record("plate_slam", 100 * error, 1), 0, 1);
}

TEST(Fluid, APlateOnASpringSwingsWithTheWaterAndLosesNothing) {
  // The sum of its own energy and the water's is constant, so no sub-step may be taken for a gain and damped.
  Simulation plate(
      scene_of(R"("fluid": {"drag": [0, 0]}, "bodies": [{"name": "b", "kind": "rigid", $, "velocity": [0, 0.1]}],
      "actuators": [{"name": "spring", "type": "spring", "body": "b", "at": [0, 0], "to": {"at": [0, 0]}, "stiffness": 100}],
      "probes": [{"name": "centre", "type": "position", "body": "b"}, {"name": "speed", "type": "velocity", "body": "b"}])",
               {thin_plate}));
  const double omega = std::sqrt(100 / (water * (40 * mm * 2 * mm + pi * 4e-4)));
  advance(plate, 500);
  EXPECT_NEAR(vector(plate, "speed").y(), 0.1 * std::cos(omega), 2e-4);
  EXPECT_NEAR(vector(plate, "centre").y(), 0.1 / omega * std::sin(omega), 2e-4 / omega);
}

/// Half of a ball of radius 20 mm, which is hollow within `bore`.
std::string half_ball(double bore) {
  std::string vertices;
  const auto add = [&](double radius, int k) {
    const Vector vertex(k % 48 == 0 ? 0 : radius * std::sin(k * pi / 48), -radius * std::cos(k * pi / 48));
    vertices += (vertices.empty() ? "" : ", ") + Json(vertex).text;
  };
  for (int k = 0; k <= 48; ++k) add(20 * mm, k);
  for (int k = 48; k >= 0 && bore > 0; --k) add(bore, k);
  return fill_in(R"("shape": {"type": "polygon", "vertices": [$]})", {vertices});
}

TEST(Fluid, AHollowBallFloatsOnTheChamberThatTheAxisCloses) {
  // A cap that is a quarter as high as the ball has 5/32 of its volume.
  const Simulation ball = run(afloat(
      R"("plane": "axisymmetric", "integrator": "static", "dt": 1, "gravity": [0, -9.81], "fluid": {"level": 0})",
      water * 5 / 32 / (1 - 0.75 * 0.75 * 0.75), half_ball(15 * mm)));
  EXPECT_NEAR(record("ball_draught", 100 * ((20 * mm - vector(ball, "centre").y()) / (10 * mm) - 1), 2), 0, 0.2);
}

TEST(Fluid, ABallCarriesHalfOfTheWaterThatItDisplaces) {
  const Simulation ball =
      run(afloat(R"("plane": "axisymmetric", "gravity": [0, -9.81], "duration": 0.02, "fluid": {"drag": [0, 0]})",
                 2 * water, half_ball(0) + R"(, "kind": "rigid")"));
  EXPECT_NEAR(record("added_ball", 100 * ((g * 0.02 / -vector(ball, "speed").y() - 2) / 0.5 - 1), 2), 0, 0.5);
}

TEST(Fluid, ARoundPlateSinksAtItsTerminalSpeed) {
  const Simulation plate = run(afloat(
      R"("plane": "axisymmetric", "gravity": [0, -9.81], "dt": 0.01, "duration": 2, "fluid": {"drag": [1.2, 0]})", 2000,
      R"("pixels": {"grid": [10, 1], "size": [0.02, 0.002], "center": [0.01, 0]})"));
  EXPECT_NEAR(-vector(plate, "speed").y() / std::sqrt(2 * g * 2 * mm / 1.2), 1, 1e-3);
}

TEST(Fluid, AnEelSwimsAsFarInWholeStepsAsInShortOnes) {
  const auto distance = [](const char* integrator, double dt, double lag) {
    Scene eel = example("eel");
    eel.set("duration", 0.8);
    eel.set("integrator", integrator);
    eel.set("dt", dt);
    eel.set_parameter("lag", lag);
    return vector(run(eel), "advance").x();
  };
  const double fine = distance("auto", 0.5e-3, 0.2);
  EXPECT_GT(fine, 60 * mm);
  EXPECT_NEAR(record("eel_steps", 100 * (distance("bdf2", 2e-3, 0.2) / fine - 1), 2), 0, 1);
  EXPECT_LT(distance("auto", 2e-3, -0.2), -30 * mm);
}

}  // namespace
}  // namespace pliant::validation
