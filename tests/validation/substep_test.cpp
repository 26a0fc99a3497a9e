// Motion at the default settings: things roll, ring and bounce, and a step that cannot be solved fails.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

/// A probe's y after each step.
std::vector<double> heights_of(const Scene& scene, const std::string& probe) {
  Simulation simulation(scene);
  std::vector<double> heights;
  while (std::ssize(heights) < simulation.layout().steps) {
    advance(simulation);
    heights.push_back(vector(simulation, probe).y());
  }
  return heights;
}

TEST(Substeps, AWheelRollsDownASlope) {
  for (const std::string kind : {"rigid", "soft"}) {
    const double slope = 8 * degree;
    const Simulation simulation = run(scene_of(R"(
      "gravity": $, "duration": 0.4, "colliders": [{"name": "ground", "shape": "ground"}],
      "bodies": [{"name": "wheel", "kind": "$", "shape": {"type": "disc", "radius": 0.015, "center": [0, 0.015]}}],
      "probes": [{"name": "way", "type": "displacement", "body": "wheel"}])",
                                               {Vector(g * std::sin(slope), -g * std::cos(slope)), kind}));
    const double way = g * std::sin(slope) * 0.4 * 0.4 / 3;
    EXPECT_LT(std::abs(record("wheel_" + kind, percent_off(vector(simulation, "way").x(), way), 1)), 2) << kind;
  }
}

TEST(Substeps, ASpinIsKeptWhateverTheStep) {
  for (const double dt : {0.002, 0.05}) {
    const Simulation simulation = run(scene_of(R"(
      "dt": $, "bodies": [{"name": "top", "kind": "rigid", "omega": 40, "pixels": {"grid": [4, 2], "size": [0.02, 0.01]}}],
      "probes": [{"name": "angle", "type": "angle", "body": "top"}])",
                                               {dt}));
    const double error = percent_off(number(simulation, "angle"), 40);
    EXPECT_LT(std::abs(dt == 0.002 ? record("kept_spin", error, 2) : error), 1) << dt;
  }
}

TEST(Substeps, ABallReboundsButNeverHigherThanItFell) {
  for (const auto& [name, kind, modulus] :
       {std::tuple{"soft", "soft", 2e6}, {"hard", "soft", 2e9}, {"rigid", "rigid", 1e6}}) {
    const std::vector<double> heights = heights_of(scene_of(R"(
      "gravity": [0, -9.81], "duration": 0.22, "colliders": [{"name": "ground", "shape": "ground"}],
      "bodies": [{"name": "ball", "kind": "$", "material": "own",
                  "shape": {"type": "disc", "radius": 0.008, "center": [0, 0.048]}}],
      "probes": [{"name": "drop", "type": "displacement", "body": "ball"}])",
                                                            {kind}, fill_in(R"({"E": $})", {modulus})),
                                                   "drop");
    const double rebound = 100 * (1 + *std::max_element(heights.begin() + 60, heights.end()) / 0.04);
    EXPECT_THAT(record(std::string("rebound_") + name, rebound, 0), testing::AllOf(testing::Gt(80), testing::Lt(100)))
        << name;
  }
}

TEST(Substeps, BodiesThatLieIdleDoNotSpoilABounce) {
  std::string idle;
  for (int i = 1; i <= 60; ++i) idle += ", " + block("b" + std::to_string(i), "rigid", 2, 2, {0.02 * i, pixel});
  const std::vector<double> heights = heights_of(scene_of(R"(
    "gravity": [0, -9.81], "duration": 0.22, "colliders": [{"name": "ground", "shape": "ground"}],
    "bodies": [{"name": "ball", "kind": "rigid", "shape": {"type": "disc", "radius": 0.008, "center": [0, 0.048]}} $],
    "probes": [{"name": "drop", "type": "displacement", "body": "ball"}])",
                                                          {idle}),
                                                 "drop");
  EXPECT_GT(1 + *std::max_element(heights.begin() + 60, heights.end()) / 0.04, 0.8);
}

TEST(Substeps, AnAngleCountsTheTurnsWithinAStep) {
  const Simulation simulation = run(scene_of(R"(
    "dt": 0.02, "duration": 0.1, "probes": [{"name": "turn", "type": "angle", "body": "bar"}],
    "bodies": [{"name": "bar", "kind": "rigid", "omega": 200, "pixels": {"grid": [4, 1], "size": [0.02, 0.005]}}])",
                                             {}));
  EXPECT_NEAR(number(simulation, "turn"), 20, 0.2);
}

TEST(Substeps, AViscousBlockLandsDead) {
  for (const double viscosity : {300.0, 3000.0}) {
    const std::vector<double> heights = heights_of(scene_of(R"(
      "gravity": [0, -9.81], "dt": 0.001, "duration": 0.04, "colliders": [{"name": "ground", "shape": "ground"}],
      "bodies": [{"name": "block", "material": "own",
                  "pixels": {"grid": [6, 4], "size": [0.009, 0.006], "center": [0, 0.005]}}],
      "probes": [{"name": "drop", "type": "displacement", "body": "block"}])",
                                                            {}, fill_in(R"({"E": 3e5, "viscosity": $})", {viscosity})),
                                                   "drop");
    EXPECT_LT(1 + *std::max_element(heights.begin() + 22, heights.end()) / 0.002, 0.05) << viscosity;
  }
}

TEST(Substeps, ABounceTooBriefToResolveGainsNothing) {
  for (const double drop : {3e-6, 3e-5, 3e-4}) {
    const std::vector<double> heights = heights_of(scene_of(R"(
      "gravity": [0, -9.81], "duration": 0.3, "colliders": [{"name": "ground", "shape": "ground"}], "contact": {"dhat": 1e-7},
      "bodies": [{"name": "box", "kind": "rigid", "pixels": {"grid": [1, 1], "size": [0.01, 0.01], "center": [0, $]}}],
      "probes": [{"name": "drop", "type": "displacement", "body": "box"}])",
                                                            {0.005 + drop}),
                                                   "drop");
    EXPECT_LT(*std::max_element(heights.begin(), heights.end()), 1e-3 * drop) << drop;
  }
}

// Turek and Hron (2006) give −63.607 ± 65.160 mm at 1.0995 Hz, for St Venant–Kirchhoff.
TEST(Substeps, TheBeamOfCsm3Swings) {
  constexpr double dt = 0.01;
  const std::vector<double> tip = heights_of(scene_of(R"(
    "gravity": [0, -2], "dt": $, "duration": 10,
    "bodies": [{"name": "beam", "material": "own", "pixels": {"grid": [70, 4], "size": [0.35, 0.02], "center": [0.175, 0]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}}],
    "probes": [{"name": "tip", "type": "displacement", "body": "beam", "nodes": {"near": [0.35, 0]}}])",
                                                      {dt}, R"({"E": 1.4e6, "nu": 0.4, "density": 1000})"),
                                             "tip");
  const auto [low, high] = std::minmax_element(tip.end() - 100, tip.end());
  const double mean = (*high + *low) / 2;
  std::vector<double> falls;
  for (int i = 1; i < std::ssize(tip); ++i) {
    if (tip[i - 1] > mean && tip[i] <= mean) falls.push_back(dt * (i + (mean - tip[i]) / (tip[i] - tip[i - 1])));
  }
  const double frequency = static_cast<double>(falls.size() - 1) / (falls.back() - falls.front());
  EXPECT_NEAR(record("csm3_mean", mean / mm, 2), -63.607, 0.02 * 63.607);
  EXPECT_NEAR(record("csm3_amplitude", (*high - *low) / 2 / mm, 2), 65.160, 0.02 * 65.160);
  EXPECT_NEAR(record("csm3_frequency", frequency, 4), 1.0995, 0.02 * 1.0995);
}

TEST(Substeps, ADriveFollowsItsCurveBetweenSamples) {
  // The ringing beam keeps the sub-steps short, and a drive that went by chords would then need no force.
  Simulation simulation(scene_of(R"js(
    "dt": 0.01, "duration": 0.1, "contact": {"bodies": "off"}, "bodies": [$, {"name": "top", "kind": "rigid", "omega": 300, "pixels": {"grid": [1, 1], "size": [0.01, 0.01]}}],
    "actuators": [{"name": "hand", "type": "hold", "body": "block", "translation": ["2 * t^2", 0]}],
    "probes": [{"name": "force", "type": "reaction", "actuator": "hand"}])js",
                                 {block("block", "rigid", 4, 4, {0, 0})}));
  simulation.run();
  EXPECT_GT(simulation.statistics().substeps, 80);
  EXPECT_TRUE(is_close(vector(simulation, "force"), {4 * block_mass(4, 4), 0}, 1e-3));
}

TEST(Substeps, ACommandedLoadActsForTheWholeStepAndAServoDoesNotJump) {
  Simulation falling(
      scene_of(R"("dt": 0.05, "bodies": [$], "probes": [{"name": "speed", "type": "velocity", "body": "block"}])",
               {block("block", "soft", 4, 4, {0, 0})}));
  falling.set_gravity({0, -10});
  advance(falling);
  EXPECT_TRUE(is_close(vector(falling, "speed"), {0, -0.5}, 1e-4));

  const Simulation turned =
      run(scene_of(R"(
    "duration": 0.02, "bodies": [$, $],
    "actuators": [{"name": "servo", "type": "joint", "body": "arm", "to": {"body": "base"}, "at": [0, 0], "angle": 0.5}],
    "probes": [{"name": "angle", "type": "angle", "body": "arm"}])",
                   {block("base", "kinematic", 4, 4, {0, 0}), block("arm", "rigid", 20, 4, {8 * pixel, 0})}));
  EXPECT_NEAR(number(turned, "angle"), 0.5, 0.005);
}

Scene crushed_flat(const std::string& keys) {
  return scene_of(R"($, "dt": 0.5, "contact": {"bodies": "off"}, "bodies": [$],
    "actuators": [{"name": "base", "type": "hold", "body": "block", "nodes": {"side": "bottom"}},
                  {"name": "lid", "type": "hold", "body": "block", "nodes": {"side": "top"}, "translation": [0, "-3 mm * t^4"]}])",
                  {keys, block("block", "soft", 4, 4, {0, 0})});
}

TEST(Failure, AStepWithNoAnswerNamesItsTimeAndPlaceAndIsTakenBack) {
  for (const char* integrator : {"auto", "euler", "bdf2", "static"}) {
    SCOPED_TRACE(integrator);
    Simulation simulation(crushed_flat(fill_in(R"("integrator": "$")", {integrator})));
    advance(simulation);
    const std::string before = simulation.state_hash();
    try {
      simulation.step();
      ADD_FAILURE() << "its lid has gone through its base";
    } catch (const SolveError& error) {
      EXPECT_THAT(error.what(),
                  testing::AllOf(testing::HasSubstr("t = 1 s"), testing::HasSubstr(R"(body "block" at ()")));
      EXPECT_TRUE(error.point().has_value());
    }
    EXPECT_EQ(simulation.state_hash(), before);
    EXPECT_EQ(simulation.time(), 0.5);
  }
}

TEST(Failure, ASceneThatBoundsItsIterationsGoesOn) {
  Simulation simulation(crushed_flat(R"("integrator": "euler", "solver": {"max_iterations": 50})"));
  simulation.run();
  EXPECT_EQ(simulation.statistics().unconverged_steps, 1);
}

}  // namespace
}  // namespace pliant::validation
