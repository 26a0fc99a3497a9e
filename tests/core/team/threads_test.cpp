// The step gives the same bits on a team of threads as on one lane.

#include "core/team/threads.hpp"

#include <atomic>

#include "core/scene/scenes.hpp"
#include "driver/driver.hpp"
#include "driver/engine.hpp"

namespace pliant::core {
namespace {

constexpr int lanes = 3;

/// As drive_step, with the host serving requests while the lanes are at rest.
void step_on_threads(const Model& model, const Topology& topology, Engine::Progress& progress) {
  State& state = progress.state;
  state.suspension.has_new_pattern = false;
  while (true) {
    Workspace work(model);  // a new one, since on a GPU it may last have served another environment
    work.fit(state);
    const std::vector<Outcome> outcomes = Threads::run(lanes, [&](const Threads& team) {
      return step(Context<Threads>{team, model, topology, state, work}, progress.factor);
    });
    for (const Outcome& outcome : outcomes) {
      EXPECT_TRUE(outcome.kind == outcomes[0].kind && outcome.detail == outcomes[0].detail);
    }
    if (!outcomes[0].is_request()) return;
    serve(Context<Solo>{Solo{}, model, topology, state, work}, progress.factor, outcomes[0]);
  }
}

std::vector<std::uint64_t> bits_of(const Vectors& vectors) {
  std::vector<std::uint64_t> bits;
  for (const Vec2& v : vectors) bits.insert(bits.end(), {to_bits(v.x), to_bits(v.y)});
  return bits;
}

/// Returns the last state.
State expect_same_bits(const Scene& scene, int steps) {
  Engine solo(compile(scene));
  Engine::Progress progress = solo.progress();
  State& state = progress.state;
  for (int k = 1; k <= steps && !testing::Test::HasFailure(); ++k) {
    SCOPED_TRACE("step " + std::to_string(k));
    step_on_threads(solo.model(), solo.topology(), progress);
    solo.step();
    EXPECT_EQ(bits_of(state.positions), bits_of(solo.state().positions));
    EXPECT_EQ(bits_of(state.velocities), bits_of(solo.state().velocities));
    EXPECT_EQ(bits_of(state.readings), bits_of(solo.state().readings));
    EXPECT_EQ(state.counters.iterations, solo.state().counters.iterations);
  }
  return state;
}

TEST(Threads, NoticeLanesThatPartWays) {
  std::atomic<int> arrivals = 0;
  const auto divergent = [&](const Threads& team) {
    return arrivals++ == 0 ? team.once([] { return 1; }) : team.once([] { return 2; });
  };
  EXPECT_THROW(Threads::run(lanes, divergent), std::logic_error);
}

TEST(Threads, NoticeNestedCalls) {
  const auto nested = [](const Threads& team) { return team.once([&] { return team.once([] { return 1; }); }); };
  EXPECT_THROW(Threads::run(lanes, nested), std::logic_error);
}

TEST(Threads, StepContactWithFrictionAsSoloDoes) {
  const Scene scene = block(R"(
    'gravity': [0, -9.81], 'materials': {'gel': {'E': '20 kPa'}}, 'contact': {'body_friction': 0.8},
    'bodies': [{'name': 'top', 'material': 'gel', 'velocity': [0.3, -0.6], 'omega': 20,
                'pixels': {'grid': [3, 2], 'size': [0.003, 0.002], 'center': [0.003, 0.008]}}],
    'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0001}],
    'probes': [{'name': 'place', 'type': 'position', 'body': 'top'},
               {'name': 'shift', 'type': 'displacement', 'body': 'top'},
               {'name': 'speed', 'type': 'velocity', 'body': 'top'},
               {'name': 'turn', 'type': 'angle', 'body': 'top'},
               {'name': 'patch', 'type': 'contact_length', 'body': 'b'},
               {'name': 'load', 'type': 'collider_force'},
               {'name': 'stress', 'type': 'max_stress', 'body': 'b'},
               {'name': 'strain', 'type': 'max_strain', 'body': 'b'},
               {'name': 'gap', 'type': 'min_gap'},
               {'name': 'rub', 'type': 'contact_force', 'body': 'top', 'part': 'friction'}])",
                            "'material': 'gel'");
  const State last = expect_same_bits(scene, 4);
  EXPECT_LT(last.readings[9].x, 0) << "friction should be braking the upper block";
  EXPECT_GT(last.counters.analyses, 0) << "a step should have been suspended";
}

TEST(Threads, StepAJamAsSoloDoes) {
  // A rod strikes rough ground end first. Friction then decides the normal force, and the solver makes it lag.
  for (const std::string angle : {"0.6", "0.61"}) {
    const Scene scene = block("'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0035, 'mu': 1}]",
                              "'pixels': {'grid': [6, 1], 'size': [0.006, 0.001], 'center': [0, 0]}, "
                              "'velocity': [-0.5, -1], 'pose': {'angle': " +
                                  angle + "}");
    expect_same_bits(scene, 1);
  }
}

TEST(Threads, StepRigidPiecesAsSoloDoes) {
  const Scene scene = block(R"(
    'gravity': [0, -9.81], 'dt': '10 ms',
    'bodies': [{'name': 'needle', 'kind': 'rigid', 'omega': 40,
                'pixels': {'grid': [4, 1], 'size': [0.004, 0.001], 'center': [0.02, 0]}}],
    'actuators': [{'name': 'pivot', 'type': 'pin', 'body': 'needle', 'at': [0.02, 0.0005]},
                  {'name': 'pole', 'type': 'magnet', 'body': 'needle', 'magnetization': [1e4, 0], 'field': [0, 0.01]},
                  {'name': 'strut', 'type': 'spring', 'body': 'b', 'at': [0, 0], 'to': {'at': [0, 0.01]},
                   'stiffness': 20}],
    'probes': [{'name': 'turn', 'type': 'angle', 'body': 'needle'},
               {'name': 'support', 'type': 'reaction', 'actuator': 'pivot'},
               {'name': 'reach', 'type': 'length', 'actuator': 'strut'},
               {'name': 'pull', 'type': 'tension', 'actuator': 'strut'}])",
                            "'omega': 20, 'regions': [{'elements': {'box': [[0.005, 0], [1, 1]]}, 'rigid': true}]");
  EXPECT_GT(expect_same_bits(scene, 3).readings[0].x, 0.5);
}

TEST(Threads, SweepDrivesAsSoloDoes) {
  const Scene scene = block(R"(
    'colliders': [{'name': 'wall', 'shape': 'plane', 'normal': [1, 0], 'origin': [-0.002, 0]},
                  {'name': 'peg', 'shape': 'disc', 'radius': 0.002, 'center': [0.006, '0.0075 - 0.1 * t']}],
    'actuators': [{'name': 'arm', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'},
                   'translation': ['-0.5 * t', 0], 'angle': '0.3 * ramp(t, 0, 2 ms)'}],
    'probes': [{'name': 'behind', 'type': 'lag', 'actuator': 'arm'},
               {'name': 'effort', 'type': 'reaction', 'actuator': 'arm'}])");
  EXPECT_GT(expect_same_bits(scene, 4).readings[0].x, 1e-3) << "the wall should have stalled the hold";
}

TEST(Threads, StepWithoutAMatrixAndInSinglePrecisionAsSoloDoes) {
  for (const std::string solver :
       {"'method': 'pncg'", "'method': 'pncg', 'precision': 'single'", "'precision': 'single'"}) {
    const Scene scene = block("'solver': {'max_iterations': 24, " + solver + R"(}, 'dt': '0.2 ms',
      'colliders': [{'name': 'ram', 'shape': 'plane', 'normal': [1, 0], 'origin': ['2 * t - 0.0001', 0]}],
      'actuators': [{'name': 'motor', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.008, 0]], 'eyelets': 5,
                     'stiffness': 1e6, 'reel': '0.1 * t'}],
      'probes': [{'name': 'load', 'type': 'collider_force'}])",
                              "'regions': [{'elements': {'box': [[0.005, 0], [1, 1]]}, 'rigid': true}]");
    EXPECT_NE(expect_same_bits(scene, 2).readings[0].x, 0) << "the ram should be pushing";
  }
}

TEST(Threads, StepActuatorsAsSoloDoes) {
  for (const std::string method : {"auto", "newton"}) {
    const Scene scene = block("'solver': {'method': '" + method + R"('},
      'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
                    {'name': 'motor', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.008, 0]], 'eyelets': 5,
                     'stiffness': 1e6, 'reel': '0.1 * t'},
                    {'name': 'air', 'type': 'pressure', 'body': 'b', 'pressure': '2e6 * t'},
                    {'name': 'muscle', 'type': 'active', 'body': 'b', 'stretch': '1 + 5 * t', 'fiber': 0.3},
                    {'name': 'push', 'type': 'force', 'body': 'b', 'nodes': {'side': 'right'}, 'force': [1, 2]}],
      'probes': [{'name': 'pull', 'type': 'tension', 'actuator': 'motor'},
                 {'name': 'reach', 'type': 'length', 'actuator': 'motor'},
                 {'name': 'room', 'type': 'chamber_area', 'actuator': 'air'}])",
                              "'pixels': {'grid': null, 'rows': ['########', '##....##', '########', '########']}");
    EXPECT_GT(expect_same_bits(scene, 3).readings[0].x, 0) << "the tendon should be taut";
  }
}

}  // namespace
}  // namespace pliant::core
