// The GPU's whole path but for the calls of CUDA, on threads. It must give the bits of a lone engine on the CPU.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "cuda/check/engines.hpp"
#include "cuda/check/trials.hpp"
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

Scene feature(const std::string& name) {
  const std::vector<NamedScene> scenes = feature_scenes();
  return std::find_if(scenes.begin(), scenes.end(), [&](const NamedScene& s) { return s.name == name; })->scene;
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
      backend->recall(engine);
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
      for (const auto& engine : engines) EXPECT_TRUE(same_bits(*engine, *alone(scene, engine->state().counters.steps)));
      backend->recall(*engines[0]);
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

TEST(GpuCheck, ComparesAndMeasures) {
  std::ostringstream report;
  const NamedScene scene{"beam", feature("actuators")};
  EXPECT_TRUE(compare_with_cpu({two_blocks, report, 1e9}, {scene}, 2));
  EXPECT_NE(report.str().find("| beam | 3 of 3 | same |"), std::string::npos) << report.str();
  EXPECT_FALSE(compare_with_cpu({two_blocks, report, 0}, {scene}, 2)) << "no step is no proof";
  measure_throughput({two_blocks, report, 1e9}, scene, {{3, 2}});
  EXPECT_NE(report.str().find("| 3 | 2 | "), std::string::npos) << report.str();
  EXPECT_NE(report.str().find(" | 1.00 | "), std::string::npos) << report.str();
}

}  // namespace
}  // namespace pliant::cuda
