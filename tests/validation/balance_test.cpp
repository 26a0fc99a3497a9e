// Unstable balances are left, and static scenes come to rest where they should.

#include <gmock/gmock.h>

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

/// Both ends are clamped, and it is shortened by three times as much as it can bear straight.
Scene perfect_column(const std::string& keys) {
  return scene_of(R"($, "plane": "stress",
    "bodies": [{"name": "column", "material": "silicone", "pixels": {"grid": [2, 80], "size": [0.001, 0.04], "center": [0, 0]}}],
    "actuators": [{"name": "foot", "type": "hold", "body": "column", "nodes": {"side": "bottom"}},
                  {"name": "head", "type": "hold", "body": "column", "nodes": {"side": "top"},
                   "translation": [0, {"keyframes": [[0, 0], [1, "-0.25 mm"]]}]}],
    "probes": [{"name": "load", "type": "reaction", "actuator": "foot"}])",
                  {keys});
}

TEST(Buckling, AColumnTakesEulersLoadStaticOrNot) {
  const double euler = 4 * pi * pi * young * std::pow(mm, 3) / 12 / (0.04 * 0.04);
  const auto error_of = [&](const std::string& keys) {
    return 100 * (vector(run(perfect_column(keys)), "load").y() / euler - 1);
  };
  EXPECT_LT(std::abs(record("column", error_of(R"("integrator": "static")"), 1)), 2);
  for (const char* keys : {R"("integrator": "static", "dt": 1)", R"("integrator": "euler", "dt": 0.25)",
                           R"("damping": 100, "duration": 1.3)", R"("damping": 100, "dt": 0.1, "duration": 1.5)"}) {
    EXPECT_LT(std::abs(error_of(keys)), 2) << keys;
  }
}

TEST(Buckling, AColumnFallsSlowlyUnderTwiceGreenhillsWeight) {
  const double greenhill = 7.837 * young / (1 - poisson * poisson) * 0.002 * 0.002 / 12 / (density * std::pow(0.1, 3));
  const Simulation simulation = run(scene_of(R"(
    "gravity": [0, $], "duration": 3, "damping": 2,
    "bodies": [{"name": "mast", "material": "silicone", "pixels": {"grid": [1, 40], "size": [0.002, 0.1]}}],
    "actuators": [{"name": "foot", "type": "hold", "body": "mast", "nodes": {"side": "bottom"}}],
    "probes": [{"name": "top", "type": "displacement", "body": "mast", "nodes": {"side": "top"}}])",
                                             {-2 * greenhill}));
  EXPECT_GT(std::abs(vector(simulation, "top").x()), 0.03);
}

TEST(Buckling, ARingCollapsesAtItsPressure) {
  const double critical = 3 * young / (1 - poisson * poisson) * std::pow(0.4 * mm, 3) / 12 / std::pow(10 * mm, 3);
  Simulation simulation(scene_of(R"js("integrator": "static", "dt": 0.02,
    "bodies": [{"name": "ring", "material": "silicone",
                "shape": {"type": "disc", "radius": 0.0102, "holes": [{"type": "disc", "radius": 0.0098}]}}],
    "actuators": [{"name": "sea", "type": "pressure", "body": "ring", "ambient": true, "pressure": "$ * (0.95 + 0.1 * t)"}],
    "probes": [{"name": "area", "type": "chamber_area", "actuator": "sea"}])js",
                                 {critical}));
  const double round = number(simulation, "area");
  while (number(simulation, "area") > 0.998 * round && simulation.time() < 1) advance(simulation);
  EXPECT_LT(std::abs(record("ring_buckling", 10 * simulation.time() - 5, 1)), 3);
}

TEST(AtRest, AFreeBimorphCurlsWithoutDriftingOrTurningAndHasItsGradient) {
  const auto scene_with = [](double shrinking) {
    return scene_of(R"("integrator": "static", "parameters": {"s": $}, "bodies": [$],
      "actuators": [{"name": "muscle", "type": "active", "body": "strip", "elements": {"box": [[-1, 0], [1, 1]]}, "stretch": "1 - s * t"}],
      "probes": [{"name": "turn", "type": "angle", "body": "strip"}, {"name": "drift", "type": "displacement", "body": "strip"},
                 {"name": "tip", "type": "displacement", "body": "strip", "nodes": {"side": "right"}}])",
                    {shrinking, block("strip", "soft", 60, 4, {0, 0})});
  };
  Rollout rollout(scene_with(0.08));
  rollout.run();
  EXPECT_LT(std::abs(number(rollout.simulation(), "turn")), 1e-4);
  EXPECT_LT(vector(rollout.simulation(), "drift").norm(), 1e-7);
  const double slope = (vector(run(scene_with(0.081)), "tip").y() - vector(run(scene_with(0.079)), "tip").y()) / 0.002;
  EXPECT_NEAR(rollout.gradient("tip.y").parameters.at("s") / slope, 1, 2e-3);
}

TEST(AtRest, WhatSlidesOrRollsAwayHasNoEquilibrium) {
  for (const char* body : {R"("pixels": {"grid": [4, 2], "size": [0.04, 0.02], "center": [0, 0.01]})",
                           R"("kind": "rigid", "shape": {"type": "disc", "radius": 0.01, "center": [0, 0.01]})"}) {
    Simulation simulation(scene_of(R"(
      "integrator": "static", "gravity": [0.2, -9.81], "colliders": [{"name": "ground", "shape": "ground", "mu": 0.01}],
      "bodies": [{"name": "steel", "material": "own", $}])",
                                   {body}, R"({"E": 2e11, "density": 7800})"));
    EXPECT_THAT([&] { simulation.run(); }, testing::ThrowsMessage<SolveError>(testing::HasSubstr("nothing holds it")))
        << body;
  }
}

TEST(AtRest, ATubeThatCollapsesWithFrictionStaysInPlace) {
  const Simulation simulation = run(scene_of(R"(
    "integrator": "static", "contact": {"body_friction": 0.5},
    "bodies": [{"name": "tube", "shape": {"type": "disc", "radius": 0.01, "element_size": 0.0013,
                                          "holes": [{"type": "disc", "radius": 0.0075}]}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "tube", "pressure": "-80 kPa * t"}],
    "probes": [{"name": "drift", "type": "displacement", "body": "tube"}])",
                                             {}));
  EXPECT_LT(vector(simulation, "drift").norm(), 2e-5);
}

TEST(AtRest, TheFirstRowIsInEquilibrium) {
  Simulation simulation(
      scene_of(R"("integrator": "static", "gravity": [0, -9.81], "bodies": [$, $],
    "contact": {"body_friction": 0.5}, "colliders": [{"name": "ground", "shape": "ground"}],
    "probes": [{"name": "load", "type": "collider_force"}, {"name": "top", "type": "position", "body": "high"}])",
               {block("low", "soft", 8, 4, {0, 5 * mm}), block("high", "rigid", 4, 4, {0.3 * mm, 20 * mm})}));
  for (int round = 0; round < 2; ++round, simulation.reset()) {
    EXPECT_EQ(simulation.time(), 0);
    EXPECT_TRUE(is_close(vector(simulation, "load"), {0, -g * (block_mass(8, 4) + block_mass(4, 4))}, 1e-3));
    EXPECT_TRUE(is_close(vector(simulation, "top"), {0.3 * mm, 3 * mm}, 0.01));
  }
}

// Beyond the first few, their stiff parts go into the matrix.
TEST(ManyActuators, EachSyringeAndCableActsAsItWouldAlone) {
  std::string bodies;
  std::string actuators;
  for (int i = 0; i < 9; ++i) {
    const double x = 0.01 * i;
    bodies += fill_in(
        R"(${"name": "b$", "pixels": {"rows": ["#####", "#...#", "#####"], "size": [0.005, 0.003], "center": [$, 0]}})",
        {i > 0 ? ", " : "", i, x});
    actuators += fill_in(R"js(${"name": "h$", "type": "hold", "body": "b$", "nodes": {"side": "left"}},
      {"name": "s$", "type": "pressure", "body": "b$", "area": "3e-6 * (1 + 0.3 * t)"},
      {"name": "c$", "type": "tendon", "body": "b$", "through": [[$, 0.001], [$, 0.001]], "eyelets": 4, "stiffness": 1e7, "reel": "0.3 mm * t"})js",
                         {i > 0 ? ", " : "", i, i, i, i, i, i, x - 0.0025, x + 0.0025});
  }
  const Simulation simulation =
      run(scene_of(R"("integrator": "static", "bodies": [$], "actuators": [$])", {bodies, actuators}));
  const auto motion_of = [&](const char* body) -> Points {
    return simulation.positions(body) - rest_positions(simulation, body);
  };
  EXPECT_GT(motion_of("b0").norm(), 0.1 * mm);
  EXPECT_LT((motion_of("b8") - motion_of("b0")).norm(), 1e-4 * motion_of("b0").norm());
  EXPECT_LT(simulation.statistics().iterations, 8 * simulation.statistics().steps);
}

}  // namespace
}  // namespace pliant::validation
