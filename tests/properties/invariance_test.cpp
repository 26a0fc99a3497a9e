// What must not change the answer: where a scene is, its scale, the solver's method, and for a settled shape dt.

#include <algorithm>

#include "pliant/definitions.hpp"
#include "properties/watch.hpp"

#if defined(__SANITIZE_ADDRESS__)
extern "C" size_t __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace pliant::test {
namespace {

// Each scene is written about the point (X, X), in pixels L and steps T, and k scales it. None of them buckles.
const char* const frame = R"json(
  "parameters": {"k": 1, "X": 0, "L": "1 mm", "T": "2 ms"},
  "dt": "T", "duration": "40 * T", "gravity": [0, "-9.81 / k"], "damping": "100 / k",
  "materials": {"gel": {"E": "100 kPa"}},
  "signals": {"on": "ease(t, 0, 20 * T)"},)json";

struct Example {
  const char* name;
  const char* members;
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.name; }

const Example actuators{"Actuators", R"(
  "bodies": [{"name": "arm", "material": "gel", "regions": [{"elements": {"paint": "R"}, "rigid": true}],
              "pixels": {"rows": ["##########RR", "#..#..####RR", "##########RR", "MMMMMMMMMMRR"],
                         "size": ["12 * L", "4 * L"], "center": ["X", "X"]}},
             {"name": "pendulum", "kind": "rigid",
              "pixels": {"grid": [4, 1], "size": ["4 * L", "L"], "center": ["X + 12 * L", "X"]}}],
  "actuators": [
    {"name": "shoulder", "type": "hold", "body": "arm", "nodes": {"side": "left"},
     "angle": "0.2 * on", "translation": [0, "L * on"]},
    {"name": "air", "type": "pressure", "body": "arm", "pressure": "10 kPa * on"},
    {"name": "cable", "type": "tendon", "body": "arm", "eyelets": 5, "stiffness": "10 kPa", "reel": "0.5 * L * on",
     "through": [["X - 6 * L", "X + 2 * L"], ["X + 6 * L", "X + 2 * L"]]},
    {"name": "muscle", "type": "active", "body": "arm", "elements": {"paint": "M"}, "fiber": 0, "stretch": "1 - 0.1 * on"},
    {"name": "push", "type": "force", "body": "arm", "nodes": {"side": "right"}, "force": [0, "0.5 * k * on"]},
    {"name": "magnet", "type": "magnet", "body": "arm", "magnetization": [1e4, 0], "field": [0, "20 mT * on"]},
    {"name": "pivot", "type": "pin", "body": "pendulum", "at": ["X + 14 * L", "X + 0.5 * L"]},
    {"name": "link", "type": "spring", "body": "pendulum", "at": ["X + 10 * L", "X + 0.5 * L"], "stiffness": "1 kPa",
     "to": {"body": "arm", "at": ["X + 6 * L", "X + 2 * L"]}}])"};

const Example indenter{"Indenter", R"(
  "bodies": [{"name": "pad", "material": "gel",
              "pixels": {"grid": [10, 4], "size": ["10 * L", "4 * L"], "center": ["X", "X + 2.1 * L"]}}],
  "colliders": [{"name": "floor", "shape": "ground", "height": "X", "mu": 0},
                {"name": "ball", "shape": "disc", "radius": "4 * L", "center": ["X", "X + (8.3 - on) * L"], "mu": 0}],
  "actuators": [{"name": "tether", "type": "pin", "body": "pad", "at": ["X", "X + 0.1 * L"]}])"};

const Example dragging{"Dragging", R"json(
  "bodies": [{"name": "pad", "material": "gel", "mu": 0.4,
              "pixels": {"grid": [12, 3], "size": ["12 * L", "3 * L"], "center": ["X", "X + 1.6 * L"]}},
             {"name": "finger", "material": "gel", "mu": 0.4,
              "pixels": {"grid": [4, 2], "size": ["4 * L", "2 * L"], "center": ["X - 2.3 * L", "X + 4.2 * L"]}}],
  "colliders": [{"name": "floor", "shape": "ground", "height": "X", "mu": 0.8}],
  "actuators": [{"name": "hand", "type": "hold", "body": "finger", "nodes": {"side": "top"},
                 "translation": ["2 * L * ramp(t, 15 * T, 40 * T)", "-0.2 * L * on"]}])json"};

Scene scene_for(const Example& example) { return scene_of(std::string(frame) + example.members); }

/// Steps both. The solver's tolerance is a share of each step's motion, so they may part by that share of the way
/// that they have come. `other` is `scale` times as large, and lies `shift` further right and up.
void expect_same_motion(const Scene& scene, const Scene& other, double scale = 1, double shift = 0) {
  constexpr double tolerance = 1e-4;
  Simulation one(scene);
  Simulation two(other);
  double way = 0;
  while (one.statistics().steps < one.layout().steps) {
    one.step();
    two.step();
    double speed = 0;
    double difference = 0;
    for (const Layout::Body& body : one.layout().bodies) {
      speed = std::max(speed, one.velocities(body.name).cwiseAbs().maxCoeff());
      const Points mapped = (two.positions(body.name).array() - shift) / scale;
      difference = std::max(difference, (mapped - one.positions(body.name)).cwiseAbs().maxCoeff());
    }
    way += speed * one.layout().dt;
    ASSERT_LE(difference, 2 * tolerance * way) << "at t = " << one.time();  // each may err
  }
  EXPECT_GT(way, 0.5e-3) << "the scene does something";
  EXPECT_EQ(one.statistics().unconverged_steps + two.statistics().unconverged_steps, 0);
}

class Invariance : public testing::TestWithParam<Example> {};

INSTANTIATE_TEST_SUITE_P(, Invariance, testing::Values(actuators, indenter, dragging),
                         testing::PrintToStringParamName());

TEST_P(Invariance, MovedTenMetres) {
  Scene moved = scene_for(GetParam());
  moved.set_parameter("X", 10);
  expect_same_motion(scene_for(GetParam()), moved, 1, 10);
}

TEST_P(Invariance, ScaledAThousandfold) {
  for (const double k : {1e3, 1e-3}) {
    SCOPED_TRACE(k);
    Scene scaled = scene_for(GetParam());
    scaled.set_parameter("k", k);
    scaled.set_parameter("L", k * 1e-3);
    scaled.set_parameter("T", k * 2e-3);
    expect_same_motion(scene_for(GetParam()), scaled, k);
  }
}

TEST_P(Invariance, SolvedByNewton) {
  Scene usual = scene_for(GetParam());
  usual.set("integrator", "euler");  // or the two might choose other sub-steps
  Scene newton = usual;
  newton.set("solver.method", "newton");
  expect_same_motion(usual, newton);
}

TEST(Settling, TheShapeDoesNotDependOnDt) {
  for (const Example& example : {actuators, indenter}) {
    const auto settled = [&](double dt) {
      Scene scene = scene_for(example);
      scene.set(parts::Settings{.dt = dt, .duration = std::max(0.5, 20 * dt)});
      Simulation simulation(scene);
      simulation.run();
      EXPECT_EQ(simulation.statistics().unconverged_steps, 0);
      return simulation.positions(simulation.layout().bodies[0].name);
    };
    const Points reference = settled(0.5e-3);
    for (const double dt : {2e-3, 0.02, 0.2, 10.0}) {
      EXPECT_LT((settled(dt) - reference).cwiseAbs().maxCoeff(), 1e-4 * 1e-3) << example.name << " at dt = " << dt;
    }
  }
}

/// Commands that depend on the step alone, and keep the finger in sliding contact.
std::vector<std::string> play(Simulation& simulation, int count) {
  std::vector<std::string> record;
  for (int i = 0; i < count; ++i) {
    const auto step = static_cast<double>(simulation.statistics().steps);
    if (step == 5) simulation.command("hand", "translation", Eigen::Vector2d(0.3e-3, -0.3e-3));
    if (step == 8) simulation.move_collider("floor", {0, 0.05e-3});
    if (step >= 12 && step < 18) simulation.command("hand", "angle", 0.005 * (step - 11));
    if (step == 16) simulation.set_gravity({3, -9});
    if (step == 20) simulation.release("hand");
    simulation.step();
    record.push_back(simulation.state_hash() + " after " + std::to_string(simulation.statistics().iterations));
  }
  return record;
}

TEST(Replay, RestoreAndResetRepeatCommandsInMidContact) {
  for (const char* method : {"auto", "newton"}) {
    SCOPED_TRACE(method);
    Scene scene = scene_for(dragging);
    scene.set("solver.method", method);
    Simulation simulation(scene);
    const auto opening = play(simulation, 14);
    const Points forces = simulation.contact_forces("finger");
    ASSERT_GT(forces.norm(), 0);
    const Simulation::Snapshot snapshot = simulation.snapshot();
    const auto sequel = play(simulation, 14);

    simulation.command("hand", "translation", Eigen::Vector2d(4e-3, -1e-3));  // a detour through other contacts
    simulation.step();
    simulation.restore(snapshot);
    EXPECT_EQ(simulation.contact_forces("finger"), forces);
    EXPECT_EQ(play(simulation, 14), sequel);

    simulation.reset();
    EXPECT_EQ(play(simulation, 14), opening);
    simulation.reset();
    simulation.restore(snapshot);
    EXPECT_EQ(play(simulation, 14), sequel);
  }
}

std::optional<size_t> bytes_in_use() {
#if defined(__SANITIZE_ADDRESS__)
  return __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return std::nullopt;
#endif
}

TEST(Replay, AThousandResetsLeakNothing) {
  if (!bytes_in_use()) GTEST_SKIP() << "this platform does not tell how much of the heap is in use";
  Simulation simulation(scene_for(dragging));
  const auto episode = [&] {
    const Simulation::Snapshot start = simulation.snapshot();
    simulation.step();
    simulation.restore(start);
    simulation.step();
    const std::string hash = simulation.state_hash();
    simulation.reset();
    return hash;
  };
  const std::string first = episode();
  for (int i = 0; i < 1000; ++i) episode();  // glibc counts its caches as in use, and aligned blocks fill them slowly
  const size_t before = *bytes_in_use();
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(episode(), first);
  EXPECT_LT(*bytes_in_use(), before + 8 * 1000) << "the smallest leak would be a pointer each time";
}

}  // namespace
}  // namespace pliant::test
