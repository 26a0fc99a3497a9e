// Simulation: pulling a body by hand.

#include "core/simulation/rig.hpp"

namespace pliant::test {
namespace {

/// A square of 4 × 4 pixels, whose node 12 is its centre and node 22 the middle of its right side.
Scene square_to_grab(const char* kind, double side, double dt) {
  Scene scene = Scene::parse(R"({"pliant": 2, "parameters": {"side": 1}, "duration": 1000,
    "bodies": [{"name": "square", "pixels": {"grid": [4, 4], "size": ["side", "side"]}}]})");
  scene.set("bodies[0].kind", kind);
  scene.set_parameter("side", side);
  scene.set("dt", dt);
  return scene;
}

Vector2d pull_for(Simulation& simulation, int steps, int node, const Vector2d& target) {
  simulation.grab("square", node, target);
  for (int i = 0; i < steps; ++i) simulation.step();
  EXPECT_EQ(simulation.statistics().unconverged_steps, 0);
  return simulation.positions("square").row(node);
}

TEST(Grabbing, LiftsABodyOfAnySizeAtAnyTimeStep) {
  for (const char* kind : {"soft", "rigid"}) {
    for (const auto [side, dt] : {std::array{1 * mm, 1e-4}, {10 * mm, 2e-3}, {10 * mm, 0.1}, {1.0, 0.05}}) {
      Simulation simulation(square_to_grab(kind, side, dt));
      simulation.set_gravity({0, -9.81});
      const Vector2d target(2 * side, 3 * side);
      EXPECT_LT((pull_for(simulation, 40, 12, target) - target).norm(), 0.1 * side) << kind << side << " " << dt;
    }
  }
}

TEST(Grabbing, PullsNoHarderFromAfarAndLetsGo) {
  Scene scene = square_to_grab("soft", 10 * mm, 2e-3);
  scene.set("damping", 1000);
  scene.add(parts::Hold{.name = "clamp", .body = "square", .nodes = {.side = "left"}});
  Simulation simulation(scene);
  const double near = pull_for(simulation, 20, 22, {50 * mm, 0}).x() - 5 * mm;
  const double far = pull_for(simulation, 20, 22, {1e6, 0}).x() - 5 * mm;
  EXPECT_GT(near, 0.1 * mm);
  EXPECT_NEAR(far, near, 1e-3 * near);

  simulation.release_grab();
  for (int i = 0; i < 20; ++i) simulation.step();
  EXPECT_NEAR(simulation.positions("square")(22, 0), 5 * mm, 1e-3 * near);
}

TEST_F(BusyRig, AGrabIsPartOfASnapshotAndBadOnesAreRefused) {
  const std::string untouched = future_of(simulation);
  simulation.release_grab();
  EXPECT_EQ(future_of(simulation), untouched);

  const Simulation::Snapshot before = simulation.snapshot();
  simulation.grab("stone", 0, {10 * mm, 12 * mm});
  EXPECT_NE(future_of(simulation), untouched);
  expect_refused([&] { simulation.grab("paddle", 0, {0, 0}); }, "kinematic");
  expect_refused([&] { simulation.grab("block", 9, {0, 0}); }, "has no node 9");
  expect_refused([&] { simulation.grab("block", 0, {nan, 0}); }, "finite");
  simulation.restore(before);
  EXPECT_EQ(future_of(simulation), untouched);
}

}  // namespace
}  // namespace pliant::test
