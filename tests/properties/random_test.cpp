// What holds for every scene, tried on random ones. PLIANT_SEEDS=5000 tries more of them.

#include <gmock/gmock.h>

#include "model/compile.hpp"
#include "properties/random.hpp"
#include "properties/random_scene.hpp"
#include "properties/watch.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;

/// Stops at the first failure, and prints the scene in a form that `pliant run` takes.
template <class Check>
void for_random_scenes(Temper temper, int usual_count, const Check& check) {
  for (int seed = 0; seed < seed_count(usual_count); ++seed) {
    const Scene scene = random_scene(seed, temper);
    EXPECT_NO_THROW(check(scene, seed));
    if (testing::Test::HasFailure()) FAIL() << "seed " << seed << " gave this scene:\n" << scene.to_json();
  }
}

/// Takes a step, unless a chamber bursts: the one failure that a harsh scene is entitled to.
bool survives_step(Simulation& simulation) {
  try {
    simulation.step();
    return true;
  } catch (const SolveError& error) {
    if (std::string(error.what()).find("inflates without bound") == std::string::npos) throw;
    return false;
  }
}

std::vector<std::string> hashes_of_steps(Simulation& simulation, int count) {
  std::vector<std::string> hashes;
  for (int i = 0; i < count && survives_step(simulation); ++i) hashes.push_back(simulation.state_hash());
  return hashes;
}

// The referee is shown a simulation that was allowed what the referee's scene forbids.
TEST(Referee, SeesWhatItLooksFor) {
  const auto verdict = [](double x, const std::string& collider = R"("shape": "ground")") {
    const auto scene_with = [](const std::string& contact, const std::string& shape) {
      return scene_of(R"("contact": {"bodies": ")" + contact + R"("}, "colliders": [{"name": "c", )" + shape + R"(}],
        "bodies": [{"name": "a", "pixels": {"grid": [1, 1], "size": [4, 4], "center": [0, 20]}},
                   {"name": "b", "pixels": {"grid": [1, 1], "size": [1, 1], "center": [0, 1]}}])");
    };
    Simulation simulation(scene_with("off", R"("shape": "disc", "radius": 0.1, "center": [0, 0])"));
    if (x >= 0) simulation.set_pose("b", {.translation = {x, 19.2}});
    return Referee(scene_with("ipc", collider)).fault(simulation);
  };
  EXPECT_EQ(verdict(2.501), "");
  EXPECT_THAT(verdict(2.499), HasSubstr("crosses"));
  EXPECT_THAT(verdict(0), HasSubstr("is inside"));
  // The nearest edge is 0.5 away, and each size is just short of it.
  for (const auto& [shape, size] :
       {std::pair{R"("shape": "disc", "radius": )", 0.499}, std::pair{R"("shape": "ellipse", "rx": 1, "ry": )", 0.499},
        std::pair{R"("shape": "box", "corner_radius": 0.2, "rx": 1, "ry": )", 0.499},
        std::pair{R"("shape": "triangle", "radius": )", 0.499}}) {
    EXPECT_EQ(verdict(-1, shape + std::to_string(size)), "") << shape;
    EXPECT_THAT(verdict(-1, shape + std::to_string(size + 0.002)), HasSubstr("in collider")) << shape;
  }
  EXPECT_THAT(verdict(-1, R"("shape": "plane", "normal": [1, 0])"), HasSubstr("in collider"));
}

Scene under_euler(Scene scene) {
  scene.set("integrator", "euler");
  return scene;
}

Scene without_friction(Scene scene) {
  const Layout layout = Simulation(scene).layout();
  for (size_t i = 0; i < layout.bodies.size(); ++i) scene.set("bodies[" + std::to_string(i) + "].mu", 0.0);
  for (size_t i = 0; i < layout.colliders.size(); ++i) scene.set("colliders[" + std::to_string(i) + "].mu", 0.0);
  return scene;
}

TEST(RandomScenes, SmallStiffBodiesLeaveASaddleInOneLongStep) {
  for (const int seed : {3494, 9578}) watch(under_euler(without_friction(random_scene(seed, Temper::gentle))));
}

TEST(RandomScenes, AHingeThatClosesIsNotDrawnShut) {
  for (const int seed : {3209, 3916, 4086, 4566}) {
    Simulation simulation(random_scene(seed, Temper::gentle));
    EXPECT_NO_THROW(simulation.run()) << seed;
  }
}

TEST(RandomScenes, ADriveStallsWhereverItsSweepIsStopped) {
  for (const int seed : {716, 8339}) {
    Scene scene = random_scene(seed, Temper::gentle);
    scene.set("duration", seed == 716 ? 0.01 : 0.2);
    EXPECT_NO_THROW(Simulation(scene).run()) << seed;
  }
}

// docs/validation.md has the count of failures among many more.
TEST(RandomScenes, GentleOnesConvergeAndStaySound) {
  int in_contact = 0;
  for_random_scenes(Temper::gentle, 100, [&](const Scene& scene, int) {
    bool has_touched = false;
    watch(scene, [&](const Simulation& now) { has_touched |= now.probe("gap")[0] < now.layout().dhat; });
    in_contact += has_touched ? 1 : 0;
  });
  EXPECT_GE(in_contact, seed_count(100) / 3) << "too few scenes try contact";
}

TEST(RandomScenes, GentleOnesConvergeUnderBackwardEulerToo) {
  for_random_scenes(Temper::gentle, 300, [](const Scene& scene, int) { watch(under_euler(scene)); });
}

/// Sums over the nodes. `swirl` is what the angular momentum would be if nothing cancelled.
struct Totals {
  double mass = 0;
  Eigen::Vector2d momentum = Eigen::Vector2d::Zero();
  double angular_momentum = 0;
  double swirl = 0;
  double kinetic_energy = 0;

  Totals(const Simulation& simulation, const core::Model& model) {
    for (int b = 0; b < model.bodies.size(); ++b) {
      const Points x = simulation.positions(simulation.layout().bodies[b].name);
      const Points v = simulation.velocities(simulation.layout().bodies[b].name);
      for (int i = 0; i < x.rows(); ++i) {
        const double m = model.points.mass[model.bodies[b].nodes.first + i];
        mass += m;
        momentum += m * v.row(i);
        angular_momentum += m * (x(i, 0) * v(i, 1) - x(i, 1) * v(i, 0));
        swirl += m * x.row(i).norm() * v.row(i).norm();
        kinetic_energy += m * v.row(i).squaredNorm() / 2;
      }
    }
  }
};

// They start unstrained, so all of their energy is kinetic.
TEST(RandomCollisions, KeepMomentumAndAngularMomentumAndGainNoEnergy) {
  for (int seed = 0; seed < seed_count(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Scene scene = seed % 2 == 0 ? random_collision(seed) : without_friction(random_collision(seed));
    const core::Model model = core::compile(scene).model;
    const Totals start(Simulation(scene), model);
    watch(scene, [&](const Simulation& simulation) {
      const Totals now(simulation, model);
      EXPECT_LT((now.momentum - start.momentum).norm(), 0.005 * std::sqrt(2 * start.mass * start.kinetic_energy));
      EXPECT_NEAR(now.angular_momentum, start.angular_momentum, 0.005 * std::max(start.swirl, now.swirl));
      EXPECT_LT(now.kinetic_energy, 1.001 * start.kinetic_energy);
    });
  }
}

void expect_sound(const Scene& scene, const std::function<void(Simulation&)>& before_step = {}) {
  const Referee referee(scene);
  Simulation simulation(scene);
  for (int step = 1; step <= simulation.layout().steps; ++step) {
    if (before_step) {
      before_step(simulation);
      ASSERT_EQ(referee.fault(simulation), "") << "before step " << step;
    }
    if (!survives_step(simulation)) return;
    ASSERT_EQ(referee.fault(simulation), "") << "after step " << step;
  }
}

TEST(RandomScenes, HarshOnesStaySoundEvenUnconverged) {
  for_random_scenes(Temper::harsh, 300,
                    [](const Scene& scene, int seed) { expect_sound(seed % 30 == 0 ? scene : under_euler(scene)); });
}

TEST(RandomScenes, StaySoundWithoutAMatrixAndInSinglePrecision) {
  for (const Temper temper : {Temper::gentle, Temper::harsh}) {
    for_random_scenes(temper, 30, [](Scene scene, int seed) {
      if (seed % 3 != 0) scene.set("solver.method", "pncg");
      if (seed % 3 != 1) scene.set("solver.precision", "single");
      scene.set("solver.max_iterations", 100);
      expect_sound(scene);
    });
  }
}

TEST(RandomScenes, AnElementThatAHoldKeepsCrushingKeepsAnArea) {
  Scene scene = random_scene(1286, Temper::harsh);
  scene.set("solver.method", "pncg");
  scene.set("solver.precision", "single");
  scene.set("solver.max_iterations", 100);
  expect_sound(scene);
}

TEST(RandomScenes, StayUprightAndOutOfCollidersWithoutIpc) {
  for_random_scenes(Temper::gentle, 60, [](Scene scene, int seed) {
    const char* const contact = seed % 2 == 0 ? "node" : "off";
    SCOPED_TRACE(std::string("with contact.bodies = ") + contact);
    scene.set("contact.bodies", contact);
    expect_sound(scene);
  });
}

template <class T>
const T& any_of(Random& random, const std::vector<T>& list) {
  return list[random.whole(0, static_cast<int>(list.size()) - 1)];
}

/// What a careless user might do between two steps.
void meddle(Random& random, Simulation& simulation) {
  const Layout& layout = simulation.layout();
  const Layout::Body& body = any_of(random, layout.bodies);
  const auto offset = [&](double pixels) -> Eigen::Vector2d {
    return body.element_size * Eigen::Vector2d{random.within(pixels), random.within(pixels)};
  };
  if (random.chance(0.3)) {
    try {
      simulation.set_pose(body.name, {offset(6), random.within(3), offset(1) / layout.dt});
    } catch (const InputError&) {
      // The place was taken.
    }
  }
  if (!layout.colliders.empty() && random.chance(0.2)) {
    const std::string& name = any_of(random, layout.colliders).name;
    simulation.move_collider(name, simulation.collider_position(name) + offset(2));
  }
  for (const Layout::Actuator& actuator : layout.actuators) {
    if (random.chance(0.1)) simulation.release(actuator.name);
    if (actuator.type != "hold" || !random.chance(0.2)) continue;
    const Layout::Body& held = layout.bodies[actuator.body];
    Points targets = simulation.positions(held.name)(actuator.nodes, Eigen::all);
    targets.rowwise() += offset(1).transpose();
    if (held.kind == "soft" && held.piece_count == 0) {
      for (auto target : targets.rowwise()) target += offset(0.5).transpose();
    }
    simulation.set_targets(actuator.name, targets);
  }
}

TEST(RandomScenes, StaySoundUnderRandomCommands) {
  for_random_scenes(Temper::gentle, 100, [](Scene scene, int seed) {
    Random random(seed);
    scene.set("solver.max_iterations", 100);
    expect_sound(seed % 10 == 0 ? scene : under_euler(scene),
                 [&](Simulation& simulation) { meddle(random, simulation); });
  });
}

TEST(RandomScenes, ReplayBitForBit) {
  for (const Temper temper : {Temper::gentle, Temper::harsh}) {
    for_random_scenes(temper, 30, [](const Scene& scene, int seed) {
      Simulation simulation(scene);
      const auto opening = hashes_of_steps(simulation, 1 + seed % 8);
      const Simulation::Snapshot snapshot = simulation.snapshot();
      const auto sequel = hashes_of_steps(simulation, 8);
      simulation.restore(snapshot);
      EXPECT_EQ(hashes_of_steps(simulation, 8), sequel) << "after restore";
      simulation.reset();
      EXPECT_EQ(hashes_of_steps(simulation, 1 + seed % 8), opening) << "after reset";
      Simulation reloaded(Scene::parse(scene.to_json()));
      EXPECT_EQ(hashes_of_steps(reloaded, 1 + seed % 8), opening) << "after saving and loading";
    });
  }
}

// A power of two changes no rounding, so even a chaotic scene must repeat unless the engine has a length or a time
// of its own.
TEST(RandomScenes, HaveNoPreferredScale) {
  constexpr double scale = 1024;
  for_random_scenes(Temper::gentle, 60, [&](const Scene& scene, int seed) {
    Simulation small(scene);
    Simulation large(random_scene(seed, Temper::gentle, scale));
    small.run();
    large.run();
    for (const Layout::Body& body : small.layout().bodies) {
      const Points difference = large.positions(body.name) / scale - small.positions(body.name);
      EXPECT_LE(difference.cwiseAbs().maxCoeff(), 1e-4 * body.element_size) << body.name;
    }
  });
}

}  // namespace
}  // namespace pliant::test
