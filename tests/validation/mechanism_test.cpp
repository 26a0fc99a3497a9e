// Syringes, joints and feedback, against closed forms.

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

TEST(Syringe, FollowsAChamberThroughItsSnap) {
  Scene scene = example("snap_chamber");
  Simulation simulation(scene);
  const double built = number(simulation, "area");
  std::vector<double> pressures;
  for (int step = 0; step < simulation.layout().steps; ++step) {
    advance(simulation);
    pressures.push_back(number(simulation, "pressure"));
    EXPECT_NEAR(number(simulation, "area") / simulation.command_value("syringe", "area")[0], 1, 1e-4);
  }
  const auto peak = std::adjacent_find(pressures.begin(), pressures.end(), std::greater<>());
  ASSERT_NE(peak, pressures.end());
  const double valley = *std::min_element(peak, pressures.end());
  EXPECT_LT(record("snap_valley", valley / *peak, 2), 0.95);
  EXPECT_GT(pressures.back(), valley);
  EXPECT_GT(number(simulation, "area"), 2 * built);
}

// The fluid is so much stiffer than the walls that a factor in floats would often point uphill.
TEST(Syringe, ConvergesWhateverItsStroke) {
  Scene scene = example("snap_chamber");
  for (int i = 0; i < 25; ++i) {
    scene.set_parameter("added", 1 + i / 25.0);
    Simulation simulation(scene);
    simulation.run();
    EXPECT_EQ(simulation.statistics().unconverged_steps, 0) << i;
  }
}

// A move far below the tolerance on positions would change so stiff a fluid's pressure by per cents.
TEST(Syringe, HasItsPressureRightAtTheDefaultTolerance) {
  Scene scene = example("snap_chamber");
  Simulation usual(scene);
  scene.set("solver.tolerance", 1e-8);
  Simulation converged(scene);
  for (int step = 0; step < usual.layout().steps; ++step) {
    advance(usual);
    advance(converged);
    EXPECT_NEAR(number(usual, "pressure") / number(converged, "pressure"), 1, 5e-3) << step;
  }
}

TEST(Syringe, ReadsThePressureThatGivesItsArea) {
  const char* keys = R"("integrator": "static", "contact": {"bodies": "off"},
    "bodies": [{"name": "cells", "material": "silicone", "pixels": {"rows": ["#########", "#...#...#", "#########"], "size": [0.009, 0.003]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "cells", "nodes": {"side": "left"}},
                  {"name": "air", "type": "pressure", "body": "cells", $}],
    "probes": [{"name": "area", "type": "chamber_area", "actuator": "air"}, {"name": "p", "type": "pressure", "actuator": "air"}])";
  const Simulation pressed = run(scene_of(keys, {R"("pressure": "80 kPa * t")"}));
  EXPECT_EQ(number(pressed, "p"), 80e3);
  const double area = number(pressed, "area");
  const Simulation filled = run(scene_of(keys, {fill_in(R"("area": {"keyframes": [[0, 6e-6], [1, $]]})", {area})}));
  // The fluid itself gives way by the pressure over 1 GPa.
  const double stiffness = 80e3 / (area / 6e-6 - 1);
  EXPECT_NEAR(number(filled, "p"), 80e3, 2 * stiffness * 80e3 / 1e9);
}

/// Two rigid bars of 40 × 4 mm, end to end along x, the first pinned at the origin.
Scene two_bars(const std::string& joint, const std::string& keys) {
  return scene_of(R"($, "gravity": [0, -9.81],
    "bodies": [{"name": "upper", "kind": "rigid", "material": "silicone", "pixels": {"grid": [20, 2], "size": [0.04, 0.004], "center": [0.02, 0]}},
               {"name": "lower", "kind": "rigid", "material": "silicone", "pixels": {"grid": [20, 2], "size": [0.04, 0.004], "center": [0.06, 0]}}],
    "actuators": [{"name": "shoulder", "type": "hold", "body": "upper", "nodes": {$}},
                  {"name": "elbow", "type": "joint", "body": "lower", "to": {"body": "upper"}, "at": [0.04, 0], $}],
    "probes": [{"name": "a", "type": "angle", "body": "upper"}, {"name": "b", "type": "angle", "body": "lower"}])",
                  {keys, keys.find("static") == std::string::npos ? R"("near": [0, 0])" : R"("side": "left")", joint});
}

TEST(Joint, ADoublePendulumFollowsItsEquations) {
  Simulation simulation(two_bars(R"("radius": 0.02)", R"("integrator": "bdf2", "dt": 1e-4)"));
  // Per unit of a bar's mass, which lumping at the nodes makes a little harder to turn.
  const double l = 0.04;
  const double own = (l * l + 0.004 * 0.004) / 12 + 2 * 0.002 * 0.002 / 6;
  const auto rates = [&](const Eigen::Vector4d& y) -> Eigen::Vector4d {
    const double apart = y[0] - y[1];
    const double c = l * l / 2;
    Matrix mass;
    mass << own + 1.25 * l * l, c * std::cos(apart), c * std::cos(apart), own + 0.25 * l * l;
    const Vector force{-c * std::sin(apart) * y[3] * y[3] - 1.5 * g * l * std::cos(y[0]),
                       c * std::sin(apart) * y[2] * y[2] - 0.5 * g * l * std::cos(y[1])};
    const double determinant = mass(0, 0) * mass(1, 1) - mass(0, 1) * mass(1, 0);
    return {y[2], y[3], (mass(1, 1) * force[0] - mass(0, 1) * force[1]) / determinant,
            (mass(0, 0) * force[1] - mass(1, 0) * force[0]) / determinant};
  };
  Eigen::Vector4d y = Eigen::Vector4d::Zero();
  double worst = 0;
  for (int step = 0; step < 2000; ++step) {
    constexpr double h = 1e-4;
    const Eigen::Vector4d k1 = rates(y);
    const Eigen::Vector4d k2 = rates(y + h / 2 * k1);
    const Eigen::Vector4d k3 = rates(y + h / 2 * k2);
    y += h / 6 * (k1 + 2 * k2 + 2 * k3 + rates(y + h * k3));
    advance(simulation);
    worst = std::max({worst, std::abs(number(simulation, "a") - y[0]), std::abs(number(simulation, "b") - y[1])});
  }
  EXPECT_LT(y[0], -1.5);
  EXPECT_LT(record_error("double_pendulum", worst), 2e-3);
}

TEST(Joint, WeldsAndMotorsHoldABarAgainstItsWeight) {
  const double depth = 0.01;
  const double moment = density * 0.04 * 0.004 * depth * g * 0.02;
  const auto angle_with = [&](const std::string& joint) {
    return number(run(two_bars(joint, fill_in(R"("integrator": "static", "depth": $)", {depth}))), "b");
  };
  EXPECT_NEAR(angle_with(R"("kind": "weld")"), 0, 1e-5);
  EXPECT_NEAR(angle_with(R"("angle": "0.8 * t")"), 0.8, 1e-5);
  // Hanging at −60°, the weight has half its arm.
  EXPECT_NEAR(angle_with(fill_in(R"("torque": $)", {moment / 2})), -60 * degree, 1e-4);
  EXPECT_NEAR(angle_with(fill_in(R"("angle": 0, "stiffness": $)", {moment / 2 / (60 * degree)})), -60 * degree, 1e-4);
}

TEST(Joint, ContactStillActsAwayFromIt) {
  Simulation simulation(two_bars(R"("torque": -0.05)", R"("integrator": "static", "dt": 1)"));
  advance(simulation);
  EXPECT_GT(number(simulation, "b"), -pi);
  // It lies folded under the upper bar, whose far end bears what the torque has beyond the weight.
  const double moment = 0.05 - density * 0.04 * 0.004 * g * 0.02;
  EXPECT_NEAR(simulation.contact_forces("lower").colwise().sum().norm(), moment / 0.04, 0.05 * moment / 0.04);
}

TEST(Feedback, SignalsSeeTheStepBeforeAndStatesRemember) {
  Simulation simulation(classic_scene(R"(
    "dt": 0.01, "gravity": ["count", "-1000 * moved.x"],
    "states": {"count": {"initial": 2, "next": "count + 1"}, "clock": {"rate": "count"}, "late": {"next": "pull"}},
    "signals": {"pull": "clock"}, "bodies": [$],
    "actuators": [
                  {"name": "swell", "type": "active", "body": "block", "stretch": "1 + late / 10"}],
    "probes": [{"name": "moved", "type": "displacement", "body": "block"}])",
                                      {block("block", "soft", 2, 2, {0, 0})}));
  for (int round = 0; round < 2; ++round, simulation.reset()) {
    advance(simulation);
    EXPECT_TRUE(is_close(vector(simulation, "moved"), {3e-4, 0}, 1e-6));
    advance(simulation);
    EXPECT_TRUE(is_close(vector(simulation, "moved"), {10e-4, -0.3e-4}, 1e-6));
    EXPECT_DOUBLE_EQ(simulation.command_value("swell", "stretch")[0], 1.003);
  }
}

TEST(Feedback, AGripperClosesToASetForceAndAFingerToASetPlace) {
  for (const double force : {0.3, 0.6}) {
    Scene scene = example("force_gripper");
    scene.set_parameter("target", force);
    EXPECT_NEAR(vector(run(scene), "grip").x(), force, 0.01 * force);
  }
  EXPECT_NEAR(vector(run(example("pi_finger")), "tip").y(), 8 * mm, 0.04 * mm);
}

}  // namespace
}  // namespace pliant::validation
