// Every number of a scene becomes a parameter, and every probe's derivative by it is set beside a finite difference.

#include <cmath>
#include <set>

#include "gradients/support.hpp"

namespace pliant::testing {
namespace {

/// Multiplies each number by 1 + its parameter, so that all derivatives are comparable. `places` gets their paths.
void parameterise(Json& value, const std::string& path, std::vector<std::string>& places) {
  const std::set<std::string> stepwise = {"pliant",  "duration", "grid",      "triangles", "nodes",
                                          "eyelets", "elements", "tolerance", "order",     "indices"};
  if (value.is_number()) {
    const std::string name = "p" + std::to_string(places.size());
    value = value == 0 ? "0.001 * " + name : value.dump() + " * (1 + " + name + ")";
    places.push_back(path);
  } else if (value.is_structured()) {
    for (const auto& item : value.items()) {
      if (stepwise.count(item.key()) == 0) parameterise(item.value(), path + "." + item.key(), places);
    }
  }
}

std::vector<std::string> objectives_of(const Layout& layout) {
  std::vector<std::string> objectives;
  for (const Layout::Probe& probe : layout.probes) {
    const std::string part = probe.size == 1 ? probe.name : "(" + probe.name + ".x + 2 * " + probe.name + ".y)";
    objectives.push_back(part);
    objectives.push_back("mean(" + part + " * t)");
  }
  return objectives;
}

Eigen::ArrayXd values_at(Scene scene, const std::string& name, double value, const std::vector<std::string>& texts) {
  scene.set_parameter(name, value);
  Simulation simulation(scene);
  std::vector<Objective> objectives;
  objectives.reserve(texts.size());
  for (const std::string& text : texts) objectives.emplace_back(simulation, text);
  for (int step = 0; step < simulation.layout().steps; ++step) {
    simulation.step();
    for (Objective& objective : objectives) objective.observe(simulation);
  }
  Eigen::ArrayXd values(texts.size());
  for (int i = 0; i < values.size(); ++i) values[i] = objectives[i].value(simulation);
  return values;
}

/// One-sided, and still of second order, where the number may not go below 0.
Eigen::ArrayXd differences(const Scene& scene, const std::string& name, const std::vector<std::string>& objectives,
                           double step) {
  const auto at = [&](double value) { return values_at(scene, name, value, objectives); };
  try {
    return (at(step) - at(-step)) / (2 * step);
  } catch (const InputError&) {
    return (4 * at(step) - 3 * at(0) - at(2 * step)) / (2 * step);
  }
}

void expect_every_derivative(Json json) {
  std::vector<std::string> places;
  parameterise(json, "", places);
  for (std::size_t i = 0; i < places.size(); ++i) json["parameters"]["p" + std::to_string(i)] = 0;
  const Scene scene = scene_of(tight(json));

  Rollout rollout(scene);
  rollout.run();
  ASSERT_EQ(rollout.simulation().statistics().unconverged_steps, 0);
  const std::vector<std::string> objectives = objectives_of(rollout.simulation().layout());
  std::vector<Gradient> gradients;
  std::vector<double> scales;
  for (const std::string& objective : objectives) {
    const Gradient& gradient = gradients.emplace_back(rollout.gradient(objective));
    ASSERT_THAT(gradient.refused, ::testing::IsEmpty());
    double& scale = scales.emplace_back();
    for (const auto& [name, derivative] : gradient.parameters) scale = std::max(scale, std::abs(derivative));
    ASSERT_GT(scale, 0) << objective;
  }

  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::string name = "p" + std::to_string(i);
    const auto allowed = [&](int k, double expected) { return 1e-4 * std::abs(expected) + 1e-6 * scales[k]; };
    const auto agrees = [&](const Eigen::ArrayXd& values) {
      for (int k = 0; k < values.size(); ++k) {
        if (!(std::abs(gradients[k].parameters.at(name) - values[k]) <= allowed(k, values[k]))) return false;
      }
      return true;
    };
    // A step may cross a kink of friction or be lost in rounding, but one step must serve for every objective.
    Eigen::ArrayXd expected;
    for (const double step : {5e-6, 1e-7, 5e-5}) {
      if (agrees(expected = differences(scene, name, objectives, step))) break;
    }
    for (int k = 0; k < expected.size(); ++k) {
      // Each is held to its own size, as far as the differences have the digits.
      EXPECT_NEAR(gradients[k].parameters.at(name), expected[k], allowed(k, expected[k]))
          << objectives[k] << " by " << places[i];
    }
  }
}

/// With the parts of its energy, its work, the torque of one actuator, and a formula of those.
Json with_accounts(Json scene, const std::string& actuator) {
  Json& probes = scene["probes"];
  for (const std::string part : {"elastic", "dissipated"})
    probes.push_back({{"name", "all_" + part}, {"type", "energy"}, {"part", part}});
  probes.push_back({{"name", "all_energy"}, {"type", "energy"}});
  probes.push_back({{"name", "all_work"}, {"type", "work"}});
  probes.push_back({{"name", "moment"}, {"type", "torque"}, {"actuator", actuator}, {"about", {0.001, -0.002}}});
  probes.push_back({{"name", "formula"}, {"type", "expression"}, {"expression", "all_work * moment * t"}});
  return scene;
}

TEST(EveryNumber, OfStringsHoldsAndSignals) { expect_every_derivative(with_accounts(fixture("strings"), "stay")); }
TEST(EveryNumber, OfFieldsAndRigidPieces) { expect_every_derivative(with_accounts(fixture("fields"), "pole")); }
TEST(EveryNumber, OfWeldsServosAndPointsBetweenNodes) { expect_every_derivative(fixture("joints")); }
TEST(EveryNumber, OfRollersAndHoldsThatLetGo) { expect_every_derivative(fixture("rollers")); }
TEST(EveryNumber, OfFrictionInEyelets) { expect_every_derivative(fixture("eyelets")); }
TEST(EveryNumber, OfColliders) { expect_every_derivative(fixture("colliders")); }
TEST(EveryNumber, OfBodiesInContact) { expect_every_derivative(fixture("bodies")); }

TEST(EveryNumber, OfAPressedBlockThatSticksAndSlips) {
  expect_every_derivative(with_accounts(fixture("press"), "hand"));
}

TEST(EveryNumber, OfTheSameAtRest) {
  Json scene = with_accounts(fixture("press"), "hand");
  scene["integrator"] = "static";
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfDirectionalFriction) {
  Json scene = fixture("press");
  scene["bodies"][0]["directional_friction"] = {{"along", {1, 0.1}}, {"forward", 0.3}, {"backward", 1.2}};
  scene["bodies"][1]["directional_friction"] = {{"along", {0.3, 1}}, {"forward", 0.6}, {"backward", 1.1}};
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfWater) {
  // Its elastic energy is too near the rounding of its rigid piece's for finite differences.
  Json scene = fixture("water");
  scene["probes"].push_back({{"name", "lost"}, {"type", "energy"}, {"part", "dissipated"}});
  scene["probes"].push_back({{"name", "done"}, {"type", "work"}});
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfWaterOnASheetThatHasADepth) {
  Json scene = fixture("water");
  scene.update({{"plane", "stress"}, {"depth", 0.02}, {"duration", 0.004}});
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfWaterWithNoSurfaceUnderBackwardEuler) {
  Json scene = fixture("water");
  scene.update({{"integrator", "euler"}, {"duration", 0.006}});
  scene["fluid"].erase("level");
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfARoundFloatAtRest) {
  expect_every_derivative(Json::parse(R"({"pliant": 2, "plane": "axisymmetric", "integrator": "static", "dt": 1,
      "gravity": ["0", -9.81], "fluid": {"density": 1020, "level": 0.001}, "materials": {"gel": {"E": 9000, "density": 600}},
      "bodies": [{"name": "ring", "material": "gel", "pixels": {"size": [0.02, 0.01], "center": [0.021, 0.0003], "grid": [2, 1]}}],
      "probes": [{"name": "top", "type": "position", "body": "ring", "nodes": {"side": "top"}}]})"));
}

TEST(EveryNumber, OfContactWithItsScalesGiven) {
  Json scene = fixture("bodies");
  scene["contact"].update({{"dhat", 0.00045}, {"body_kappa", 3e4}, {"epsv", 0.02}});
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfNodeContact) {
  Json scene = fixture("bodies");
  scene["contact"]["bodies"] = "node";
  scene["duration"] = 0.008;
  // It reaches a pixel and a half.
  scene["bodies"][0]["pixels"]["center"][1] = -0.0052;
  scene["bodies"][2]["pixels"]["center"][1] = 0.0105;
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfRubbersJointsSyringesAndFeedback) {
  expect_every_derivative(with_accounts(fixture("lab"), "wrist"));
}

TEST(EveryNumber, OfTheSameInPlaneStressUnderBackwardEuler) {
  Json scene = fixture("lab");
  scene.update({{"plane", "stress"}, {"integrator", "euler"}, {"duration", 0.006}});
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfRoundPartsCordsAndAir) { expect_every_derivative(with_accounts(fixture("round"), "foot")); }

TEST(EveryNumber, OfRubbersThatLockUp) {
  Json scene = fixture("rubbers");
  expect_every_derivative(scene);
  scene["plane"] = "stress";
  expect_every_derivative(scene);
}

TEST(EveryNumber, OfCrushedSixNodeTriangles) { expect_every_derivative(fixture("needle")); }

TEST(EveryNumber, OfALoadPath) {
  Json scene = fixture("fields");
  scene.update({{"integrator", "static"}, {"duration", 0.009}, {"depth", 0.3}});
  expect_every_derivative(scene);
}

}  // namespace
}  // namespace pliant::testing
