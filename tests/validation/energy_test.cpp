// Work, energy, torque, formulas, and the pressure of contact.

#include <gmock/gmock.h>

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

Scene with_accounts(Scene scene) {
  for (const char* part : {"kinetic", "elastic", "gravitational", "dissipated", "numerical"})
    scene.add(parts::Probe{.name = std::string("all_") + part, .type = "energy", .part = part});
  scene.add(parts::Probe{.name = "all_energy", .type = "energy"});
  scene.add(parts::Probe{.name = "all_work", .type = "work"});
  return scene;
}

/// The most by which the energy's change misses the work at any step, in per cent of the largest part.
double imbalance_of(const Scene& scene) {
  Simulation simulation(with_accounts(scene));
  const double start = number(simulation, "all_energy") - number(simulation, "all_work");
  double worst = 0;
  double largest = 0;
  for (int step = 0; step < simulation.layout().steps; ++step) {
    advance(simulation);
    worst = std::max(worst, std::abs(number(simulation, "all_energy") - start - number(simulation, "all_work")));
    for (const char* part : {"all_kinetic", "all_elastic", "all_gravitational", "all_dissipated"})
      largest = std::max(largest, std::abs(number(simulation, part)));
  }
  return 100 * worst / largest;
}

TEST(Energy, EqualsTheWorkInTheGallery) {
  double worst = 0;
  for (const char* name : {"buoy", "double_pendulum", "end_load", "force_gripper", "inchworm", "magnetic_beam",
                           "mckibben", "muscle_arm", "pi_finger", "pinch_and_lift", "press_disc", "ringing_beam",
                           "shaped_wheel", "strip", "tendon_beam", "tensile_test"}) {
    const double imbalance = imbalance_of(example(name));
    EXPECT_LT(imbalance, 1) << name;
    worst = std::max(worst, imbalance);
  }
  record("energy_gallery", worst, 2);
}

TEST(Energy, EqualsTheWorkOfEveryKindOfActuatorAndCollider) {
  for (const char* name : {"strings", "fields", "lab", "press", "colliders", "bodies", "round", "rollers", "water"})
    EXPECT_LT(imbalance_of(Scene::load(PLIANT_SOURCE_DIR "/tests/gradients/scenes/" + std::string(name) + ".json")), 1)
        << name;
}

TEST(Energy, OfActiveRegionsThatCrossOnAFrame) {
  for (const char* kind : {R"("plane": "stress")", R"("plane": "axisymmetric")"}) {
    const Simulation simulation = run(with_accounts(scene_of(R"($, "integrator": "static",
      "bodies": [{"name": "b", "material": "silicone",
                  "pixels": {"rows": ["####", "#..#", "####"], "size": [0.004, 0.003], "center": [0.005, 0]}}],
      "actuators": [{"name": "left", "type": "hold", "body": "b", "nodes": {"side": "left"}},
                    {"name": "right", "type": "hold", "body": "b", "nodes": {"side": "right"}},
                    {"name": "p", "type": "active", "body": "b", "fiber": 0.2, "stretch": "1 - 0.2 * t"},
                    {"name": "q", "type": "active", "body": "b", "fiber": 1, "stretch": "1 + 0.3 * t", "transverse": "1 - 0.1 * t"}])",
                                                             {kind})));
    EXPECT_NEAR(number(simulation, "all_work") / number(simulation, "all_elastic"), 1, 0.002) << kind;
  }
}

TEST(Energy, OfAStretchedBarIsClapeyrons) {
  const Simulation simulation = run(scene_of(R"("integrator": "static", "plane": "stress", "depth": "5 mm",
    "bodies": [{"name": "bar", "material": "own", "pixels": {"grid": [10, 2], "size": [0.02, 0.002]}}],
    "actuators": [{"name": "wall", "type": "hold", "body": "bar", "nodes": {"side": "left"}},
                  {"name": "pull", "type": "force", "body": "bar", "nodes": {"side": "right"}, "force": ["1 mN * t", 0]}],
    "probes": [{"name": "stored", "type": "energy", "part": "elastic", "body": "bar"},
               {"name": "done", "type": "work", "actuator": "pull"}, {"name": "idle", "type": "work", "actuator": "wall"}])",
                                             {}, R"({"E": "1 MPa", "nu": 0})"));
  const double expected = 0.5 * 1e-6 * 0.02 / (1e6 * 0.002 * 0.005);
  EXPECT_NEAR(number(simulation, "stored") / expected, 1, 1e-3);
  EXPECT_NEAR(number(simulation, "done") / expected, 1, 1e-3);
  EXPECT_EQ(number(simulation, "idle"), 0);
  EXPECT_EQ(simulation.layout().probes[0].unit, "J");
}

TEST(Energy, OfASpringsPreloadIsItsWork) {
  Simulation simulation(with_accounts(example("muscle_arm")));
  EXPECT_NEAR(number(simulation, "all_energy"), 0, rounding);
  advance(simulation);
  EXPECT_NEAR(number(simulation, "all_work") / number(simulation, "all_energy"), 1, 1e-3);
}

TEST(Energy, ThatFrictionTakesIsItsForceTimesTheWay) {
  const Simulation simulation = run(with_accounts(scene_of(R"("gravity": [0, $], "duration": 0.1,
    "colliders": [{"name": "floor", "shape": "ground", "mu": 0.3}],
    "bodies": [{"name": "b", "kind": "rigid", "velocity": [0.5, 0], "pixels": {"grid": [4, 1], "size": [0.02, 0.002], "center": [0, 0.001]}}],
    "probes": [{"name": "way", "type": "displacement", "body": "b"}])",
                                                           {-g})));
  const double rubbed = number(simulation, "all_dissipated") - number(simulation, "all_numerical");
  const double expected = 0.3 * 0.04 * g * vector(simulation, "way").x();
  EXPECT_LT(std::abs(record("energy_friction", 100 * (rubbed / expected - 1), 2)), 1);
}

TEST(Energy, ThatBackwardEulerLosesInFreeFallIsItsOwn) {
  const Simulation simulation = run(with_accounts(scene_of(R"("gravity": [0, $], "integrator": "euler", "dt": 0.01,
    "duration": 0.1, "bodies": [$])",
                                                           {-g, block("b", "soft", 2, 2, {0, 0})})));
  const double in_each_step = 0.5 * block_mass(2, 2) * std::pow(g * 0.01, 2);
  EXPECT_NEAR(number(simulation, "all_numerical") / (10 * in_each_step), 1, 1e-6);
  EXPECT_EQ(number(simulation, "all_dissipated"), number(simulation, "all_numerical"));
}

TEST(Energy, ChangesNoBitOfTheMotionAndSurvivesASnapshot) {
  Simulation plain(example("pinch_and_lift"));
  Simulation counted(with_accounts(example("pinch_and_lift")));
  advance(plain, 120);
  advance(counted, 100);
  const Simulation::Snapshot snapshot = counted.snapshot();
  advance(counted, 20);
  EXPECT_EQ(counted.state_hash(), plain.state_hash());
  const double dissipated = number(counted, "all_dissipated");
  counted.restore(snapshot);
  advance(counted, 20);
  EXPECT_EQ(number(counted, "all_dissipated"), dissipated);
}

TEST(Torque, OfAClampAWeldAndAMotorBalancesTheLoad) {
  for (const char* joint : {R"("kind": "weld")", R"("angle": "0.5 * t")"}) {
    const Simulation simulation = run(scene_of(R"("integrator": "static", "depth": 0.01,
      "bodies": [{"name": "root", "material": "silicone", "pixels": {"grid": [8, 4], "size": [0.008, 0.004], "center": [0.004, 0]}},
                 {"name": "arm", "kind": "rigid", "pixels": {"grid": [4, 2], "size": [0.02, 0.004], "center": [0.018, 0]}}],
      "actuators": [{"name": "wall", "type": "hold", "body": "root", "nodes": {"side": "left"}},
                    {"name": "elbow", "type": "joint", "body": "arm", "to": {"body": "root"}, "at": [0.008, 0], $},
                    {"name": "load", "type": "force", "body": "arm", "nodes": {"side": "right"}, "force": [0, "-0.02 * t"]}],
      "probes": [{"name": "tip", "type": "position", "body": "arm", "nodes": {"side": "right"}},
                 {"name": "at", "type": "position", "body": "arm", "nodes": {"near": [0.008, 0]}},
                 {"name": "clamp", "type": "torque", "actuator": "wall"},
                 {"name": "afar", "type": "torque", "actuator": "wall", "about": [-0.1, 0]},
                 {"name": "pushed", "type": "torque", "actuator": "load", "about": [0, 0]},
                 {"name": "joint", "type": "torque", "actuator": "elbow"}])",
                                               {joint}));
    const double tip = vector(simulation, "tip").x();
    EXPECT_NEAR(number(simulation, "clamp") / (0.02 * tip), 1, 1e-3) << joint;
    EXPECT_NEAR(number(simulation, "afar") / (0.02 * (tip + 0.1)), 1, 1e-3) << joint;
    EXPECT_NEAR(number(simulation, "pushed") / (-0.02 * tip), 1, 1e-9) << joint;
    EXPECT_NEAR(number(simulation, "joint") / (0.02 * (tip - vector(simulation, "at").x())), 1, 1e-3) << joint;
    EXPECT_EQ(simulation.layout().probes[2].unit, "N m");
  }
}

Scene falling_with(const std::string& probes) {
  return scene_of(
      R"("gravity": [0, -10], "duration": 0.1, "parameters": {"k": "2 kPa", "bare": 3}, "signals": {"wave": "2 * t"},
    "bodies": [$], "probes": [$, {"name": "v", "type": "velocity", "body": "b"}, {"name": "u", "type": "displacement", "body": "b"},
                              {"name": "moving", "type": "energy", "part": "kinetic"}])",
      {block("b", "soft", 2, 2, {0, 0}), probes});
}

TEST(Expression, ReadsTheSameStepAndInfersItsUnit) {
  const Simulation simulation = run(falling_with(R"x(
    {"name": "a", "type": "expression", "expression": "v.y / t"}, {"name": "twice", "type": "expression", "expression": "2 * a"},
    {"name": "power", "type": "expression", "expression": "moving / t"}, {"name": "spring", "type": "expression", "expression": "k * u.y"},
    {"name": "sum", "type": "expression", "expression": "moving + k * u.y^2"}, {"name": "gain", "type": "expression", "expression": "bare * wave * u.y"},
    {"name": "stated", "type": "expression", "expression": "bare * moving", "unit": "mJ"})x"));
  EXPECT_NEAR(number(simulation, "twice"), -20, 20 * default_tolerance);
  EXPECT_DOUBLE_EQ(number(simulation, "gain"), 0.6 * vector(simulation, "u").y());
  std::vector<std::string> units;
  for (const Layout::Probe& probe : simulation.layout().probes) units.push_back(probe.unit);
  EXPECT_THAT(units, ::testing::ElementsAre("m/s²", "m/s²", "W/m", "N/m", "J/m", "", "J", "m/s", "m", "J/m"));
}

TEST(Expression, WithNoValueReadsZeroAndSaysSo) {
  Simulation simulation(falling_with(R"({"name": "ratio", "type": "expression", "expression": "moving / u.y"})"));
  EXPECT_EQ(number(simulation, "ratio"), 0);
  EXPECT_THAT(simulation.probe_warnings(), ::testing::ElementsAre(::testing::HasSubstr("no finite value")));
  advance(simulation);
  EXPECT_LT(number(simulation, "ratio"), 0);
  EXPECT_THAT(simulation.probe_warnings(), ::testing::IsEmpty());
}

TEST(Expression, AndTheOthersRefuseWhatMakesNoSense) {
  const auto expect_refusal = [](const std::string& keys, const std::string& words) {
    EXPECT_THAT([&] { Simulation(falling_with(R"({"name": "own", )" + keys + "}")); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words)));
  };
  expect_refusal(R"("type": "expression", "expression": "own + 1")", "only those above it");
  expect_refusal(R"("type": "expression", "expression": "u.x + v.x")", "adds or compares");
  expect_refusal(R"("type": "expression", "expression": "u.x", "unit": "J")", "is a length");
  expect_refusal(R"("type": "energy", "part": "dissipated", "body": "b")", "no one body");
  expect_refusal(R"("type": "work", "actuator": "motor")", "no actuator named");

  Rollout rollout(falling_with(R"({"name": "patch", "type": "contact_length", "body": "b"},
                                  {"name": "half", "type": "expression", "expression": "patch / 2"})"));
  rollout.step();
  EXPECT_THROW(static_cast<void>(rollout.gradient("half")), InputError);
}

TEST(ContactPressure, UnderAPlatenIsTheForceOverTheArea) {
  for (const char* form : {R"("pixels": {"grid": [6, 3], "size": [0.01, 0.005], "center": [0.005, 0.0025]})",
                           R"("shape": {"type": "rectangle", "size": [0.01, 0.005], "center": [0.005, 0.0025]})"}) {
    for (const bool is_round : {false, true}) {
      const Simulation simulation = run(scene_of(R"("integrator": "static", "dt": 0.5, $,
        "colliders": [{"name": "floor", "shape": "ground", "mu": 0},
                      {"name": "platen", "shape": "plane", "normal": [0, -1], "origin": [0, "5 mm - 0.25 mm * t"], "mu": 0}],
        "bodies": [{"name": "b", "material": "silicone", $}],
        "probes": [{"name": "load", "type": "collider_force", "collider": "platen"}])",
                                                 {is_round ? R"("plane": "axisymmetric")" : R"("depth": 0.02)", form}));
      const Points x = simulation.positions("b");
      const double width = x.col(0).maxCoeff() - x.col(0).minCoeff();
      const double expected = vector(simulation, "load").y() / (is_round ? pi * width * width : 0.02 * width);
      const Values pressures = simulation.field("b", Field::contact_pressure);
      EXPECT_GT(pressures.maxCoeff(), 0);
      for (const double pressure : pressures) {
        if (pressure == 0) continue;
        EXPECT_NEAR(pressure / expected, 1, is_round ? 0.05 : 0.01) << form << is_round;
      }
    }
  }
}

TEST(ContactPressure, UnderARollerIsHertzs) {
  const Simulation simulation = run(scene_of(R"("integrator": "static", "dt": 0.5,
    "colliders": [{"name": "roller", "shape": "disc", "center": [0, "65 mm - 0.15 mm * t"], "radius": 0.06, "mu": 0}],
    "bodies": [{"name": "b", "material": "silicone", "pixels": {"grid": [80, 30], "size": [0.024, 0.01]}}],
    "actuators": [{"name": "base", "type": "hold", "body": "b", "nodes": {"side": "bottom"}}],
    "probes": [{"name": "load", "type": "collider_force"}])"));
  const double peak = std::sqrt(vector(simulation, "load").y() * young / (1 - poisson * poisson) / (pi * 0.06));
  const double found = simulation.corner_field("b", Field::contact_pressure).maxCoeff();
  EXPECT_LT(std::abs(record("hertz_pressure", 100 * (found / peak - 1), 1)), 5);
}

}  // namespace
}  // namespace pliant::validation
