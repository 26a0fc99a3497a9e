#include "cuda/team.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "cuda/thread_lanes.hpp"

namespace pliant::cuda {
namespace {

using Team = BlockTeam<ThreadLanes>;

void on_team(int lanes, const std::function<void(const Team&, int lane)>& work) {
  std::vector<double> board(Team::board_size(lanes));
  ThreadLanes::run(1, lanes, [&](const ThreadLanes& own) { work(Team(own, board.data()), own.index()); });
}

class TeamOf : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Lanes, TeamOf, testing::Values(1, 5, 32, 96), testing::PrintToStringParamName());

TEST_P(TeamOf, ReducesAsSoloDoes) {
  const core::Solo solo;
  const auto term = [](int i) { return core::sin(i) * core::exp(i % 23); };  // any other order rounds differently
  on_team(GetParam(), [&](const Team& team, int /*lane*/) {
    for (const int count : {0, 1, 31, 33, 96, 301}) {
      EXPECT_EQ(team.sum(count, term), solo.sum(count, term));
      EXPECT_EQ(team.max(count, term), solo.max(count, term));
      EXPECT_EQ(team.min(count, 7, term), solo.min(count, 7, term));
      EXPECT_EQ(team.any(count, [](int i) { return i == 95; }), count > 95);
    }
  });
}

TEST_P(TeamOf, CollectsInOrderAndCountsWhatDoesNotFit) {
  const auto visit = [](int i, auto& emit) {
    for (int k = 0; k < i % 3; ++k) emit(10 * i + k);
  };
  core::Array<int> expected(150);
  core::Array<int> items(150);
  const int total = core::Solo().collect(200, expected, visit);
  on_team(GetParam(), [&](const Team& team, int /*lane*/) { EXPECT_EQ(team.collect(200, items, visit), total); });
  EXPECT_EQ(total, 199);
  EXPECT_EQ(std::vector(items.begin(), items.end()), std::vector(expected.begin(), expected.end()));
}

TEST_P(TeamOf, SumsByKeyAsSoloDoesOnManyLanes) {
  const auto key = [](int i) { return i * i % 37; };
  const auto term = [](int i) { return core::sin(i) * core::exp(i % 23); };
  std::vector<double> expected(37);
  for (int i = 0; i < 500; ++i) expected[key(i)] += term(i);
  std::vector<double> sums(37);
  std::vector<int> work(GetParam());
  on_team(GetParam(), [&](const Team& team, int lane) {
    team.for_each_by_key(500, key, [&](int i) {
      sums[key(i)] += term(i);
      ++work[lane];
    });
  });
  EXPECT_EQ(sums, expected);
  EXPECT_LE(*std::max_element(work.begin(), work.end()), GetParam() == 1 ? 500 : 200);
}

TEST(ThreadLanes, NoticeLanesThatPartWays) {
  const auto divergent = [](const Team& team, int lane) { lane == 1 ? team.once([] {}) : team.once([] {}); };
  EXPECT_THROW(on_team(3, divergent), std::logic_error);
}

TEST(ThreadLanes, NoticeNestedCalls) {
  const auto nested = [](const Team& team, int /*lane*/) { team.once([&] { team.once([] {}); }); };
  EXPECT_THROW(on_team(3, nested), std::logic_error);
}

}  // namespace
}  // namespace pliant::cuda
