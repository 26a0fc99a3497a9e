#pragma once

// A scene with one of everything that Simulation can address, and a check on calls that are refused.

#include <gmock/gmock.h>

#include <functional>
#include <limits>

#include "pliant/pliant.hpp"

namespace pliant::test {

using Eigen::Vector2d;

inline constexpr double mm = 1e-3;
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double inf = std::numeric_limits<double>::infinity();

/// A clamped arm, and above it a free block, a stone and a paddle. Nothing moves until it is told to.
inline Scene rig() {
  return Scene::parse(R"({
    "pliant": 2, "dt": "2 ms", "duration": "20 ms",
    "parameters": {"P": 0, "E": "1 MPa"},
    "materials": {"rubber": {"E": "E"}},
    "bodies": [
      {"name": "arm", "material": "rubber", "regions": [{"elements": {"paint": "R"}, "rigid": true}],
       "pixels": {"rows": ["#####R", "#..##R", "#####R"], "size": ["6 mm", "3 mm"]}},
      {"name": "block", "pixels": {"grid": [2, 2], "size": ["2 mm", "2 mm"], "center": [0, "10 mm"]}},
      {"name": "stone", "kind": "rigid", "pixels": {"grid": [2, 1], "size": ["2 mm", "1 mm"], "center": ["10 mm", "10 mm"]}},
      {"name": "paddle", "kind": "kinematic",
       "pixels": {"grid": [1, 1], "size": ["1 mm", "1 mm"], "center": ["-10 mm", "10 mm"]}}],
    "colliders": [
      {"name": "floor", "shape": "ground", "height": "-10 mm"},
      {"name": "ball", "shape": "disc", "radius": "2 mm", "center": [0, "20 mm"], "mu": 0}],
    "actuators": [
      {"name": "clamp", "type": "hold", "body": "arm", "nodes": {"side": "left"}},
      {"name": "air", "type": "pressure", "body": "arm", "pressure": "P"},
      {"name": "cable", "type": "tendon", "body": "arm", "through": [["-3 mm", "1.5 mm"], ["3 mm", "1.5 mm"]], "tension": 0},
      {"name": "winch", "type": "tendon", "body": "arm", "through": [["-3 mm", "-1.5 mm"], ["3 mm", "-1.5 mm"]],
       "stiffness": "10 kPa", "reel": 0},
      {"name": "muscle", "type": "active", "body": "arm", "fiber": 0, "stretch": 1, "transverse": 1},
      {"name": "tether", "type": "spring", "body": "arm", "at": ["3 mm", "1.5 mm"], "to": {"at": ["8 mm", "1.5 mm"]},
       "stiffness": "1 kPa", "length": "5 mm"},
      {"name": "magnet", "type": "magnet", "body": "arm", "magnetization": [1e4, 0], "field": [0, 0]},
      {"name": "push", "type": "force", "body": "block", "nodes": {"side": "left"}, "force": [0, 0]},
      {"name": "motor", "type": "hold", "body": "paddle", "translation": [0, 0], "angle": 0},
      {"name": "nail", "type": "pin", "body": "arm", "at": ["-2 mm", "-1.5 mm"]}],
    "probes": [
      {"name": "tip", "type": "displacement", "body": "arm", "nodes": {"side": "right"}},
      {"name": "area", "type": "chamber_area", "actuator": "air"},
      {"name": "drift", "type": "velocity", "body": "block"},
      {"name": "turn", "type": "angle", "body": "block"},
      {"name": "touch", "type": "contact_force", "body": "block"}]})");
}

/// Under backward Euler, which lets nothing ring.
inline Scene damped_rig() {
  Scene scene = rig();
  scene.set("integrator", "euler");
  return scene;
}

inline Points rest_of(const Simulation& simulation, int body) {
  const std::vector<Layout::Point>& nodes = simulation.layout().bodies[body].nodes;
  return Eigen::Map<const Points>(nodes[0].data(), static_cast<int>(nodes.size()), 2);
}

inline std::string present_of(const Simulation& simulation) {
  const Statistics statistics = simulation.statistics();
  std::string seen = simulation.state_hash() + " at step " + std::to_string(statistics.steps) + ", iteration " +
                     std::to_string(statistics.iterations) + ":";
  for (const Layout::Probe& probe : simulation.layout().probes) {
    for (const double value : simulation.probe(probe.name)) seen += " " + testing::PrintToString(value);
  }
  return seen + "\n";
}

/// What is seen now and over the next steps, after which the simulation is put back.
inline std::string future_of(Simulation& simulation) {
  const Simulation::Snapshot start = simulation.snapshot();
  std::string seen = present_of(simulation);
  for (int i = 0; i < 2; ++i) {
    simulation.step();
    seen += present_of(simulation);
  }
  simulation.restore(start);
  return seen;
}

/// The rig in motion, with commands and per-node commands in force.
class BusyRig : public testing::Test {
 protected:
  BusyRig() {
    simulation.command("air", "pressure", 2e4);
    simulation.set_forces("push", Points::Constant(3, 2, 1e-3));
    simulation.set_targets("motor", rest_of(simulation, 3).array() + 0.5 * mm);
    simulation.step();
  }

  /// The call throws an InputError with these words in it, and has changed nothing.
  void expect_refused(const std::function<void()>& call, const std::string& words) {
    const std::string before = future_of(simulation);
    EXPECT_THAT(call, testing::ThrowsMessage<InputError>(testing::HasSubstr(words)));
    EXPECT_EQ(future_of(simulation), before) << words;
  }

  Simulation simulation{rig()};
};

}  // namespace pliant::test
