// Air that compresses, and takes time to flow.

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

constexpr double one_atmosphere = 101325;

/// A closed can, 10 mm in radius and 20 mm long inside. `keys` end with a comma, and `more` actuators start with one.
Scene can(const std::string& keys, const std::string& gas, double modulus, const std::string& more = "") {
  return scene_of(R"($
    "plane": "axisymmetric",
    "bodies": [{"name": "can", "material": "own",
                "pixels": {"rows": ["######", ".....#", ".....#", "######"], "size": [0.012, 0.04], "center": [0.006, 0]}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "can", "gas": $},
                  {"name": "base", "type": "hold", "body": "can", "nodes": {"side": "bottom"}}$],
    "probes": [{"name": "p", "type": "pressure", "actuator": "air"}, {"name": "V", "type": "chamber_volume", "actuator": "air"}])",
                  {keys, gas, more}, fill_in(R"({"E": $, "viscosity": 50})", {modulus}));
}

constexpr double can_volume = pi * 1e-4 * 0.02;

TEST(Gas, SealedAirKeepsItsPV) {
  for (const char* integrator : {R"("integrator": "static", "dt": 0.01,)", ""}) {
    Simulation simulation(can(integrator + std::string(R"("duration": 0.1,)"), "{}", 1e6,
                              R"x(, {"name": "lid", "type": "hold", "body": "can", "nodes": {"side": "top"},
                                    "translation": [0, "-5 mm * ease(t, 0, 0.1)"]})x"));
    EXPECT_NEAR(number(simulation, "V") / can_volume, 1, 1e-12);
    for (int step = 0; step < simulation.layout().steps; ++step) {
      advance(simulation);
      ASSERT_NEAR((one_atmosphere + number(simulation, "p")) * number(simulation, "V") / can_volume, one_atmosphere,
                  1e-3);
    }
    EXPECT_GT(number(simulation, "p"), 3e3);
  }
}

TEST(Gas, AnAirSpringCarriesItsLoad) {
  // A slack rubber sleeve would bulge, so cords keep the bore, and the walls then carry next to nothing.
  const Simulation simulation =
      run(scene_of(R"(
    "plane": "axisymmetric", "integrator": "static",
    "bodies": [{"name": "can", "material": "own",
                "shape": {"type": "polygon", "vertices": [[0, -0.012], [0.0102, -0.012], [0.0102, 0.012], [0, 0.012],
                          [0, 0.01], [0.01, 0.01], [0.01, -0.01], [0, -0.01]]},
                "regions": [{"elements": {"box": [[-1, 0.01], [1, 1]]}, "rigid": true}]}],
    "actuators": [{"name": "air", "type": "pressure", "body": "can", "gas": {}},
                  {"name": "base", "type": "hold", "body": "can", "nodes": {"box": [[-1, -1], [1, -0.01]]}},
                  {"name": "load", "type": "force", "body": "can", "nodes": {"side": "top"}, "force": [0, "-0.02 N * t"]}],
    "probes": [{"name": "lid", "type": "displacement", "body": "can", "nodes": {"side": "top"}}])",
                   {}, R"({"E": 1e4, "nu": 0.4999, "fibers": [{"angle": "90 deg", "E": 1e9}]})"));
  const double pressure = 0.02 / (pi * 1e-4);
  EXPECT_NEAR(vector(simulation, "lid").y() / (-0.02 * pressure / (one_atmosphere + pressure)), 1, 0.02);
}

TEST(Gas, AStiffChamberFillsExponentially) {
  double worst = 0;
  for (const char* integrator : {"auto", "static"}) {
    for (const double tau : {0.0005, 0.004, 0.03}) {
      const std::string gas = fill_in(R"({"supply": 5e4, "resistance": $})", {tau * one_atmosphere / can_volume});
      Simulation simulation(can(fill_in(R"("integrator": "$", "dt": 0.002,)", {integrator}), gas, 2e11));
      for (int step = 0; step < 40; ++step) {
        advance(simulation);
        worst = std::max(worst, std::abs(number(simulation, "p") / 5e4 - (1 - std::exp(-simulation.time() / tau))));
      }
    }
  }
  EXPECT_LT(record_error("filling", worst), 1e-3);
}

TEST(Gas, ASoftChamberFillsAsItDoesAtShortStepsAndNeverOvershoots) {
  for (const double resistance : {1e5, 1e8, 1e9}) {
    const std::string gas = fill_in(R"x({"supply": "8 kPa * ramp(t, 0, 0.01)", "resistance": $})x", {resistance});
    Simulation coarse(can("", gas, 2e5));
    Simulation fine(can(R"("dt": 0.0002,)", gas, 2e5));
    for (int step = 0; step < 30; ++step) {
      advance(coarse);
      advance(fine, 10);
      ASSERT_NEAR(number(coarse, "p"), number(fine, "p"), 0.01 * 8e3) << resistance << " at " << coarse.time();
      ASSERT_LT(number(coarse, "p"), 1.005 * 8e3);
    }
  }
}

TEST(Gas, HasNoTimeToFlowInAVibration) {
  const auto frequency = [](const char* gas) {
    return vibration_modes(run(can(R"("integrator": "static",)", gas, 2e5)), 1).modes[0].frequency;
  };
  EXPECT_NEAR(frequency(R"({"supply": 0, "resistance": 1e8})") / frequency("{}"), 1, 1e-6);
}

TEST(Gas, ACommandOpensTheValve) {
  const double tau = 0.01;
  Simulation simulation(
      can("", fill_in(R"({"supply": 0, "resistance": $})", {tau * one_atmosphere / can_volume}), 2e11));
  advance(simulation, 3);
  simulation.command("air", "supply", -3e4);
  advance(simulation, 5);
  const double reached = -3e4 * (1 - std::exp(-1));
  EXPECT_NEAR(number(simulation, "p"), reached, 5);
  simulation.command("air", "resistance", 1e30);
  advance(simulation, 5);
  EXPECT_NEAR(number(simulation, "p"), reached, 5);
  simulation.command("air", "supply", -2e5);
  EXPECT_THROW(simulation.step(), SolveError);
}

}  // namespace
}  // namespace pliant::validation
