// The GPU's whole path but for the calls of CUDA, on threads. It must give the bits of a lone engine on the CPU.

#include <gtest/gtest.h>

#include <map>

#include "cuda/backend.hpp"
#include "cuda/check/engines.hpp"
#include "cuda/check/scenes.hpp"
#include "cuda/thread_device.hpp"
#include "pliant/error.hpp"

namespace pliant::cuda {
namespace {

using core::Engine;
using core::Outcome;
using std::chrono::nanoseconds;

std::unique_ptr<Device> two_blocks() { return std::make_unique<ThreadDevice>(); }

/// With launches of two steps, and transfers so small that most arrays are split.
std::unique_ptr<core::Backend> on_threads(int lanes = 2, std::unique_ptr<Device> device = two_blocks()) {
  return open_on(on_all_cores, std::move(device), {lanes, nanoseconds(2), 1000});
}

std::unique_ptr<Engine> alone(const Scene& scene, std::int64_t steps) {
  auto engine = std::make_unique<Engine>(core::compile(scene));
  while (engine->state().counters.steps < steps) engine->step();
  return engine;
}

using Endings = std::map<int, Outcome::Kind>;

Endings advance(core::Backend& backend, const std::vector<core::StepJob>& step_jobs) {
  Endings endings;
  const auto finished = [&](int i, const Outcome& outcome) { EXPECT_TRUE(endings.emplace(i, outcome.kind).second); };
  backend.advance(step_jobs, {finished, [](std::int64_t) { return true; }});
  return endings;
}

class BlocksOf : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Lanes, BlocksOf, testing::Values(1, 2, 5, 32, 64), testing::PrintToStringParamName());

TEST_P(BlocksOf, RunEveryFeatureAsTheCpuDoes) {
  const std::vector<NamedScene> named = feature_scenes();
  std::vector<Scene> scenes;
  for (const NamedScene& scene : named) {
    // A barrier of so many threads is slow, and their number matters only to the team.
    if (GetParam() < warp_lanes || scene.name == "impact" || scene.name == "actuators") scenes.push_back(scene.scene);
  }
  const Engines engines = make_engines(scenes);
  const Endings endings = advance(*on_threads(GetParam()), whole_runs(engines));
  for (int i = 0; i < static_cast<int>(engines.size()); ++i) {
    EXPECT_EQ(endings.at(i), Outcome::done);
    EXPECT_TRUE(same_bits(*engines[i], *alone(scenes[i], engines[i]->scene().layout.steps))) << scenes[i].to_json();
  }
}

TEST(FeatureScenes, ReachWhatTheyAreMeantTo) {
  const auto impact = alone(feature("impact"), 4);
  EXPECT_LT(impact->state().readings[0].x, 0) << "friction should brake the upper block";
  EXPECT_GT(impact->state().counters.analyses, 0) << "a step should ask for a pattern";
  EXPECT_GT(impact->state().near.pairs.size(), alone(feature("impact"), 0)->state().near.pairs.size()) << "and room";
  EXPECT_TRUE(alone(feature("drift"), 2)->progress().factor.is_wide()) << "a step should ask for precision";
  EXPECT_GT(alone(feature("drives"), 4)->state().readings[0].x, 1e-3) << "the wall should stall the hold";
  EXPECT_GT(alone(feature("actuators"), 3)->state().readings[0].x, 0) << "the tendon should be taut";
  EXPECT_GT(alone(feature("rigid"), 3)->state().readings[0].x, 0.5) << "the needle should turn far";
}

TEST(GpuBackend, TakesCommandsBetweenCallsAndHandsEnginesBack) {
  const Scene scene = feature("actuators");
  const Engines engines = make_engines({scene});
  Engine& engine = *engines[0];
  const auto reference = alone(scene, 0);
  const auto backend = on_threads();
  for (int step = 1; step <= 6; ++step) {
    engine.commands().values[0] = reference->commands().values[0] = 1e5 * step;
    const core::Grab grab{40, {0.008, 0.001 * step}, {0, 41}, 0.002, 0.001, 1e6, 1e3};
    engine.commands().grabs[0] = reference->commands().grabs[0] = grab;
    reference->step();
    if (step == 4) {
      backend->recall({&engine});
      engine.step();
    } else {
      advance(*backend, {{&engine, step}});
    }
    EXPECT_TRUE(same_bits(engine, *reference)) << "step " << step;
  }
}

TEST(GpuBackend, ReportsAFailureAndGoesOnWithTheOthers) {
  const Scene good = feature("actuators");
  Scene bad = good;
  bad.set("actuators[5].stretch", "1 - 2 * floor(t / 3 ms)");
  const Engines engines = make_engines({bad, good, good});
  std::vector<core::StepJob> step_jobs = whole_runs(engines);
  step_jobs[2].goal = 0;
  EXPECT_EQ(advance(*on_threads(), step_jobs),
            (Endings{{0, Outcome::bad_signal}, {1, Outcome::done}, {2, Outcome::done}}));
  EXPECT_TRUE(same_bits(*engines[0], *alone(bad, 1)));
  EXPECT_TRUE(same_bits(*engines[1], *alone(good, 3)));
  EXPECT_TRUE(same_bits(*engines[2], *alone(good, 0)));
}

TEST(GpuBackend, StopsOnlyBetweenWholeSteps) {
  const Scene scene = feature("impact");
  for (const bool throws : {false, true}) {
    const Engines engines = make_engines({scene, scene, scene});
    const auto backend = on_threads();
    for (int call = 0; engines[2]->state().counters.steps < 4; ++call) {
      ASSERT_LT(call, 20);
      int asked = 0;
      const auto once = [&](std::int64_t) { return asked++ == 0 || (throws ? throw Error("stop") : false); };
      const auto run = [&] { backend->advance(whole_runs(engines), {[](int, const Outcome&) {}, once}); };
      if (throws) {
        EXPECT_THROW(run(), Error);
      } else {
        run();
      }
      backend->fetch_motion(pointers_to(engines));
      for (const auto& engine : engines) EXPECT_TRUE(same_bits(*engine, *alone(scene, engine->state().counters.steps)));
      backend->recall({engines[0].get()});
      EXPECT_FALSE(engines[0]->state().suspension.active);
    }
  }
}

TEST(GpuBackend, KeepsEqualConstantsOnce) {
  const Scene scene = feature("actuators");
  const auto bytes_for_one_more = [&](const Engines& engines) {
    const auto backend = on_threads();
    advance(*backend, {{engines[0].get(), 0}});
    const std::size_t free = backend->free_memory();
    advance(*backend, {{engines[1].get(), 0}});
    return free - backend->free_memory();
  };
  Engines unshared;
  unshared.push_back(alone(scene, 0));
  unshared.push_back(alone(scene, 0));
  const std::size_t constants = own_bytes(core::ArrayVisitor::arrays_of(&unshared[0]->model())) +
                                own_bytes(core::ArrayVisitor::arrays_of(&unshared[0]->topology()));
  EXPECT_LE(bytes_for_one_more(make_engines({scene, scene})) + constants, bytes_for_one_more(unshared));
}

TEST(GpuBackend, SaysWhenMemoryRunsOutAndLosesNothing) {
  const Scene scene = feature("actuators");
  Scene large = scene;
  large.set("bodies[0].pixels.refine", 30);
  const Engines engines = make_engines({scene, large});
  const auto backend = on_threads(2, std::make_unique<ThreadDevice>(2, 17 << 20));
  try {
    advance(*backend, whole_runs(engines));
    FAIL() << "the large scene should not have fitted";
  } catch (const Error& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with("the GPU is out of memory"));
  }
  advance(*backend, {{engines[0].get(), 3}});
  EXPECT_TRUE(same_bits(*engines[0], *alone(scene, 3)));
}

TEST(GpuBackend, LeavesRoomForTheDriversStack) {
  constexpr std::size_t stack = 20 << 20;
  const Scene scene = feature("actuators");
  const auto with = [&](std::size_t memory) { return on_threads(1, std::make_unique<ThreadDevice>(2, memory, stack)); };
  EXPECT_THROW(with(stack + (1 << 20)), Error);

  const Engines engines = make_engines({scene});
  const auto backend = with(stack + (17 << 20));
  EXPECT_LT(backend->free_memory(), 17 << 20);
  advance(*backend, {{engines[0].get(), 1}});
  EXPECT_TRUE(same_bits(*engines[0], *alone(scene, 1)));
}

class MeteredDevice : public ThreadDevice {
 public:
  std::size_t traffic = 0;

  void upload(std::byte* to, const void* from, std::size_t bytes) override {
    traffic += bytes;
    ThreadDevice::upload(to, from, bytes);
  }
  void download(void* to, const std::byte* from, std::size_t bytes) override {
    traffic += bytes;
    ThreadDevice::download(to, from, bytes);
  }
};

TEST(GpuBackend, MovesOnlyCommandsAndReadingsUntilPositionsAreWanted) {
  const Scene scene = feature("buckling");
  const Engines engines = make_engines({scene});
  Engine& engine = *engines[0];
  const auto reference = alone(scene, 0);
  auto owned = std::make_unique<MeteredDevice>();
  std::size_t& traffic = owned->traffic;
  const auto backend = on_threads(1, std::move(owned));
  for (int step = 1; step <= 4; ++step) {
    for (Engine* each : {&engine, reference.get()}) {
      each->commands().values[each->model().gravity] = step / 3.0;
      each->commands().has_value[each->model().gravity] = 1;
    }
    traffic = 0;
    backend->advance({{&engine, step}}, {[](int, const Outcome&) {}, [](std::int64_t) { return true; }, false});
    reference->step();
  }
  EXPECT_LT(traffic, 300);
  EXPECT_EQ(engine.state().counters.iterations, reference->state().counters.iterations);
  EXPECT_FALSE(same_bits(engine, *reference));

  backend->fetch_motion({&engine});
  EXPECT_TRUE(same_bits(engine, *reference));
  traffic = 0;
  backend->fetch_motion({&engine});
  engine.reset();
  backend->forget({&engine});
  EXPECT_EQ(traffic, 0);
  advance(*backend, {{&engine, 1}});
  EXPECT_TRUE(same_bits(engine, *alone(scene, 1)));
}

TEST(GpuBackend, AdmitsManyAtOnceFromAllThreads) {
  Scene scene = feature("drift");
  scene.set("dt", 1e-3);
  const Engines engines = make_engines(std::vector<Scene>(300, scene));
  std::vector<core::StepJob> step_jobs;
  for (Engine* engine : pointers_to(engines)) step_jobs.push_back({engine, 1});
  const auto backend = open_on(on_all_cores, two_blocks(), {.lanes = 1, .transfer_bytes = 1 << 16});
  EXPECT_EQ(advance(*backend, step_jobs).size(), engines.size());
  backend->recall(pointers_to(engines));
  const auto reference = alone(scene, 2);
  for (const auto& engine : engines) {
    engine->step();
    EXPECT_TRUE(same_bits(*engine, *reference));
  }
}

}  // namespace
}  // namespace pliant::cuda
