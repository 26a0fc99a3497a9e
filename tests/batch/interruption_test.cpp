// Batches stop within a step.

#include "batch/support.hpp"
#include "core/simulation/alarm.hpp"

namespace pliant::test {
namespace {

constexpr std::chrono::milliseconds a_while{200};

TEST(InterruptedBatch, EndsEveryKindOfRunAsCancelled) {
  const auto stuck = [](int) { return endless_step(); };
  const auto expect_cancelled = [](const std::function<bool()>& run) {
    for (const std::chrono::milliseconds delay : {0 * a_while, a_while / 100, a_while}) {
      const Alarm alarm(delay);
      EXPECT_FALSE(run());
    }
  };
  const BatchOptions options{BackendKind::cpu, 2};
  const ScoreObserver no_score{.finished = [](const Score& score) { ADD_FAILURE() << score.message; }};
  Batch batch({endless_step(), endless_step()}, options);
  expect_cancelled([&] { return batch.run(); });
  expect_cancelled([&] { return run_batch(3, stuck, {}, options); });
  expect_cancelled([&] { return score_batch(3, stuck, "mean(a)", no_score, options); });
  expect_cancelled([&] { return gradient_batch(3, stuck, "a", no_score, options); });
  EXPECT_EQ(batch.status(0), Status::ok);
  EXPECT_EQ(present_of(batch.environment(1)), present_of(Simulation(endless_step())));
}

TEST(InterruptedBatch, HasAnObserverStopAnotherThreadsStep) {
  const auto scene_at = [](int i) { return i == 0 ? endless() : endless_step(); };
  const BatchOptions options{BackendKind::cpu, 2};
  EXPECT_FALSE(run_batch(2, scene_at, {.carry_on = [](const BatchProgress& now) { return now.steps == 0; }}, options));
  const auto give_up = [](const BatchProgress& now) { return now.steps == 0 ? true : throw std::length_error("full"); };
  EXPECT_THROW(run_batch(2, scene_at, {.carry_on = give_up}, options), std::length_error);
}

TEST(InterruptedBatch, CompletesAStepThatIsRepeated) {
  const std::vector<Scene> scenes = {inflated(1e4), invalid_scene(), example("ring", 10), shrinking(), inflated(3e4)};
  Batch calm(scenes, {BackendKind::cpu, 2});
  Batch pestered(scenes, {BackendKind::cpu, 2});
  for (const int count : {7, 1, 30}) {
    calm.step(count);
    EXPECT_GT(pester([&] { pestered.step(count); }), 0);
    for (const int i : {0, 2, 3, 4}) EXPECT_EQ(present_of(pestered.environment(i)), present_of(calm.environment(i)));
    calm.reset({0});
    pestered.reset({0});
  }
}

}  // namespace
}  // namespace pliant::test
