// Wherever an interruption strikes, nothing of it shows afterwards.

#include "core/simulation/alarm.hpp"
#include "core/simulation/rig.hpp"
#include "simulation/impl.hpp"

namespace pliant::test {
namespace {

using namespace std::chrono_literals;

std::string books_of(const Simulation& simulation) {
  const Statistics statistics = simulation.statistics();
  return present_of(simulation) + std::to_string(statistics.factorizations) + " factorisations, " +
         std::to_string(statistics.analyses) + " analyses, room for " +
         std::to_string(simulation.impl()->state().near.pairs.size());
}

/// It strikes the ground, and a stone strikes it, so its steps ask for room, for patterns and for new factors.
Scene thrown_ring(const std::string& method) {
  Scene scene = Scene::parse(R"({
    "pliant": 2, "dt": "2 ms", "duration": "12 ms", "parameters": {"T": 2}, "materials": {"gel": {"E": "20 kPa"}},
    "bodies": [{"name": "ring", "material": "gel", "mu": 0.5, "velocity": [0.3, -1.5],
                "shape": {"type": "disc", "radius": "10 mm", "center": [0, "12 mm"], "element_size": "4 mm",
                          "holes": [{"type": "disc", "radius": "7 mm"}]}},
               {"name": "stone", "kind": "rigid", "mu": 0.5, "velocity": [0, -2.5],
                "pixels": {"grid": [4, 2], "size": ["6 mm", "3 mm"], "center": ["1 mm", "30 mm"]}}],
    "colliders": [{"name": "floor", "shape": "ground", "height": 0, "mu": 0.5}],
    "actuators": [{"name": "winch", "type": "tendon", "body": "ring", "through": [["-10 mm", "12 mm"], ["10 mm", "12 mm"]],
                   "stiffness": "T * 1 kPa", "reel": 0}],
    "probes": [{"name": "fall", "type": "displacement", "body": "ring"}]})");
  scene.set("solver.method", method);
  if (method == "pncg") scene.set("solver.max_iterations", 60);
  if (method != "auto") {
    scene.set("integrator", "euler");
    scene.set("contact.law", "diff2dfem");
  }
  scene.set("solver.step_error", 0.01);  // a few sub-steps to a step
  return scene;
}

TEST(Interruption, TakesBackAStepToTheLastBit) {
  for (const char* method : {"auto", "newton", "pncg"}) {
    SCOPED_TRACE(method);
    Simulation calm(thrown_ring(method));
    Simulation pestered(thrown_ring(method));
    for (int step = 0; step < calm.layout().steps; ++step) {
      const std::string before = books_of(calm);
      EXPECT_GT(pester([&] { pestered.step(); }, [&] { EXPECT_EQ(books_of(pestered), before); }), 0);
      calm.step();
      ASSERT_EQ(books_of(pestered), books_of(calm));
    }
    EXPECT_EQ(calm.statistics().analyses > 0, std::string(method) != "pncg");
  }
}

TEST(Interruption, StopsAStepThatDoesNotEnd) {
  Simulation simulation(endless_step());
  const std::string before = books_of(simulation);
  const Alarm alarm(300ms);
  EXPECT_THROW(simulation.run(), Interrupted);
  EXPECT_EQ(books_of(simulation), before);
  EXPECT_NO_THROW(static_cast<void>(simulation.contact_forces("b"))) << "it can still be read";
}

TEST(Interruption, StopsAFactorisation) {
  Simulation simulation(thrown_ring("auto"));
  core::Engine::Progress& progress = simulation.impl()->progress();
  core::Workspace work(simulation.impl()->model(), simulation.impl()->topology());
  work.fit(progress.state);
  const Alarm alarm(0s);
  EXPECT_EQ(progress.factor.factor(core::Solo{}, work.matrix, work.factor), core::FactorStatus::interrupted);
}

TEST(Interruption, StopsBuildingAndLeavesAResetUndone) {
  Simulation simulation(thrown_ring("auto"));
  simulation.step();
  const std::string future = future_of(simulation);
  EXPECT_GT(pester([&] { simulation.reset(); }, [&] { EXPECT_EQ(future_of(simulation), future); }), 0);
  EXPECT_EQ(books_of(simulation), books_of(Simulation(thrown_ring("auto"))));
  EXPECT_GT(pester([&] { Simulation(thrown_ring("auto")); }), 0);
}

TEST(Interruption, LeavesAGradientAsItWouldHaveBeen) {
  constexpr std::size_t few_steps = 10'000;  // so that the way back repeats steps
  Rollout calm(thrown_ring("auto"), few_steps);
  calm.run();
  const Gradient expected = calm.gradient("fall.y");

  Rollout pestered(thrown_ring("auto"), few_steps);
  Gradient found;
  EXPECT_GT(pester([&] { pestered.run(); }), 0);
  EXPECT_GT(pester([&] { found = pestered.gradient("fall.y"); }), 0);
  EXPECT_NE(expected.parameters.at("T"), 0);
  EXPECT_EQ(found.parameters, expected.parameters);
  EXPECT_EQ(found.fill.at("ring"), expected.fill.at("ring"));
}

TEST(Interruption, HeedsTheScopesAroundButNoOtherThreads) {
  Simulation simulation(rig());
  const std::atomic<bool> lowered = false;
  {
    const Alarm outer(0s);
    const Interruptible inner(lowered);
    EXPECT_THROW(simulation.step(), Interrupted);
    std::async(std::launch::async, [&] { simulation.step(); }).get();
  }
  simulation.step();
  EXPECT_EQ(simulation.statistics().steps, 2);
}

}  // namespace
}  // namespace pliant::test
