// Simulation: time and commands.

#include "core/simulation/rig.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string hash_after_run(Simulation& simulation) {
  simulation.run();
  return simulation.state_hash();
}

std::string hash_after_run(const Scene& scene) {
  Simulation simulation(scene);
  return hash_after_run(simulation);
}

// Time

TEST(Time, RunStopsAtTheDurationAndStepGoesOn) {
  Simulation simulation(rig());
  EXPECT_EQ(simulation.time(), 0);
  simulation.step();
  simulation.run();
  simulation.run();
  EXPECT_EQ(simulation.statistics().steps, 10);
  EXPECT_EQ(simulation.time(), 10 * 0.002);
  simulation.step();
  EXPECT_EQ(simulation.statistics().steps, 11);
}

TEST(Time, ASimulationOutlivesItsSceneAndSurvivesAMove) {
  Scene scene = rig();
  scene.set_parameter("P", 2e4);
  const std::string expected = hash_after_run(scene);
  Simulation first(scene);
  scene.set_parameter("P", 0.0);
  const Simulation::Snapshot start = first.snapshot();
  first.step();
  Simulation second(std::move(first));
  EXPECT_EQ(hash_after_run(second), expected);
  Simulation third(scene);
  third = std::move(second);
  third.restore(start);
  EXPECT_EQ(hash_after_run(third), expected);
}

TEST(Time, ABadSceneIsRefusedWithItsPlace) {
  Scene scene = rig();
  scene.set("materials.rubber.nu", 0.5);
  EXPECT_THAT([&] { Simulation{scene}; },
              testing::Throws<InputError>(testing::Property(&InputError::path, "materials.rubber.nu")));
}

TEST(Time, ASignalOutOfRangeStopsTheRunAndACommandCanMendIt) {
  Scene scene = rig();
  scene.set("actuators[4].stretch", "1 - 2 * ramp(t, 5 ms, 5 ms)");
  scene.set_parameter("P", 2e4);
  Simulation simulation(scene);
  Simulation untroubled(scene);
  EXPECT_THAT([&] { simulation.run(); },
              ThrowsMessage<InputError>(testing::AllOf(HasSubstr("actuators[4].stretch"), HasSubstr("t = 0.006"))));
  EXPECT_EQ(simulation.statistics().steps, 2);
  EXPECT_EQ(simulation.command_value("muscle", "stretch")[0], 1);
  simulation.command("muscle", "stretch", 1);
  untroubled.command("muscle", "stretch", 1);
  EXPECT_EQ(hash_after_run(simulation), hash_after_run(untroubled));
}

TEST_F(BusyRig, AStepThatFailsKeepsTheStateAndCanBeTriedAgain) {
  const std::string before = present_of(simulation);
  const Simulation::Snapshot start = simulation.snapshot();
  simulation.step();
  const Points expected = simulation.positions("arm");

  // The second is too large to compute with.
  for (const auto& [pressure, gravity, words] :
       {std::tuple{1e8, 0.0, R"("air")"}, std::tuple{2e4, 1e300, "too large"}}) {
    simulation.restore(start);
    simulation.command("air", "pressure", pressure);
    simulation.set_gravity({0, gravity});
    EXPECT_THAT([&] { simulation.step(); }, ThrowsMessage<SolveError>(HasSubstr(words)));
    EXPECT_EQ(present_of(simulation), before);
    EXPECT_EQ(simulation.command_value("air", "pressure")[0], 2e4);

    // The solver's factorisation has moved on, so the answer is the same to its tolerance, not to the bit.
    simulation.command("air", "pressure", 2e4);
    simulation.set_gravity({0, 0});
    simulation.step();
    const double motion = 0.002 * simulation.velocities("block").cwiseAbs().maxCoeff();
    EXPECT_LT((simulation.positions("arm") - expected).cwiseAbs().maxCoeff(), 2e-4 * motion);
  }
}

TEST(Time, AStepThatRunsOutOfIterationsIsCounted) {
  Scene scene = rig();
  scene.set("solver.max_iterations", 1);
  scene.set_parameter("P", 1e5);
  Simulation simulation(scene);
  simulation.step();
  EXPECT_EQ(simulation.statistics().unconverged_steps, 1);
  EXPECT_EQ(simulation.statistics().iterations, 1);
}

TEST_F(BusyRig, ResetDropsEveryChange) {
  simulation.set_parameter("P", 1e4);
  simulation.set_gravity({1, 2});
  simulation.move_collider("ball", {0, 15 * mm});
  simulation.set_pose("stone", {.angle = 1, .omega = 3});
  simulation.step();
  EXPECT_GT(simulation.statistics().factorizations, 0);
  simulation.reset();
  EXPECT_THAT(simulation.statistics(), testing::FieldsAre(0, 0, 0, 0, 0, 0));
  Simulation fresh(rig());
  EXPECT_EQ(future_of(simulation), future_of(fresh));
}

TEST_F(BusyRig, ASnapshotHoldsTheCommandsAndServesManyTimes) {
  const Simulation::Snapshot snapshot = simulation.snapshot();
  const std::string expected = hash_after_run(simulation);
  for (int i = 0; i < 2; ++i) {
    simulation.release("push");
    simulation.command("air", "pressure", -1e4);
    simulation.restore(snapshot);
    EXPECT_EQ(simulation.time(), 0.002);
    EXPECT_EQ(hash_after_run(simulation), expected);
  }
}

TEST_F(BusyRig, RefusesSnapshotsThatAreNotItsOwn) {
  expect_refused([&] { simulation.restore({}); }, "not taken from this simulation");
  expect_refused([&] { simulation.restore(Simulation(rig()).snapshot()); }, "not taken from this simulation");
}

// Commands

TEST(Commands, ANumberActsAsTheSameSignalWould) {
  struct Case {
    int actuator;
    std::string key;
    double value;
  };
  const std::string idle = hash_after_run(rig());
  for (const auto& [actuator, key, value] :
       {Case{1, "pressure", 2e4}, Case{2, "tension", 5}, Case{3, "reel", mm}, Case{4, "stretch", 0.9},
        Case{4, "transverse", 1.1}, Case{5, "length", 2 * mm}, Case{8, "angle", 0.4}}) {
    Scene scene = rig();
    Simulation simulation(scene);
    const std::string name = simulation.layout().actuators[actuator].name;
    simulation.command(name, key, value);
    scene.set("actuators[" + std::to_string(actuator) + "]." + key, value);
    EXPECT_EQ(hash_after_run(simulation), hash_after_run(scene)) << key;
    EXPECT_NE(simulation.state_hash(), idle) << key;
    EXPECT_THAT(simulation.command_value(name, key), testing::ElementsAre(value));
  }
}

TEST(Commands, AVectorActsAsTheSameSignalWould) {
  const std::string idle = hash_after_run(rig());
  for (const auto& [actuator, key] : {std::pair{6, "field"}, std::pair{7, "force"}, std::pair{8, "translation"}}) {
    Scene scene = rig();
    Simulation simulation(scene);
    const std::string name = simulation.layout().actuators[actuator].name;
    simulation.command(name, key, Vector2d(1e-3, 2e-3));
    const std::string path = "actuators[" + std::to_string(actuator) + "]." + key;
    scene.set(path + "[0]", 1e-3);
    scene.set(path + "[1]", 2e-3);
    EXPECT_EQ(hash_after_run(simulation), hash_after_run(scene)) << key;
    EXPECT_NE(simulation.state_hash(), idle) << key;
    EXPECT_THAT(simulation.command_value(name, key), testing::ElementsAre(1e-3, 2e-3));
  }
}

TEST(Commands, LastFromTheNextStepUntilReleased) {
  Scene scene = rig();
  scene.set("actuators[1].pressure", "1e6 * t");
  Simulation simulation(scene);
  const auto pressure = [&] { return simulation.command_value("air", "pressure")[0]; };
  simulation.command("air", "pressure", 7);
  EXPECT_EQ(pressure(), 0);
  simulation.step();
  simulation.step();
  EXPECT_EQ(pressure(), 7);
  simulation.release("air");
  simulation.step();
  EXPECT_DOUBLE_EQ(pressure(), 6000);
}

TEST(Commands, EachHeldNodeGoesToItsOwnTarget) {
  Simulation simulation(rig());
  const std::vector<int>& nodes = simulation.layout().actuators[0].nodes;
  const auto held = [&]() -> Points { return simulation.positions("arm")(nodes, Eigen::all); };
  const Points rest = held();
  Points targets = rest;
  targets.col(1) *= 1.1;
  targets(1, 0) -= 0.1 * mm;
  simulation.set_targets("clamp", targets);
  simulation.step();
  EXPECT_EQ(held(), targets);
  simulation.release("clamp");
  simulation.step();
  EXPECT_EQ(held(), rest);

  simulation.set_targets("clamp", targets);
  simulation.command("clamp", "translation", Vector2d(0, 0.1 * mm));
  simulation.step();
  EXPECT_TRUE(held().isApprox(rest.rowwise() + Eigen::RowVector2d(0, 0.1 * mm))) << "the later command wins";
}

TEST(Commands, EachNodeFeelsItsOwnForce) {
  Simulation simulation(rig());
  const double per_force = 0.002 / (1000 * 4 * mm * mm);  // dt / mass
  Points forces = Points::Zero(3, 2);
  forces(0, 0) = 0.01;  // on the lowest node
  simulation.set_forces("push", forces);
  simulation.step();
  EXPECT_NEAR(simulation.probe("drift").x(), 0.01 * per_force, 1e-5 * per_force);
  EXPECT_GT(simulation.probe("turn")[0], 0);
  simulation.release("push");
  simulation.step();
  EXPECT_NEAR(simulation.probe("drift").x(), 0.01 * per_force, 1e-5 * per_force);
}

TEST(Commands, AMovedColliderSweepsBodiesBeforeIt) {
  Scene scene = rig();
  scene.add(parts::Collider{.name = "lid", .shape = "box", .center = {0, 15 * mm}, .rx = 7 * mm, .ry = mm});
  Simulation simulation(scene);
  simulation.move_collider("lid", {0, 8 * mm});
  EXPECT_EQ(simulation.collider_position("lid"), Vector2d(0, 15 * mm));
  simulation.step();
  EXPECT_EQ(simulation.collider_position("lid"), Vector2d(0, 8 * mm));
  EXPECT_LT(simulation.positions("block").col(1).maxCoeff(), 7 * mm);
  simulation.release_collider("lid");
  simulation.move_collider("floor", {0, -12 * mm});
  simulation.step();
  EXPECT_EQ(simulation.collider_position("lid"), Vector2d(0, 15 * mm));
  EXPECT_EQ(simulation.collider_position("floor"), Vector2d(0, -12 * mm));
}

TEST(Commands, GravityAcceleratesFreeBodies) {
  Simulation simulation(rig());
  simulation.set_gravity({1, -3});
  simulation.run();
  EXPECT_TRUE(simulation.probe("drift").isApprox(0.02 * Vector2d(1, -3), 1e-4)) << simulation.probe("drift");
  EXPECT_EQ(simulation.positions("paddle"), rest_of(simulation, 3));
}

TEST(Commands, ALiveParameterActsAsTheScenesWould) {
  Scene scene = rig();
  Simulation simulation(scene);
  EXPECT_TRUE(simulation.layout().parameters[0].live);
  simulation.set_parameter("P", 2e4);
  scene.set_parameter("P", 2e4);
  EXPECT_EQ(hash_after_run(simulation), hash_after_run(scene));
}

TEST_F(BusyRig, RefusesUnknownNamesAndSuggestsTheNearest) {
  expect_refused([&] { simulation.command("aire", "pressure", 1); }, R"(Did you mean "air"?)");
  expect_refused([&] { simulation.command("air", "presure", 1); }, R"(Did you mean "pressure"?)");
  expect_refused([&] { simulation.command("cable", "reel", 1); }, R"(It takes "tension")");
  expect_refused([&] { simulation.command("nail", "angle", 1); }, "It takes no command");
  expect_refused([&] { simulation.release(""); }, "no actuator");
  expect_refused([&] { simulation.set_targets("arm", {}); }, "no actuator");
  expect_refused([&] { simulation.set_forces("arm", {}); }, "no actuator");
  expect_refused([&] { simulation.move_collider("block", {0, 0}); }, "no collider");
  expect_refused([&] { simulation.release_collider("bal"); }, R"(Did you mean "ball"?)");
  expect_refused([&] { simulation.set_parameter("Q", 1); }, "no parameter");
}

TEST_F(BusyRig, RefusesCommandsOfTheWrongShape) {
  expect_refused([&] { simulation.command("air", "pressure", Vector2d(1, 1)); }, "one number, not a vector");
  expect_refused([&] { simulation.command("push", "force", 1); }, "a vector, not one number");
  expect_refused([&] { simulation.set_targets("push", Points::Zero(3, 2)); }, R"(of type "hold")");
  expect_refused([&] { simulation.set_forces("clamp", Points::Zero(4, 2)); }, R"(of type "force")");
  expect_refused([&] { simulation.set_targets("motor", Points::Zero(3, 2)); }, "need 4 rows");
  expect_refused([&] { simulation.set_forces("push", {}); }, "need 3 rows");
  expect_refused([&] { simulation.set_parameter("E", 2e6); }, "make a new Simulation");
}

TEST_F(BusyRig, RefusesTargetsThatWouldInvertABody) {
  Points mirrored = rest_of(simulation, 3);
  mirrored.col(0) *= -1;
  expect_refused([&] { simulation.set_targets("motor", mirrored); }, R"(invert element 0 of "paddle")");
}

TEST(Commands, TargetsMayMoveARigidPieceButNotStretchIt) {
  Scene scene = rig();
  scene.add(parts::Hold{"tongs", "stone"});
  Simulation simulation(scene);
  const Points moved = rest_of(simulation, 2).array() + mm;
  simulation.set_targets("tongs", moved);
  EXPECT_THAT([&] { simulation.set_targets("tongs", 1.2 * moved); },
              ThrowsMessage<InputError>(HasSubstr("rigid piece")));
  simulation.step();
  EXPECT_TRUE(simulation.positions("stone").isApprox(moved));
}

TEST_F(BusyRig, RefusesValuesOutOfRange) {
  expect_refused([&] { simulation.command("muscle", "stretch", 0); }, R"(the stretch of "muscle")");
  expect_refused([&] { simulation.command("tether", "length", -1); }, R"(the length of "tether")");
  for (const double bad : {nan, inf}) {
    // The bad value comes last, after others that must not be kept either.
    Points rows = Points::Ones(4, 2);
    rows(3, 1) = bad;
    expect_refused([&] { simulation.command("air", "pressure", bad); }, R"(the pressure of "air")");
    expect_refused([&] { simulation.command("push", "force", Vector2d(1, bad)); }, R"(the force of "push")");
    expect_refused([&] { simulation.set_targets("motor", rows); }, "row 3");
    expect_refused([&] { simulation.set_forces("push", rows.bottomRows(3)); }, "row 2");
    expect_refused([&] { simulation.move_collider("ball", {1, bad}); }, R"(the position of "ball")");
    expect_refused([&] { simulation.set_gravity({1, bad}); }, "gravity");
    expect_refused([&] { simulation.set_parameter("P", bad); }, R"(parameter "P")");
  }
}

}  // namespace
}  // namespace pliant::test
