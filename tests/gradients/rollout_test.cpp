// Seeds, commands, maps, checkpoints, kinks, and what has no derivative.

#include <cmath>

#include "gradients/support.hpp"

namespace pliant::testing {
namespace {

using ::testing::HasSubstr;

/// A falling block, with the parameter p where the changes put it.
Json block_with(double p, const std::string& changes) {
  Json scene = Json::parse(R"({"pliant": 2, "dt": 0.01, "duration": 0.05, "integrator": "euler", "gravity": [0, -10],
    "bodies": [{"name": "block", "pixels": {"size": [0.02, 0.01], "grid": [2, 1]}}],
    "probes": [{"name": "moved", "type": "displacement", "body": "block"}]})");
  scene["parameters"]["p"] = p;
  scene.merge_patch(Json::parse(changes));
  return tight(scene);
}

void expect_one_side(const Json& scene, double side, const std::string& objective = "moved.y") {
  const double p = scene["parameters"]["p"];
  const double step = side * 1e-6 * (p == 0 ? 1 : p);
  Json beside = scene;
  beside["parameters"]["p"] = p + step;
  const double slope = (value_of(beside, objective) - value_of(scene, objective)) / step;
  ASSERT_NE(slope, 0);
  EXPECT_NEAR(gradient_of(scene, objective).parameters.at("p"), slope, 1e-3 * std::abs(slope));
  EXPECT_NEAR(gradient_of(beside, objective).parameters.at("p"), slope, 1e-3 * std::abs(slope));
}

TEST(Rollout, FreeFallHasItsClosedForm) {
  // Backward Euler falls g h² n (n + 1) / 2.
  const Gradient gradient = gradient_of(block_with(10, R"({"gravity": [0, "-p"]})"), "moved.y");
  EXPECT_NEAR(gradient.value, -10 * 1e-4 * 15, 1e-13);
  EXPECT_NEAR(gradient.parameters.at("p"), -1e-4 * 15, 1e-13);
}

TEST(Rollout, HasTheBitsOfAPlainRun) {
  for (const char* name : {"strings", "fields", "colliders", "bodies", "lab"}) {
    Json json = fixture(name);
    json["parameters"] = {{"zero", 0}};
    json["bodies"][0]["pose"] = {{"angle", "zero"}};
    Simulation simulation(scene_of(json));
    simulation.run();
    Rollout rollout(scene_of(json));
    rollout.run();
    EXPECT_EQ(rollout.simulation().state_hash(), simulation.state_hash()) << name;
  }
}

TEST(Rollout, ReadsParametersSignalsTimeAndMeansInAnObjective) {
  const Json scene =
      block_with(10, R"({"gravity": [0, "-q"], "parameters": {"q": "p^2 / 10"}, "signals": {"s": "p * t"}})");
  const std::string objective = "sqrt(mean((moved.y - s)^2)) / q + mean(t) * exp(moved.y) + log(p) * s";
  EXPECT_EQ(gradient_of(scene, objective).value, value_of(scene, objective));
  expect_one_side(scene, 1, objective);
  // A parameter that follows another has a derivative of its own too, as if it were set.
  EXPECT_NEAR(gradient_of(scene, "moved.y").parameters.at("q"), -1e-4 * 15, 1e-13);
}

TEST(Rollout, GivesTheSameBitsThroughCheckpoints) {
  Json json = fixture("bodies");
  json["parameters"] = {{"mu", 0.5}};
  json["contact"]["body_friction"] = "mu";
  const auto with_memory = [&](std::size_t bytes) {
    Rollout rollout(scene_of(json), bytes);
    for (int step = 0; step < 37; ++step) {
      rollout.simulation().command("belt", "translation", {-2e-5 * step, 0});
      rollout.step();
    }
    return rollout.gradient("mean(drag.x) + tilt");
  };
  const Gradient whole = with_memory(1 << 20);
  ASSERT_NE(whole.parameters.at("mu"), 0);
  for (const std::size_t bytes : {0, 3000}) {
    const Gradient replayed = with_memory(bytes);
    EXPECT_EQ(replayed.parameters, whole.parameters);
    EXPECT_EQ(replayed.fill.at("cushion"), whole.fill.at("cushion"));
    EXPECT_EQ(replayed.commands.at("belt").at("translation"), whole.commands.at("belt").at("translation"));
  }
}

TEST(Rollout, CheckpointsHoldTheMemoryOfBdf2AndOfFeedback) {
  const auto with_memory = [&](std::size_t bytes) {
    Rollout rollout(scene_of(fixture("lab")), bytes);
    rollout.run();
    return rollout.gradient("tip.y").fill.at("arm");
  };
  EXPECT_EQ(with_memory(0), with_memory(1 << 20));
}

TEST(Rollout, GoesOnAfterAGradientAndAfterOneThatWasStopped) {
  const Json scene = block_with(10, R"({"gravity": [0, "-p"]})");
  Rollout rollout(scene_of(scene));
  rollout.step();
  EXPECT_NEAR(rollout.gradient("moved.y").parameters.at("p"), -1e-4, 1e-14);
  rollout.run();
  const auto stop = [](int left) {
    if (left == 2) throw std::runtime_error("stop");
  };
  EXPECT_THROW(std::ignore = rollout.gradient("moved.y", stop), std::runtime_error);
  EXPECT_EQ(rollout.gradient("moved.y").parameters, gradient_of(scene, "moved.y").parameters);
}

TEST(Rollout, DifferentiatesAnySolversRun) {
  Json scene = fixture("strings");
  scene["parameters"] = {{"E", 2e5}};
  scene["materials"]["rubber"]["E"] = "E";
  const double expected = gradient_of(tight(scene), "tip.y").parameters.at("E");
  for (const Json& solver : {Json{{"method", "newton"}}, Json{{"method", "pncg"}}, Json{{"precision", "single"}}}) {
    scene["solver"] = solver;
    EXPECT_NEAR(gradient_of(scene, "tip.y").parameters.at("E"), expected, 1e-3 * std::abs(expected)) << solver;
  }
}

TEST(Seeds, OnPositionsAndProbesAtAnySteps) {
  Json json = tight(fixture("strings"));
  json["parameters"] = {{"p", 0.012}};
  json["bodies"][0]["pixels"]["size"][0] = "p";
  Seeds seeds;
  for (const int step : {0, 5, 12}) {
    Points weights(21, 2);
    for (int i = 0; i < 21; ++i) weights.row(i) << std::sin(i + step), std::cos(3 * i);
    seeds.positions.push_back({step, "arm", weights});
  }
  seeds.probes.push_back({7, "wall", Eigen::Vector2d(1e-5, -2e-5)});
  const auto loss_at = [&](double p) {
    json["parameters"]["p"] = p;
    Simulation simulation(scene_of(json));
    double loss = 0;
    for (int step = 0; step <= 12; ++step, simulation.step()) {
      for (const Seeds::OfPositions& seed : seeds.positions) {
        if (seed.step == step) loss += seed.weights.cwiseProduct(simulation.positions("arm")).sum();
      }
      if (step == 7) loss += seeds.probes[0].weights.dot(simulation.probe("wall"));
    }
    return loss;
  };
  Rollout rollout(scene_of(json));
  rollout.run();
  const double expected = (loss_at(0.012 + 1e-7) - loss_at(0.012 - 1e-7)) / 2e-7;
  EXPECT_NEAR(rollout.gradient(seeds).parameters.at("p"), expected, 1e-6 * std::abs(expected));

  const auto refusal = [&](const Seeds& bad) { return message_of<InputError>([&] { return rollout.gradient(bad); }); };
  EXPECT_THAT(refusal({{{13, "arm", Points::Zero(21, 2)}}}), HasSubstr("not from 0 to 12"));
  EXPECT_THAT(refusal({{{1, "arm", Points::Zero(20, 2)}}}), HasSubstr("need 21 rows"));
  EXPECT_THAT(refusal({{}, {{1, "wall", Values::Zero(1)}}}), HasSubstr("two finite numbers"));
  EXPECT_THAT(refusal({{}, {{1, "wal", Values::Zero(2)}}}), HasSubstr(R"(Did you mean "wall"?)"));
}

TEST(Commands, HaveADerivativeAtEachStep) {
  Json json = tight(fixture("strings"));
  json["colliders"] = Json::parse(R"([{"name": "peg", "shape": "disc", "center": [0.006, -0.0033], "radius": 0.001}])");
  json["contact"]["dhat"] = 0.00025;
  const Scene scene = scene_of(json);
  // Each command is nudged at step 4 alone.
  const auto run = [&](const std::string& key, double nudge) {
    Rollout rollout(scene);
    Simulation& simulation = rollout.simulation();
    const Points held = simulation.positions("arm").topRows(3);
    for (int step = 1; step <= 6; ++step) {
      const auto extra = [&](const std::string& own) { return own == key && step == 4 ? nudge : 0; };
      if (step > 2) simulation.command("cable", "tension", 2.0 * step + 1e4 * extra("tension"));
      simulation.move_collider("peg", {0.006, -0.0033 + 3e-5 * step + extra("position")});
      Points targets = held;
      targets(1, 1) += extra("targets");
      simulation.set_targets("clamp", targets);
      Points forces = Points::Constant(3, 2, 0.1);
      forces(2, 0) += 1e4 * extra("forces");
      simulation.set_forces("push", forces);
      rollout.step();
    }
    return rollout.gradient("mean(tip.y + moved.x)");
  };
  const Gradient gradient = run("", 0);
  const auto expect_slope = [&](const std::string& name, const std::string& key, int column, double scale) {
    const double expected = (run(key, 1e-8).value - run(key, -1e-8).value) / (2e-8 * scale);
    ASSERT_NE(expected, 0) << key;
    EXPECT_NEAR(gradient.commands.at(name).at(key)(3, column), expected, 1e-4 * std::abs(expected)) << key;
  };
  expect_slope("cable", "tension", 0, 1e4);
  expect_slope("peg", "position", 1, 1);
  expect_slope("clamp", "targets", 3, 1);
  expect_slope("push", "forces", 4, 1e4);
  EXPECT_EQ(gradient.commands.at("cable").at("tension")(1, 0), 0);
  EXPECT_EQ(gradient.commands.size(), 4);
}

/// Between the adjoint and central differences, over all elements.
double cosine_of_map(Json scene, int body, const std::string& key, const std::string& objective) {
  const std::string name = scene["bodies"][body]["name"];
  Json& map = scene["bodies"][body][key];
  const int count = static_cast<int>(gradient_of(tight(fixture("strings")), "t").fill.at(name).size());
  map = Json::array();
  for (int t = 0; t < count; ++t) map.push_back(0.6 + 0.3 * std::sin(1.7 * t));
  const Gradient gradient = gradient_of(scene, objective);
  const Values& adjoint = (key == "fill" ? gradient.fill : gradient.e_scale).at(name);
  Values expected(count);
  for (int t = 0; t < count; ++t) {
    const double value = map[t];
    map[t] = value + 1e-5;
    expected[t] = value_of(scene, objective) / 2e-5;
    map[t] = value - 1e-5;
    expected[t] -= value_of(scene, objective) / 2e-5;
    map[t] = value;
  }
  EXPECT_NEAR(adjoint.norm() / expected.norm(), 1, 1e-5);
  return adjoint.normalized().dot(expected.normalized());
}

TEST(Maps, FillAndScaleOnPixelsAndOnAnUnevenMesh) {
  const Json scene = tight(fixture("strings"));
  for (const int body : {0, 1}) {
    EXPECT_GT(cosine_of_map(scene, body, "fill", "moved.y"), 1 - 1e-8);
    EXPECT_GT(cosine_of_map(scene, body, "fill", "wall.y + support.x"), 1 - 1e-8);
    EXPECT_GT(cosine_of_map(scene, body, "E_scale", "mean(tip.y)"), 1 - 1e-8);
  }
}

TEST(Maps, AnEmptyElementStillHasASlope) {
  Json scene = tight(fixture("strings"));
  scene["parameters"] = {{"p", 0}};
  scene["bodies"][1]["fill"][2] = "p / 128";  // so that the difference's step is far below "min_fill"
  expect_one_side(scene, 1);
  const Gradient gradient = gradient_of(scene, "moved.y");
  EXPECT_EQ(gradient.fill.at("bob")[2], 128 * gradient.parameters.at("p"));
}

TEST(Kinks, ACableWithNoTensionCountsAsTaut) {
  Json scene = tight(fixture("strings"));
  scene["parameters"] = {{"p", 0}};
  scene["actuators"][1]["tension"] = "100 * p";
  expect_one_side(scene, 1);
}

TEST(Kinks, OfEqualPixelSizesTheFirstBodysSetsTheScaleOfContact) {
  for (const int body : {0, 1}) {
    Json scene = tight(fixture("bodies"));
    scene["parameters"] = {{"p", 0.0032}};
    scene["bodies"][0]["pixels"].update({{"size", {0.0128, 0.002}}, {"grid", {4, 1}}});
    scene["bodies"][1]["pixels"].update({{"size", {0.0064, 0.004}}, {"grid", {2, 2}}});
    scene["bodies"][body]["pixels"]["size"][0] = body == 0 ? "4 * p" : "2 * p";
    expect_one_side(scene, body == 0 ? 1 : -1);
  }
}

TEST(Kinks, FrictionAtZeroHasTheSlopeAboveIt) {
  Json scene = tight(fixture("bodies"));
  scene["parameters"] = {{"p", 0}};
  scene["contact"]["body_friction"] = "p";
  expect_one_side(scene, 1, "moved.x");
  for (const int body : {0, 2}) scene["bodies"][body].erase("mu");
  expect_one_side(scene, 1, "moved.x");
}

TEST(Kinks, ASpringOfNoLengthIsSmooth) {
  expect_one_side(block_with(0, R"({"gravity": [0, "p"], "actuators": [
    {"name": "tie", "type": "spring", "body": "block", "at": [0, 0.005], "to": {"at": [0, 0.005]}, "stiffness": 500}]})"),
                  1);
}

TEST(Refusals, NameTheParameterAndItsPlace) {
  const auto refusal = [](double p, const std::string& changes) {
    const Gradient gradient = gradient_of(block_with(p, changes), "moved.y");
    EXPECT_EQ(gradient.parameters.count("p"), 0) << changes;
    return gradient.refused.count("p") > 0 ? gradient.refused.at("p") : "";
  };
  EXPECT_THAT(refusal(1, R"({"parameters": {"n": "2 * p"}, "solver": {"max_iterations": "100 * n"}, "damping": "p"})"),
              HasSubstr("whole number in solver.max_iterations"));
  EXPECT_THAT(refusal(0.05, R"({"duration": "p"})"), HasSubstr("only by jumps, in duration"));
  EXPECT_THAT(refusal(2.5, R"json({"gravity": [0, "floor(p)"]})json"), HasSubstr("in gravity[1]"));
  EXPECT_THAT(refusal(0.025, R"json({"gravity": [0, "ramp(t, p, p)"]})json"), HasSubstr("in gravity[1]"));
  EXPECT_THAT(refusal(0.025, R"({"gravity": [0, {"keyframes": [["p", 0], ["p", 1]]}]})"), HasSubstr("keyframes[1][0]"));
  EXPECT_THAT(refusal(0, R"json({"gravity": [0, "sqrt(p)"]})json"), HasSubstr("infinite"));
  EXPECT_EQ(gradient_of(block_with(1, "{}"), "moved.y").parameters.at("p"), 0) << "an idle one does have a slope";
}

TEST(Refusals, OfObjectives) {
  Json scene = block_with(1, "{}");
  scene["probes"].push_back({{"name", "patch"}, {"type", "contact_length"}, {"body", "block"}});
  const auto refusal = [&](const char* text) {
    return message_of<InputError>([&] { return gradient_of(scene, text); });
  };
  EXPECT_THAT(refusal("mean(patch)"), HasSubstr(R"(probe "patch" has no derivative)"));
  EXPECT_THAT(refusal("moved"), HasSubstr("moved.x or moved.y"));
  EXPECT_THAT(refusal("moved.z"), HasSubstr("moved.x or moved.y"));
  EXPECT_THAT(refusal("pach"), HasSubstr(R"(Did you mean "patch"?)"));
  EXPECT_THAT(refusal("mean(mean(t))"), HasSubstr("a mean within a mean"));
  EXPECT_THAT(refusal("log(moved.y)"), HasSubstr("has no derivative"));
  EXPECT_THAT(refusal(""), HasSubstr("needs a number"));
}

TEST(Refusals, OfRunsThatLeaveTheEquations) {
  Rollout disturbed(scene_of(block_with(1, "{}")));
  disturbed.step();
  disturbed.simulation().grab("block", 0, {0, 1});
  EXPECT_THAT(message_of<InputError>([&] { disturbed.step(); }), HasSubstr("a grab has no derivative"));
  disturbed.simulation().set_pose("block", {});
  EXPECT_THAT(message_of<InputError>([&] { return disturbed.gradient("t"); }), HasSubstr("Start a new rollout"));

  const Json blocked = block_with(1, R"({"colliders": [{"name": "floor", "shape": "ground", "height": -0.01}],
    "actuators": [{"name": "ram", "type": "hold", "body": "block", "translation": [0, "-t"]}]})");
  EXPECT_THAT(message_of<SolveError>([&] { return gradient_of(blocked, "moved.y"); }),
              HasSubstr(R"(hold "ram" is blocked)"));
}

}  // namespace
}  // namespace pliant::testing
