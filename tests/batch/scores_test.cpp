#include "pliant/scores.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "batch/support.hpp"

namespace pliant::test {
namespace {

/// Tendon beams of different lengths of run. Number 1 has a mistake, and number 3 fails in its third step.
Scene scored_beam(int index) {
  Scene scene = example("tendon_beam", 4 + index);
  scene.set_parameter("T", 10 + index);
  if (index == 1) scene.set_parameter("E", -1);
  if (index == 3) scene.set("actuators[1].tension", "T * sqrt(0.0025 - t)");
  return scene;
}

using ScoreBatch = decltype(&score_batch);

std::vector<Score> scores_of(ScoreBatch run, const char* objective, const BatchOptions& options) {
  std::vector<Score> scores(5);
  BatchProgress last;
  const auto carry_on = [&](const BatchProgress& now) {
    last = now;
    return true;
  };
  EXPECT_TRUE(
      run(5, scored_beam, objective, {[&](const Score& score) { scores[score.index] = score; }, carry_on}, options));
  EXPECT_EQ(last.finished, 5);
  EXPECT_EQ(last.steps, last.total_steps);
  return scores;
}

TEST(Scores, HaveTheBitsOfSingleRunsWhateverElseFails) {
  for (const char* objective : {"tip.y / T", "mean(tip.y * t) + tip.x"}) {
    const std::vector<Score> values = scores_of(score_batch, objective, {.threads = 3});
    const std::vector<Score> in_chunks = scores_of(score_batch, objective, {.threads = 1, .memory = 1});
    const std::vector<Score> gradients = scores_of(gradient_batch, objective, {.threads = 3});
    for (const int index : {0, 2, 4}) {
      Rollout alone(scored_beam(index));
      alone.run();
      const Gradient expected = alone.gradient(objective);
      for (const auto& scores : {values, in_chunks, gradients}) EXPECT_EQ(scores[index].value, expected.value);
      EXPECT_EQ(gradients[index].gradient.parameters, expected.parameters);
      EXPECT_EQ(gradients[index].gradient.fill.at("beam"), expected.fill.at("beam"));
    }
    for (const auto& scores : {values, in_chunks, gradients}) {
      EXPECT_EQ(scores[1].status, Status::invalid);
      EXPECT_EQ(scores[3].status, Status::failed);
      EXPECT_THAT(scores[3].message, testing::HasSubstr("tension"));
      EXPECT_TRUE(std::isnan(scores[3].value));
    }
  }
}

TEST(Scores, AnObjectiveThatDoesNotSuitOrIsNotFiniteIsNoScore) {
  for (const ScoreBatch run : {ScoreBatch(score_batch), gradient_batch}) {
    EXPECT_EQ(scores_of(run, "top.y", {})[0].status, Status::invalid);
    EXPECT_EQ(scores_of(run, "sqrt(-tip.y)", {})[0].status, Status::failed);
  }
}

TEST(Scores, CanBeCancelledAndPassOnAnObserversException) {
  for (const ScoreBatch run : {ScoreBatch(score_batch), gradient_batch}) {
    const auto endless = [](int) { return example("tendon_beam", 1'000'000); };
    EXPECT_FALSE(
        run(3, endless, "mean(tip.y)", {.carry_on = [](const BatchProgress& now) { return now.steps == 0; }}, {}));
    const auto give_up = [](const BatchProgress& now) { return now.steps == 0 ? true : throw InputError("enough"); };
    EXPECT_THROW(run(3, endless, "tip.y", {.carry_on = give_up}, {}), InputError);
  }
  EXPECT_THROW(gradient_batch(1, scored_beam, "tip.y", {}, {.backend = BackendKind::cuda}), InputError);
}

}  // namespace
}  // namespace pliant::test
