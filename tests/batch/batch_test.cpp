// Environments that are all held at once.

#include <algorithm>

#include "batch/support.hpp"
#include "properties/random_scene.hpp"

namespace pliant::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Batch lent(MockLog& mock, const std::vector<Scene>& scenes) { return batch::make_batch(mock_machine(mock), scenes); }

TEST(Batch, GivesTheBitsOfEachSceneAloneInAnyOrderAndAtAnyThreadCount) {
  std::vector<std::pair<Scene, std::string>> cases;
  for (const Scene& scene : {inflated(1e4), inflated(3e4), inflated(3e4, 2e6), rig_with("solver.method", "newton"),
                             rig_with("solver.method", "pncg"), rig_with("solver.precision", "single"),
                             example("tendon_beam", 3), example("pinch_and_lift", 3), example("muscle_arm", 3),
                             random_scene(1, Temper::gentle), random_scene(2, Temper::gentle)}) {
    cases.emplace_back(scene, end_of(scene));
  }
  for (const int threads : {1, 2, 5}) {
    std::reverse(cases.begin(), cases.end());
    std::rotate(cases.begin(), cases.begin() + threads, cases.end());
    std::vector<Scene> scenes(cases.size());
    std::transform(cases.begin(), cases.end(), scenes.begin(), [](const auto& pair) { return pair.first; });
    Batch batch(scenes, {BackendKind::cpu, threads});
    batch.step();
    batch.step(2);
    EXPECT_TRUE(batch.run());
    for (int i = 0; i < batch.size(); ++i) EXPECT_EQ(present_of(batch.environment(i)), cases[i].second) << threads;
  }
}

TEST(Batch, TakesNothingFromWhatAWorkspaceHeldBefore) {
  // Twins of one shape but of other sizes and speeds take turns on one thread, so its workspace is never made anew.
  for (int seed = 0; seed < 12; ++seed) {
    std::vector<Scene> twins{random_scene(seed, Temper::harsh), random_scene(seed, Temper::harsh, 3)};
    for (Scene& twin : twins) {
      if (seed % 3 == 1) twin.set("solver.method", "pncg");
      if (seed % 3 == 2) twin.set("solver.precision", "single");
    }
    Batch batch(twins, {BackendKind::cpu, 1});
    batch.environment(1).set_gravity({30, 40});
    Simulation alone(twins[0]);
    for (int step = 0; step < 12; ++step) {
      batch.step();
      if (batch.status(0) == Status::failed) break;
      alone.step();
      ASSERT_EQ(present_of(batch.environment(0)), present_of(alone)) << seed;
    }
  }
}

TEST(Batch, IsolatesThoseThatAreInvalidOrFail) {
  const std::vector<Scene> scenes{invalid_scene(), inflated(1e4), shrinking(), bursting(), inflated(2e4)};
  Batch batch(scenes);
  EXPECT_TRUE(batch.run());
  for (const int i : {1, 4}) EXPECT_EQ(present_of(batch.environment(i)), end_of(scenes[i]));
  for (const int i : {0, 2, 3}) EXPECT_EQ(batch.result(i).message, error_of(scenes[i]));
  EXPECT_THAT(batch.result(2).message, HasSubstr("must not be negative, but is -0.001 at t = 0.008 s"));
  EXPECT_THAT(batch.result(3).message, HasSubstr("inflates without bound"));
  EXPECT_THAT((std::vector{batch.status(0), batch.status(1), batch.status(2), batch.status(3)}),
              ElementsAre(Status::invalid, Status::ok, Status::failed, Status::failed));
  EXPECT_THAT([&] { return batch.environment(0); }, refuses("ruber"));

  batch.command("tether", "length", Values::Zero(5));
  batch.step();
  EXPECT_EQ(batch.result(2).statistics.steps, 3) << "it must not fall behind the others unnoticed";
  batch.reset({2, 0, 2});
  batch.environment(3).reset();
  batch.step();
  EXPECT_EQ(batch.status(2), Status::ok);
  EXPECT_EQ(batch.status(3), Status::ok);
  const Values times = batch.times();
  EXPECT_THAT(times, ElementsAre(testing::IsNan(), 12 * 2e-3, 2e-3, 2e-3, 12 * 2e-3));
}

TEST(Batch, CommandsEachAsASimulationIs) {
  MockLog mock;
  Batch batch = lent(mock, {rig(), example("strip", 2), invalid_scene(), rig()});
  Simulation first(rig());
  Simulation last(rig());
  const Points paddle = rest_of(first, 3);
  const Points pushes = Points::Constant(3, 2, 1e-3);
  batch.step();
  batch.command("cable", "tension", Eigen::Vector4d(1, nan, nan, 2));
  batch.command("magnet", "field", Rows{{0, 0.01}, {0, 0}, {0, 0}, {0, 0.02}});
  batch.set_parameter("P", Eigen::Vector4d(1e4, 0, 0, 2e4));
  batch.move_collider("ball", Points{{1 * mm, 20 * mm}, {0, 0}, {0, 0}, {2 * mm, 20 * mm}});
  batch.set_forces("push", {(Points(6, 2) << pushes, 2 * pushes).finished(), {0, 3, 3, 3, 6}});
  batch.set_targets("motor",
                    {(Points(8, 2) << paddle.array() + mm, paddle.array() + 2 * mm).finished(), {0, 4, 4, 4, 8}});
  batch.step(2);

  for (auto [alone, k] : {std::pair(&first, 1), std::pair(&last, 2)}) {
    alone->step();
    alone->command("cable", "tension", k);
    alone->command("magnet", "field", Vector2d(0, k * 0.01));
    alone->set_parameter("P", k * 1e4);
    alone->move_collider("ball", {k * mm, 20 * mm});
    alone->set_forces("push", k * pushes);
    alone->set_targets("motor", paddle.array() + k * mm);
    alone->step();
    alone->step();
  }
  EXPECT_EQ(present_of(batch.environment(0)), present_of(first));
  EXPECT_EQ(present_of(batch.environment(3)), present_of(last));
  EXPECT_EQ(batch.environment(3).collider_position("ball"), last.collider_position("ball"));
}

TEST(Batch, RefusesABadCallAndChangesNone) {
  Batch batch({inflated(1e4), inflated(1e4)});
  EXPECT_THAT([&] { batch.command("tether", "length", Vector2d(0, -1)); }, refuses("environment 1: the length of"));
  EXPECT_THAT([&] { batch.command("cabel", "tension", Vector2d(5, 5)); }, refuses(R"(Did you mean "cable"?)"));
  EXPECT_THAT([&] { batch.command("cable", "tension", Values::Ones(3)); }, refuses("needs 2 rows"));
  EXPECT_THAT([&] { batch.command("cable", "tension", Rows::Ones(2, 3)); }, refuses("one column, or two"));
  EXPECT_THAT([&] { batch.set_parameter("E", Vector2d(1e6, 1e6)); }, refuses("built into the model"));
  for (const std::vector<std::int64_t>& offsets :
       std::vector<std::vector<std::int64_t>>{{}, {0, 6}, {0, 7, 6}, {0, 3, 7}, {-3, 0, 6}}) {
    EXPECT_THAT(([&] { batch.set_forces("push", {Points::Ones(6, 2), offsets}); }), refuses("needs 3 offsets"));
  }
  EXPECT_THAT(([&] {
                batch.set_forces("push", {Points::Ones(5, 2), {0, 3, 5}});
              }),
              refuses("environment 1: the forces"));
  EXPECT_THAT([&] { return batch.probe("top"); }, refuses("no environment has a probe"));
  EXPECT_THAT([&] { batch.step(-1); }, refuses("must not be negative"));
  batch.step();
  EXPECT_THAT([&] { batch.reset({0, 2}); }, refuses("there is no environment 2"));
  EXPECT_EQ(batch.times()[0], 2e-3);
  batch.run();
  EXPECT_EQ(present_of(batch.environment(0)), end_of(inflated(1e4)));
  EXPECT_THAT(([] { Batch({}, {.threads = -1}); }), refuses("number of threads"));
}

TEST(Batch, CommandsHundredsAtOnceAndNamesTheFirstThatRefuses) {
  Batch batch(std::vector<Scene>(300, inflated(1e4)), {BackendKind::cpu, 2});
  Values lengths = Values::LinSpaced(300, 4 * mm, 5 * mm);
  batch.command("tether", "length", lengths);
  lengths[290] = lengths[140] = -1;
  EXPECT_THAT([&] { batch.command("tether", "length", 2 * lengths); }, refuses("environment 140: the length of"));
  batch.step();
  for (const int i : {0, 139, 299}) {
    EXPECT_EQ(batch.environment(i).command_value("tether", "length")[0], lengths[i]);
    EXPECT_TRUE(batch.probe("tip").row(i).transpose() == batch.environment(i).probe("tip"));
  }
}

TEST(Batch, ReadsAllAsFlatArrays) {
  Scene finer = inflated(2e4);
  finer.set("bodies[0].pixels.refine", 2);
  Batch batch({inflated(1e4), invalid_scene(), example("strip", 2), finer});
  batch.step(2);
  const Rows tips = batch.probe("tip");
  const RaggedPoints positions = batch.positions("arm");
  const RaggedPoints velocities = batch.velocities("arm");
  EXPECT_THAT(positions.offsets, ElementsAre(0, 28, 28, 28, 28 + 88));
  for (const int i : {0, 3}) {
    const Simulation one = batch.environment(i);
    const Eigen::Index nodes = one.positions("arm").rows();
    EXPECT_TRUE(tips.row(i).transpose() == one.probe("tip"));
    EXPECT_TRUE(positions.points.middleRows(positions.offsets[i], nodes) == one.positions("arm"));
    EXPECT_TRUE(velocities.points.middleRows(velocities.offsets[i], nodes) == one.velocities("arm"));
  }
  EXPECT_TRUE(tips.middleRows(1, 2).array().isNaN().all());
  EXPECT_EQ(batch.probe("area").cols(), 1);
  EXPECT_EQ(Batch(std::vector<Scene>{}).probe("tip").rows(), 0);
}

TEST(Batch, ResetsPosesAndRestoresSomeWhileTheOthersCarryOn) {
  MockLog mock;
  Scene scene = inflated(2e4);
  scene.set("integrator", "euler");  // so that the block stays where it lands
  Batch batch = lent(mock, std::vector<Scene>(5, scene));
  const Pose thrown{.translation = {0, -17.5 * mm}, .angle = 0.3, .velocity = {0.2, -1}};
  Simulation posed = batch.environment(2);  // taken before the back end has it
  batch.step(2);
  const Simulation::Snapshot snapshot = batch.environment(3).snapshot();
  batch.step();
  batch.reset({1});
  posed.set_pose("block", thrown);
  batch.environment(3).restore(snapshot);
  batch.environment(4).step();
  batch.step(2);

  Simulation alone(scene);
  for (const auto& [i, steps] : {std::pair(1, 2), {3, 4}, {0, 5}, {4, 6}}) {
    while (alone.statistics().steps < steps) alone.step();
    EXPECT_EQ(present_of(batch.environment(i)), present_of(alone)) << i;
  }
  alone.reset();
  for (int step = 0; step < 5; ++step) {
    if (step == 3) alone.set_pose("block", thrown);
    alone.step();
  }
  EXPECT_EQ(present_of(posed), present_of(alone));
  EXPECT_GT(alone.contact_forces("block").norm(), 0);
  EXPECT_TRUE(posed.contact_forces("block") == alone.contact_forces("block"));
}

TEST(Batch, FetchesTheMotionForEachCallThatReadsIt) {
  Simulation alone(inflated(2e4));
  alone.step();
  const std::function<double(const Simulation&)> readers[] = {
      [](const Simulation& s) { return s.positions("arm").sum(); },
      [](const Simulation& s) { return s.velocities("arm").sum(); },
      [](const Simulation& s) { return s.rigid_state("arm").omega; },
      [](const Simulation& s) { return s.collider_position("ball").y(); },
      [](const Simulation& s) { return s.field("arm", Field::stress).sum(); },
      [](const Simulation& s) { return s.corner_field("arm", Field::stress).sum(); }};
  MockLog mock;
  Batch batch = lent(mock, std::vector<Scene>(std::size(readers), inflated(2e4)));
  batch.step();
  for (int i = 0; i < batch.size(); ++i) EXPECT_EQ(readers[i](batch.environment(i)), readers[i](alone)) << i;
  EXPECT_TRUE(batch.positions("arm").points.allFinite());
  batch.step();
  EXPECT_TRUE(batch.velocities("arm").points.allFinite());
}

TEST(Batch, MayBeOutlivedByAnEnvironment) {
  MockLog mock;
  Simulation survivor = [&] {
    Batch batch = lent(mock, {inflated(1e4), inflated(2e4)});
    batch.step(3);
    return batch.environment(1);
  }();
  survivor.run();
  EXPECT_EQ(present_of(survivor), end_of(inflated(2e4)));
  EXPECT_EQ(survivor.layout().parameters[0].value, 2e4);
  EXPECT_EQ(survivor.layout().bodies[0].triangles.size(), 32);
  survivor.reset();
  survivor.run();
  EXPECT_EQ(present_of(survivor), end_of(inflated(2e4)));
}

TEST(Batch, SharesWhatIsEqual) {
  std::vector<Scene> scenes(3, example("tendon_beam", 1));
  scenes[1].set_parameter("T", 30);
  scenes[2].set_parameter("E", 2e6);
  const BatchObserver nobody;
  batch::Tracker tracker(nobody, 3);
  Batch::Impl all(batch::Machine(BatchOptions{}));
  std::vector<std::size_t> pooled;
  for (const Scene& scene : scenes) {
    all.fill(
        {0, all.size() + 1}, [&](int) { return scene; }, {}, tracker);
    pooled.push_back(all.cache->pool().bytes());
  }
  EXPECT_LT(pooled[1] - pooled[0], 1000) << "a tension is one number";
  EXPECT_LT(pooled[2] - pooled[1], 1000 + 2 * 1280 * sizeof(double)) << "a modulus is in μ and λ";

  Simulation::Impl& one = *all.at(0).engine;
  Simulation::Impl& other = *all.at(2).engine;
  other.step();
  other.reset();
  EXPECT_EQ(&all.cache->first_analysis(one.model(), one.topology()),
            &all.cache->first_analysis(other.model(), other.topology()));
  EXPECT_EQ(one.state().pattern.links.data(), other.state().pattern.links.data());
  EXPECT_EQ(one.topology().link_slots.items.data(), other.topology().link_slots.items.data());
  EXPECT_EQ(one.lists[0].nodes.data(), other.lists[0].nodes.data());
  const auto own_bytes = [](const core::Engine& engine) {
    return core::own_bytes(core::ArrayVisitor::arrays_of(&engine.progress()));
  };
  EXPECT_LT(own_bytes(other), own_bytes(core::Engine(core::compile(scenes[2]))) * 2 / 3);
  EXPECT_LT(4096 * (own_bytes(other) + pooled[2] - pooled[1]), std::size_t{1} << 30) << "of a sweep over the modulus";
}

TEST(Batch, KeepsCopiesOfOneSceneApart) {
  const Scene bad = invalid_scene();
  const Scene good = inflated(1e4);
  Batch batch({good, bad, good, bad, good});
  batch.set_parameter("P", Values{{2e4, 0, 1e4, 0, 3e4}});
  batch.run();
  for (const auto& [i, pressure] : {std::pair(0, 2e4), {2, 1e4}, {4, 3e4}}) {
    EXPECT_EQ(batch.result(i).state_hash, end_of(inflated(pressure)).substr(0, 16));
  }
  EXPECT_EQ(batch.result(3).message, error_of(bad));
  EXPECT_THAT([&] { batch.environment(2).restore(batch.environment(0).snapshot()); }, refuses("not taken from this"));
}

TEST(Batch, CanBeCancelledAndGoOn) {
  Batch batch({endless(), endless(), endless()}, {BackendKind::cpu, 2});
  EXPECT_FALSE(batch.run({.carry_on = [](const BatchProgress& now) { return now.steps == 0; }}));
  batch.step();
  Simulation alone(endless());
  const int ahead = batch.times()[0] > batch.times()[1] ? 0 : 1;
  while (alone.time() < batch.times()[ahead]) alone.step();
  EXPECT_GT(alone.statistics().steps, 1);
  EXPECT_EQ(present_of(batch.environment(ahead)), present_of(alone));
}

}  // namespace
}  // namespace pliant::test
