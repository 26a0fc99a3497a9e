#include <cmath>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using GradCommand = Program;

TEST_F(GradCommand, PrintsATableOrTheSpecifiedObject) {
  write_scene(
      R"({"parameters": {"g": 10, "n": 2}, "gravity": [0, "-g"], "integrator": "euler", "solver": {"max_iterations": "100 * n"},
    "probes": [{"name": "fall", "type": "displacement", "body": "block"}]})");
  const Outcome shown = pliant({"grad", "scene.json", "--of", "fall.y", "--check"});
  EXPECT_EQ(shown.status, 0);
  EXPECT_THAT(shown.out, ::testing::ContainsRegex("parameter +value +derivative .* difference"));
  EXPECT_THAT(shown.err, ::testing::HasSubstr(R"(parameter "n" has no derivative)"));

  const nlohmann::json result = pliant({"grad", "scene.json", "--of", "fall.y", "--fill", "block", "--json"}).json();
  EXPECT_EQ(result.at("value"), pliant({"run", "scene.json", "--json"}).json().at("probes").at("fall").at(1));
  EXPECT_NEAR(result.at("gradient").at("g"), result.at("value").get<double>() / 10, 1e-12);
  EXPECT_FALSE(result.at("gradient").contains("n"));
  EXPECT_TRUE(result.at("refused").contains("n"));
  EXPECT_EQ(result.at("fill_gradient").size(),
            pliant({"check", "scene.json", "--json"}).json()["bodies"][0]["elements"]);
  EXPECT_GT(result.at("forward_seconds"), 0);
  EXPECT_GT(result.at("backward_seconds"), 0);
}

TEST_F(GradCommand, FollowsEveryNumberOfAShape) {
  write_scene(R"({"gravity": [0, -10], "dt": 1, "duration": 2, "solver": {"tolerance": 1e-10},
    "parameters": {"tip": "20 mm", "y": "1 mm", "r": "1.5 mm", "x": "5 mm", "w": "3 mm", "h": "1 mm"},
    "bodies": [{"name": "b", "shape": {"type": "polygon", "center": [0, "y"], "element_size": "h",
      "vertices": [[0, "-4 mm"], ["tip", "-2 mm"], ["20 mm", "2 mm"], [0, "4 mm"]],
      "holes": [{"type": "disc", "radius": "r", "center": ["x", 0]},
                {"type": "rectangle", "size": ["w", "2 mm"], "center": ["12 mm", 0]}]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}}],
    "probes": [{"name": "sag", "type": "displacement", "body": "b"}, {"name": "at", "type": "position", "body": "b"}]})");
  const nlohmann::json result =
      pliant({"grad", "scene.json", "--of", "sag.y + at.y / 100", "--check", "--json"}).json();
  ASSERT_EQ(result.at("gradient").size(), 6);
  for (const auto& slope : result.at("gradient").items()) {
    const double difference = result.at("differences").at(slope.key());
    EXPECT_NEAR(slope.value(), difference, 1e-4 * std::abs(difference) + 1e-8) << slope.key();
  }
}

TEST_F(GradCommand, NamesMistakesBeforeItRuns) {
  expect_refusal({"grad", "pneunet"}, "--of is required");
  expect_refusal({"grad", "pneunet", "--of", "crul"}, R"(Did you mean "curl"?)");
  expect_refusal({"grad", "pneunet", "--of", "tip"}, "tip.x or tip.y");
  expect_refusal({"grad", "pneunet", "--of", "curl", "--fill", "hand"}, R"(no soft body named "hand")");
  expect_refusal({"grad", "pneunet", "--of", "curl", "--backend", "cuda"}, "on the CPU");
}

TEST_F(GradCommand, AgreesWithASeparateSolversDifferences) {
  const auto expect_slopes = [&](const std::string& scene, const char* objective,
                                 const std::map<std::string, double>& known) {
    write("scene.json", diff2dfem_example(scene + ".json").dump());
    const nlohmann::json gradient = pliant({"grad", "scene.json", "--of", objective, "--json"}).json().at("gradient");
    for (const auto& [name, slope] : known) EXPECT_NEAR(gradient.at(name), slope, 2e-4 * std::abs(slope)) << name;
  };
  expect_slopes("tendon_beam", "tip.y", {{"T", 1.127428e-4}, {"E", -1.73673e-9}});
  expect_slopes("pneunet_coarse", "curl", {{"P", -2.24458e-4}, {"limiter", 0.015541}});
  expect_slopes("pinch_and_lift", "lift.y", {{"mu", 1.5632e-6}, {"squeeze", -0.110642}});
}

TEST_F(GradCommand, StaysRightAtTheDefaultToleranceWhileStiffPartsTurn) {
  const nlohmann::json result = pliant({"grad", "double_pendulum", "--of", "upper_angle", "--check", "--json"}).json();
  EXPECT_NEAR(result.at("gradient").at("torque").get<double>() / result.at("differences").at("torque").get<double>(), 1,
              1e-3);
}

}  // namespace
}  // namespace pliant::testing
