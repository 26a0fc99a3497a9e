#include "sparse/schedule.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "driver/engine.hpp"
#include "longest_chain.hpp"
#include "sparse/level_ldlt.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// The mesh of the example tendon_beam, with a factor.
Engine bent_beam() {
  Engine engine(compile(Scene::parse(R"({"pliant": 2, "gravity": [0, -9.81],
    "bodies": [{"name": "b", "pixels": {"grid": [80, 8], "size": [0.04, 0.004]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}}]})")));
  engine.step();
  return engine;
}

/// Takes a round's runs last to first, which must make no difference.
struct Backwards {
  void for_each(int count, const auto& body) const {
    for (int i = count - 1; i >= 0; --i) body(i);
  }
};

TEST(Schedule, SolvesALargeFactorWithTheBitsOfTheCpu) {
  Engine engine = bent_beam();
  BlockFactor& factor = engine.progress().factor;
  Vectors expected = engine.state().positions;
  FactorScratch scratch(expected.size());
  factor.solve(Solo{}, expected, scratch);

  const Schedule schedule(factor.structure());
  for (const bool is_reversed : {false, true}) {
    Vectors x = engine.state().positions;
    ScheduledFactor scheduled{factor, schedule};
    is_reversed ? scheduled.solve(Backwards{}, x, scratch) : scheduled.solve(Solo{}, x, scratch);
    EXPECT_EQ(std::memcmp(coordinates(x), coordinates(expected), x.size() * sizeof(Vec2)), 0);
  }
}

TEST(Schedule, SpreadsASolveOverTheLanes) {
  const Engine engine = bent_beam();
  const SymbolicFactor& structure = engine.progress().factor.structure();
  const Schedule schedule(structure);
  const int blocks = 2 * structure.rows.items.size();
  EXPECT_EQ(longest_chain(schedule, 1), blocks);
  EXPECT_LT(64 * longest_chain(schedule, 64), 2 * blocks) << "64 lanes should be busy half of the time";
}

}  // namespace
}  // namespace pliant::core
