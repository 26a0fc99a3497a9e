// One large scene on several threads.

#include <gmock/gmock.h>

#include <future>

#include "pliant/pliant.hpp"
#include "team/solo.hpp"

namespace pliant::test {
namespace {

TEST(Threads, ALoopVisitsEachIndexOnceAndASumKeepsItsBits) {
  for (const int count : {0, 1, 2048, 2049, 7001, 300000}) {
    const auto term = [](int i) { return 1 / (i + 0.3); };
    for (const int threads : {2, 3, 32}) {
      const core::Solo team(threads);
      std::vector<int> visits(count);
      team.for_each(count, [&](int i) { ++visits[i]; });
      team.stream(count, [&](int i) { ++visits[i]; });
      EXPECT_EQ(team.sum(count, [&](int i) { return ++visits[i], term(i); }), core::Solo().sum(count, term));
      EXPECT_EQ(visits, std::vector(count, 3));
    }
  }
}

TEST(Threads, ALargeSceneHasTheBitsThatItHasOnOneEvenBesideAnother) {
  const Scene scene = Scene::parse(R"({
    "pliant": 2, "integrator": "bdf2", "dt": "1 ms", "duration": "3 ms", "gravity": [0, -9.81],
    "materials": {"gel": {"E": "0.2 MPa", "viscosity": 20}}, "colliders": [{"name": "ground", "shape": "ground"}],
    "bodies": [{"name": "block", "material": "gel", "velocity": [0.01, -0.02],
                "pixels": {"grid": [70, 70], "size": ["20 mm", "20 mm"], "center": [0, "10 mm"]}},
               {"name": "lid", "order": 2, "omega": 1,
                "pixels": {"grid": [40, 27], "size": ["20 mm", "10 mm"], "center": [0, "26 mm"]}}]})");
  const auto hash_on = [&](int threads) {
    Simulation simulation(scene);
    simulation.set_threads(threads);
    simulation.run();
    return simulation.state_hash();
  };
  const std::string serial = hash_on(1);
  std::future<std::string> other = std::async(std::launch::async, hash_on, 0);
  EXPECT_EQ(hash_on(0), serial);
  EXPECT_EQ(other.get(), serial);
  EXPECT_THROW(hash_on(-1), InputError);
}

}  // namespace
}  // namespace pliant::test
