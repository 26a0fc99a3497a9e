// Friction that differs forwards and backwards.

#include <cmath>

#include "support.hpp"

namespace pliant::validation {
namespace {

constexpr const char* scales = R"("directional_friction": {"along": [1, 0], "forward": 0.4, "backward": 1.5})";
constexpr const char* rough_ground = R"("colliders": [{"name": "ground", "shape": "ground", "mu": 0.5}])";

std::string sledge(const std::string& kind, const std::string& keys) {
  return fill_in(R"({"name": "b", "kind": "$", "material": "own", "mu": 0.5,
                     "pixels": {"grid": [5, 1], "size": [0.02, 0.002], "center": [0, 0.001]}$})",
                 {kind, keys.empty() ? "" : ", " + keys});
}

/// On a slope that falls to the right.
Simulation on_slope(const std::string& parts, double angle) {
  return Simulation(scene_of(R"("gravity": $, $, "probes": [{"name": "speed", "type": "velocity", "body": "b"}])",
                             {Vector(g * std::sin(angle), -g * std::cos(angle)), parts}, R"({"viscosity": 100})"));
}

double acceleration(Simulation& simulation) {
  advance(simulation, 10);
  const double before = vector(simulation, "speed").x();
  advance(simulation, 10);
  return (vector(simulation, "speed").x() - before) / 0.02;
}

/// By bisection, in degrees. `side` is 1 for a slope to the right, and −1 for one to the left.
double sliding_angle(const std::string& parts, int side) {
  double low = 0;
  double high = 45;
  while (high - low > 0.02) {
    const double middle = (low + high) / 2;
    Simulation simulation = on_slope(parts, side * middle * degree);
    (side * acceleration(simulation) > 1e-3 ? high : low) = middle;
  }
  return (low + high) / 2;
}

TEST(DirectionalFriction, ABlockSlidesAtTwoAngles) {
  for (const std::string kind : {"soft", "rigid"}) {
    const std::string parts = fill_in(R"($, "bodies": [$])", {rough_ground, sledge(kind, scales)});
    EXPECT_NEAR(record("scales_forward_" + kind, sliding_angle(parts, 1), 2), std::atan(0.2) / degree, 0.05);
    EXPECT_NEAR(record("scales_backward_" + kind, sliding_angle(parts, -1), 2), std::atan(0.75) / degree, 0.05);
  }
}

/// The μ with which it slides down a steep slope.
double sliding_mu(const std::string& parts, int side, double turn = 0) {
  Simulation simulation = on_slope(parts, side * pi / 3);
  if (turn != 0) simulation.set_pose("b", {.translation = {0, 1e-6}, .angle = turn});
  return std::tan(pi / 3) - side * acceleration(simulation) / (g * std::cos(pi / 3));
}

TEST(DirectionalFriction, TurnsWithTheBody) {
  const std::string parts = fill_in(R"($, "bodies": [$])", {rough_ground, sledge("soft", scales)});
  EXPECT_NEAR(sliding_mu(parts, 1, pi), 0.75, 2e-3);
  EXPECT_NEAR(sliding_mu(parts, -1, pi), 0.2, 2e-3);
}

TEST(DirectionalFriction, BetweenBodiesEachSideHasItsOwnFactor) {
  const auto on_table = [](const std::string& own, const std::string& of_table) {
    return fill_in(R"("bodies": [$, {"name": "table", "kind": "kinematic", "mu": 0.5, $
                                     "pixels": {"grid": [3, 1], "size": [0.2, 0.002], "center": [0, -0.001]}}])",
                   {sledge("soft", own), of_table.empty() ? "" : of_table + ","});
  };
  EXPECT_NEAR(sliding_mu(on_table(scales, ""), 1), 0.5 * 0.4, 2e-3);
  EXPECT_NEAR(sliding_mu(on_table(scales, ""), -1), 0.5 * 1.5, 2e-3);
  // Under a block that goes forwards, the table goes backwards.
  EXPECT_NEAR(sliding_mu(on_table("", scales), 1), 0.5 * 1.5, 2e-3);
  EXPECT_NEAR(sliding_mu(on_table(scales, scales), 1), 0.5 * 0.4 * 1.5, 2e-3);
}

TEST(DirectionalFriction, AFaceThatIsSquareToTheDirectionHasTheMean) {
  const std::string upright = R"("directional_friction": {"along": [0, 1], "forward": 0.4, "backward": 1.5})";
  EXPECT_NEAR(sliding_mu(fill_in(R"($, "bodies": [$])", {rough_ground, sledge("rigid", upright)}), 1), 0.475, 2e-3);
}

TEST(DirectionalFriction, AnEarthwormCrawlsByItsBristles) {
  const auto distance = [](double slip) {
    Scene worm = example("earthworm");
    worm.set("duration", 1.5);
    worm.set_parameter("slip", slip);
    return vector(run(worm), "advance").x();
  };
  const double with_bristles = distance(0.1);
  EXPECT_GT(with_bristles, 10 * mm);
  EXPECT_LT(std::abs(distance(1)), 0.2 * with_bristles);
}

}  // namespace
}  // namespace pliant::validation
