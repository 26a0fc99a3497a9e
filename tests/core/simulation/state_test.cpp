// Simulation: placing bodies and reading the state.

#include <cmath>

#include "core/simulation/rig.hpp"

namespace pliant::test {
namespace {

// Placing

TEST(Placing, APoseIsRelativeToRestAndAboutTheCentreOfMass) {
  Simulation simulation(rig());
  simulation.set_pose("block", {.translation = {0, -3 * mm}, .angle = 1});
  simulation.set_pose("block", {.translation = {3 * mm, 0}, .angle = 7, .velocity = {0.1, 0}, .omega = 5});
  const Points rest = rest_of(simulation, 1);
  for (int i = 0; i < rest.rows(); ++i) {
    const Vector2d r = rest.row(i).transpose() - Vector2d(0, 10 * mm);
    const Vector2d arm(std::cos(7) * r.x() - std::sin(7) * r.y(), std::sin(7) * r.x() + std::cos(7) * r.y());
    EXPECT_TRUE(simulation.positions("block").row(i).transpose().isApprox(Vector2d(3 * mm, 10 * mm) + arm));
    EXPECT_TRUE(simulation.velocities("block").row(i).transpose().isApprox(Vector2d(0.1 - 5 * arm.y(), 5 * arm.x())));
  }
  EXPECT_NEAR(simulation.probe("turn")[0], 7, 1e-12) << "probes are up to date at once, with whole turns";
  EXPECT_EQ(simulation.time(), 0);
  simulation.step();
  EXPECT_NEAR(simulation.probe("turn")[0], 7.01, 1e-5);
  EXPECT_NEAR(simulation.probe("drift").x(), 0.1, 1e-5);
}

TEST(Placing, ARigidBodyReportsThePoseThatItWasGiven) {
  Simulation simulation(rig());
  simulation.set_pose("stone", {.translation = {mm, 2 * mm}, .angle = 4, .velocity = {0.1, -0.2}, .omega = 5});
  const RigidState state = simulation.rigid_state("stone");
  EXPECT_TRUE(state.position.isApprox(Vector2d(11 * mm, 12 * mm)));
  EXPECT_NEAR(state.angle, 4 - 4 * std::acos(0), 1e-12);
  EXPECT_TRUE(state.velocity.isApprox(Vector2d(0.1, -0.2)));
  EXPECT_NEAR(state.omega, 5, 1e-9);
  EXPECT_TRUE(state.deformation.isApprox(Eigen::Matrix2d{{std::cos(4), -std::sin(4)}, {std::sin(4), std::cos(4)}}));
  simulation.step();
  EXPECT_TRUE(simulation.rigid_state("stone").position.isApprox(state.position + 0.002 * state.velocity, 1e-6));
}

TEST(Placing, NodesAreTakenAsGiven) {
  Simulation simulation(damped_rig());
  Points positions = rest_of(simulation, 1);
  positions.col(0) *= 1.2;
  const Points velocities = Points::Constant(9, 2, 0.01);
  simulation.set_nodes("block", positions, velocities);
  EXPECT_EQ(simulation.positions("block"), positions);
  EXPECT_EQ(simulation.velocities("block"), velocities);
  simulation.run();
  EXPECT_LT(simulation.field("block", Field::strain).maxCoeff(), 1e-6) << "it springs back";
  EXPECT_NEAR(simulation.probe("drift").y(), 0.01, 1e-5);
}

TEST(Placing, HeldNodesReturnToTheirTargets) {
  Simulation simulation(rig());
  simulation.set_pose("paddle", {.translation = {0, 3 * mm}});
  EXPECT_NE(simulation.positions("paddle"), rest_of(simulation, 3));
  simulation.step();
  EXPECT_EQ(simulation.positions("paddle"), rest_of(simulation, 3));
}

TEST(Placing, ABodyPutNextToAnotherMeetsIt) {
  Simulation simulation(rig());
  simulation.step();
  simulation.set_pose("block", {.translation = {-8.4997 * mm, 0}, .velocity = {-2, 0}});
  EXPECT_GT(simulation.probe("touch").x(), 0);
  simulation.step();
  EXPECT_GT(simulation.positions("block")(1, 0), -9.5 * mm);
}

TEST_F(BusyRig, RefusesToPlaceABodyInAnything) {
  const auto move = [&](const char* body, double x, double y) {
    return [this, body, x, y] { simulation.set_pose(body, {.translation = {x * mm, y * mm}}); };
  };
  expect_refused(move("block", 9.5, 0.3), R"(body "block" and body "stone")");
  expect_refused(move("paddle", 10.2, 0.2), R"(is inside body "block")");
  expect_refused(move("block", 0, -30), R"(collider "floor")");
  expect_refused(move("stone", -10, 10), R"(collider "ball")");
}

TEST_F(BusyRig, RefusesImpossiblePlacements) {
  const Points rest = rest_of(simulation, 1);
  const Points still = Points::Zero(9, 2);
  Points mirrored = rest;
  mirrored.col(0) *= -1;
  Points bent = rest_of(simulation, 2);
  bent(2, 1) -= 0.2 * mm;
  expect_refused([&] { simulation.set_nodes("block", mirrored, still); }, "invert element 0");
  expect_refused([&] { simulation.set_nodes("block", still, still); }, "flatten");
  expect_refused([&] { simulation.set_nodes("stone", bent, still.topRows(6)); }, "rigid piece");
  expect_refused([&] { simulation.set_nodes("block", rest.topRows(8), still); }, "need 9 rows");
  expect_refused([&] { simulation.set_nodes("block", rest, {}); }, "need 9 rows");
  expect_refused([&] { simulation.set_nodes("block", rest, Points::Constant(9, 2, nan)); }, "must be finite");
  expect_refused([&] { simulation.set_nodes("blok", rest, still); }, R"(Did you mean "block"?)");
  expect_refused([&] { simulation.set_pose("floor", {}); }, "no body");
  for (const Pose& pose :
       {Pose{.translation = {0, nan}}, Pose{.angle = inf}, Pose{.velocity = {inf, 0}}, Pose{.omega = nan}}) {
    expect_refused([&] { simulation.set_pose("block", pose); }, "must be finite");
  }
}

// Reading

TEST(Reading, TheStartCanBeReadBeforeAnyStep) {
  const Simulation simulation(rig());
  EXPECT_EQ(simulation.positions("arm"), rest_of(simulation, 0));
  EXPECT_EQ(simulation.velocities("block"), Points::Zero(9, 2));
  EXPECT_EQ(simulation.contact_forces("stone"), Points::Zero(6, 2));
  EXPECT_THAT(simulation.probe("tip"), testing::ElementsAre(0, 0));
  EXPECT_THAT(simulation.probe("area"), testing::ElementsAre(testing::DoubleNear(2 * mm * mm, 1e-18)));
  EXPECT_EQ(simulation.collider_position("floor"), Vector2d(0, -10 * mm));
  EXPECT_TRUE(simulation.rigid_state("arm").position.isApprox(Vector2d(2.5 * mm, 0), 0.1));
  EXPECT_THAT(simulation.state_hash(), testing::MatchesRegex("[0-9a-f]{16}"));
}

TEST(Reading, TheHashSeesOneBitOfAVelocity) {
  Simulation simulation(rig());
  Points velocities = Points::Ones(9, 2);
  simulation.set_nodes("block", rest_of(simulation, 1), velocities);
  const std::string before = simulation.state_hash();
  velocities(8, 1) = std::nextafter(1.0, 2.0);
  simulation.set_nodes("block", rest_of(simulation, 1), velocities);
  EXPECT_NE(simulation.state_hash(), before);
}

TEST(Velocity, UnderBackwardEulerIsTheLastStepsMotion) {
  Simulation simulation(damped_rig());
  simulation.command("air", "pressure", 2e4);
  for (const Layout::Body& body : simulation.layout().bodies) {
    simulation.set_gravity({1, 0});
    const Points before = simulation.positions(body.name);
    simulation.step();
    const Points motion = simulation.positions(body.name) - before;
    EXPECT_LE((0.002 * simulation.velocities(body.name) - motion).norm(), 1e-15) << body.name;
  }
}

TEST(Reading, ContactForcesCarryTheWeightAndSumToTheProbe) {
  Simulation simulation(rig());
  simulation.set_pose("block", {.translation = {0, -18.88 * mm}});
  simulation.set_gravity({1, -10});
  for (int i = 0; i < 50; ++i) simulation.step();
  const Points forces = simulation.contact_forces("block");
  const Vector2d total = forces.colwise().sum();
  EXPECT_TRUE(total.isApprox(-1000 * 4 * mm * mm * Vector2d(1, -10), 0.02)) << total;
  EXPECT_TRUE(total.isApprox(simulation.probe("touch"), 1e-9));
  for (int i = 0; i < 9; ++i) EXPECT_EQ(forces(i, 1) > 0, i % 3 == 0) << "only the lowest nodes touch";
}

TEST(Reading, FieldsOfAUniformSqueezeMatchTheirClosedForms) {
  Simulation simulation(rig());
  constexpr double stretch = 0.8;
  Points positions = rest_of(simulation, 1);
  positions.col(0) *= stretch;
  simulation.set_nodes("block", positions, Points::Zero(9, 2));

  // With F = diag(s, 1): σxx − σyy = μ (s² − 1) / s, σyy = σzz = λ ln(s) / s, and the only strain is (s² − 1) / 2.
  const double deviation = 1e6 / 2.8 * (stretch * stretch - 1) / stretch;
  const double lateral = 0.4e6 / (1.4 * 0.2) * std::log(stretch) / stretch;
  const double strain = (stretch * stretch - 1) / 2;
  for (const auto& [field, expected] :
       {std::pair{Field::stress, -deviation}, std::pair{Field::signed_stress, deviation + lateral},
        std::pair{Field::strain, -strain * 2 / 3}, std::pair{Field::signed_strain, strain}}) {
    EXPECT_TRUE(simulation.field("block", field).isApprox(Eigen::VectorXd::Constant(8, expected), 1e-9)) << expected;
  }
  EXPECT_EQ(simulation.field("paddle", Field::stress), Eigen::VectorXd::Zero(2));
}

TEST_F(BusyRig, RefusesToReadWhatIsNotThere) {
  const auto refused = [&](auto read, const char* words) { expect_refused([&] { std::ignore = read(); }, words); };
  refused([&] { return simulation.probe("tipp"); }, R"(Did you mean "tip"?)");
  refused([&] { return simulation.positions("ball"); }, "no body");
  refused([&] { return simulation.velocities("ball"); }, "no body");
  refused([&] { return simulation.contact_forces("ball"); }, "no body");
  refused([&] { return simulation.field("ball", Field::stress); }, "no body");
  refused([&] { return simulation.rigid_state("block"); }, "no rigid piece 0");
  refused([&] { return simulation.rigid_state("arm", 1); }, "no rigid piece 1");
  refused([&] { return simulation.rigid_state("arm", -1); }, "no rigid piece -1");
  refused([&] { return simulation.collider_position("arm"); }, "no collider");
  refused([&] { return simulation.command_value("air", "force"); }, R"(has no "force")");
}

}  // namespace
}  // namespace pliant::test
