#pragma once

// Running a scene under the referee, as part of a test.

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "properties/referee.hpp"

namespace pliant::test {

/// A scene from the members of its JSON object.
inline Scene scene_of(const std::string& members) { return Scene::parse(R"({"pliant": 2, )" + members + "}"); }

/// Runs a scene to its end or to its first fault, which fails the test, as an unconverged step does.
inline Simulation watch(const Scene& scene, const std::function<void(const Simulation&)>& after_step = {}) {
  const Referee referee(scene);
  Simulation simulation(scene);
  for (int step = 1; step <= simulation.layout().steps && !testing::Test::HasFailure(); ++step) {
    SCOPED_TRACE("after step " + std::to_string(step));
    simulation.step();
    EXPECT_EQ(referee.fault(simulation), "");
    EXPECT_EQ(simulation.statistics().unconverged_steps, 0);
    if (after_step) after_step(simulation);
  }
  return simulation;
}

}  // namespace pliant::test
