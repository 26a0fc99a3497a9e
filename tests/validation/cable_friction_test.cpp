// Friction in a tendon's eyelets.

#include <gmock/gmock.h>

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* at_rest = R"("integrator": "static", "dt": 0.1, "duration": 2)";
constexpr const char* by_tension = R"x("tension": "40 * (1 - 0.9 * abs(t - 1))")x";
constexpr const char* by_reel = R"x("stiffness": 1e7, "reel": "1e-4 * (1 - 0.9 * abs(t - 1))")x";

/// A cable goes half way round a fixed drum, and stretches a soft stalk below it, whose clamp weighs the far end's
/// pull.
Scene capstan(int eyelets, const std::string& cable, const std::string& keys) {
  std::string path = "[0.018, 0.012]";
  for (int i = 0; i < eyelets; ++i) {
    const double angle = pi * i / (eyelets - 1);
    path += fill_in(", $", {Vector(0.01 + 0.008 * std::cos(angle), 0.02 + 0.008 * std::sin(angle))});
  }
  return scene_of(R"("contact": {"bodies": "off"}, $,
      "bodies": [{"name": "rig", "material": "own", "pixels": {"size": [0.02, 0.03], "center": [0.01, 0.015], "rows": $}}],
      "actuators": [{"name": "drum", "type": "hold", "body": "rig", "nodes": {"box": [[0, 0.009], [1, 1]]}},
                    {"name": "clamp", "type": "hold", "body": "rig", "nodes": {"side": "bottom"}},
                    {"name": "cable", "type": "tendon", "body": "rig", "through": [$, [0.002, 0.008]], $}],
      "probes": [{"name": "near", "type": "tension", "actuator": "cable"},
                 {"name": "far", "type": "end_tension", "actuator": "cable"},
                 {"name": "weighed", "type": "reaction", "actuator": "clamp"}])",
                  {keys, rows_where(10, 15, [](int x, int y) { return y > 4 || (x < 2 && y < 4); }), path, cable},
                  R"({"viscosity": 100})");
}

TEST(CableFriction, HasTheCapstansRatioPullingAndReleasingAndSticksBetween) {
  const double ratio = std::exp(0.2 * pi);
  double worst = 0;
  for (const int eyelets : {2, 5, 200}) {
    for (const char* drive : {by_tension, by_reel}) {
      for (const char* keys : {at_rest, R"("dt": 0.1, "duration": 2)"}) {
        SCOPED_TRACE(std::to_string(eyelets) + drive + keys);
        Simulation simulation(capstan(eyelets, std::string(drive) + R"(, "mu": 0.2)", keys));
        const auto weighed = [&] { return -vector(simulation, "weighed").y(); };
        advance(simulation, 10);
        const double peak = weighed();
        worst = std::max(worst, std::abs(number(simulation, "near") / peak / ratio - 1));
        EXPECT_NEAR(number(simulation, "far"), peak, 1e-3 * peak);
        if (drive == by_tension) {
          advance(simulation, 6);  // to 46 %, and it holds down to 28 %
          EXPECT_NEAR(weighed(), peak, 1e-3 * peak);
        }
        advance(simulation, drive == by_tension ? 4 : 10);
        worst = std::max(worst, std::abs(weighed() / number(simulation, "near") / ratio - 1));
      }
    }
  }
  EXPECT_LT(record_error("capstan", worst), 2e-3);
}

TEST(CableFriction, ThatIsTinyLeavesACableAsItWas) {
  for (const char* drive : {by_tension, by_reel}) {
    const Simulation smooth = run(capstan(5, drive, at_rest));
    EXPECT_EQ(number(smooth, "far"), number(smooth, "near"));
    EXPECT_EQ(run(capstan(5, std::string(drive) + R"(, "mu": 0)", at_rest)).state_hash(), smooth.state_hash());
    const Simulation rough = run(capstan(5, std::string(drive) + R"(, "mu": 1e-7)", at_rest));
    EXPECT_TRUE(is_close(vector(rough, "weighed"), vector(smooth, "weighed"), 1e-4));
  }
}

TEST(CableFriction, GoesSlackAndTakesUpAgain) {
  Simulation simulation(capstan(5, R"x("stiffness": 1e9, "reel": "1e-4 * cos(t * pi)", "mu": 0.3)x", at_rest));
  const double first = number(simulation, "far");
  advance(simulation, 10);
  EXPECT_EQ(number(simulation, "near"), 0);
  EXPECT_EQ(number(simulation, "far"), 0);
  advance(simulation, 10);
  EXPECT_NEAR(number(simulation, "far"), first, 1e-3 * first);
}

TEST(CableFriction, KeepsAFingerCurledAndDissipatesTheLoopsArea) {
  Scene scene = example("sticky_finger");
  Simulation simulation(scene);
  const int quarter = simulation.layout().steps / 4;
  advance(simulation, quarter);
  const double curling = number(simulation, "curl");
  advance(simulation, 2 * quarter);
  EXPECT_GT(number(simulation, "curl"), 1.4 * curling);
  advance(simulation, quarter);
  EXPECT_NEAR(number(simulation, "curl"), 0, 1e-4);
  EXPECT_GT(number(simulation, "work"), 1e-4);
  EXPECT_NEAR(number(simulation, "lost"), number(simulation, "work"), 0.01 * number(simulation, "work"));
}

TEST(CableFriction, ConvergesOnAStiffReelThatTurnsBack) {
  const Simulation simulation =
      run(scene_of(R"x("integrator": "static", "dt": 0.1, "duration": 2, "contact": {"bodies": "off"},
      "bodies": [{"name": "beam", "material": "silicone", "pixels": {"grid": [20, 2], "size": [0.04, 0.004]}}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}},
                    {"name": "cable", "type": "tendon", "body": "beam", "through": [[-0.02, 0.001], [0.02, 0.001]],
                     "eyelets": 21, "stiffness": 1e9, "reel": "0.004 * (1 - abs(t - 1))", "mu": 0.5}])x"));
  EXPECT_LT(distance_from(simulation, "beam", [](const Vector& rest) { return rest; }), 1e-6);
}

TEST(CableFriction, RefusesWhatIsOutOfRange) {
  const auto refuses = [](const std::string& mu, const char* words) {
    EXPECT_THAT([&] { Simulation(capstan(5, R"("tension": 1, "mu": )" + mu, at_rest)); },
                ThrowsMessage<InputError>(HasSubstr(words)));
  };
  refuses("-0.1", "actuators[2].mu");
  refuses("10", "no pull would reach its far end");
}

}  // namespace
}  // namespace pliant::validation
