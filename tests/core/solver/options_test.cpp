// The parts of "pncg" and of "single" precision, and their answers against the default solver's.

#include <cmath>

#include "core/scene/scenes.hpp"
#include "driver/engine.hpp"
#include "solver/inputs.hpp"
#include "solver/pncg/conjugate.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

const std::string by_pncg = "'solver': {'method': 'pncg'}";
const std::string with_rigid_end = "'regions': [{'elements': {'box': [[0.005, 0], [1, 1000]]}, 'rigid': true}]";
const std::string with_chamber = "'pixels': {'grid': null, 'rows': ['########', '#...####', '########', '########']}";

const std::string every_actuator = R"(
  'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
                {'name': 'motor', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.008, 0]], 'eyelets': 5,
                 'stiffness': 1e6, 'reel': '0.05 * t'},
                {'name': 'air', 'type': 'pressure', 'body': 'b', 'pressure': '2e6 * t'},
                {'name': 'muscle', 'type': 'active', 'body': 'b', 'stretch': '1 + 2 * t', 'fiber': 0.3},
                {'name': 'strut', 'type': 'spring', 'body': 'b', 'at': [0.008, 0.004], 'to': {'at': [0.008, 0.01]},
                 'stiffness': 1e5},
                {'name': 'pole', 'type': 'magnet', 'body': 'b', 'magnetization': [1e4, 0], 'field': [0, 0.01]},
                {'name': 'push', 'type': 'force', 'body': 'b', 'nodes': {'side': 'right'}, 'force': [1, 2]}])";

/// The objective of the step that follows a few others, and of any positions.
class NextStep {
 public:
  NextStep(const Scene& scene, int steps) : engine_(compile(scene)), work_(engine_.model(), engine_.topology()) {
    for (int i = 0; i < steps; ++i) engine_.step();
    work_.fit(engine_.state());
    evaluate_signals(context, (steps + 1) * engine_.model().dt, engine_.model().dt);
    begin_step(context, engine_.state().pace.next(engine_.model(), steps + 1));
  }

  /// A motion of the free points that has nothing regular about it.
  [[nodiscard]] Vectors wiggle() const {
    Vectors move(context.model.point_count());
    for (int i = 0; i < move.size(); ++i) {
      if (context.model.points.role[i] == Role::free) move[i] = {sin(1.7 * i * i), cos(2.3 * i)};
    }
    prolong(team_, context.model, move);
    return move;
  }

  Evaluation at(const Vectors& move, double length) {
    add(team_, work_.iterates[0].positions, engine_.state().positions, length, move);
    return evaluate(context, work_.iterates[0]);
  }

 private:
  Solo team_;
  Engine engine_;
  Workspace work_;

 public:
  const Context<Solo> context{team_, engine_.model(), engine_.topology(), engine_.progress().state, work_};
};

TEST(Pncg, CurvatureIsTheDerivativeOfTheSlope) {
  const std::string floor =
      ", 'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0001, 'mu': 0}], 'contact': {'law': "
      "'diff2dfem'}";
  for (const std::string& body : {with_chamber, with_chamber + ", " + with_rigid_end}) {
    NextStep step(block(by_pncg + ", " + every_actuator + floor, body), 2);
    const Vectors move = step.wiggle();
    const auto slope_at = [&](double length) { return dot(Solo{}, step.at(move, length).at->gradient, move); };
    const double expected = (slope_at(1e-10) - slope_at(-1e-10)) / 2e-10;
    const Evaluation now = step.at(move, 0);
    ASSERT_GT(now.active.contacts.size(), 0);
    EXPECT_NEAR(objective_curvature(step.context.assembly(), step.context.step(now), move, 0, 0), expected,
                1e-7 * expected);
  }
}

TEST(Pncg, TheBlockOfARigidPieceIsItsWholeHessian) {
  // The soft rim is held, so the piece's six unknowns are the only ones. A soft modulus lets the rim and the mass
  // count.
  NextStep step(block(R"('solver': {'method': 'pncg', 'rigid_modulus': 1e6},
    'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'box': [[0, 0], [0.004, 1]]}},
                  {'name': 'strut', 'type': 'spring', 'body': 'b', 'at': [0.007, 0.001], 'to': {'at': [0.01, 0.003]},
                   'stiffness': 1e6}])",
                      with_rigid_end),
                0);
  const Vectors move = step.wiggle();
  Vectors response = step.at(move, 1e-9).at->gradient;
  add(Solo{}, response, response, -1, step.at(move, -1e-9).at->gradient);

  const Evaluation now = step.at(move, 0);
  const Jacobi<Solo> jacobi(step.context);
  jacobi.measure_steady_terms(step.context.step(now), 0);
  jacobi.refresh(step.context.step(now), 0);
  jacobi.apply(now.at->positions, response);
  prolong(Solo{}, step.context.model, response);
  add(Solo{}, response, move, -1 / 2e-9, response);
  EXPECT_LT(largest(Solo{}, response), 1e-6);
}

TEST(Pncg, BudgetsTwiceTheCourantNumberWithinLimits) {
  const auto compiled = [](const std::string& keys) { return compile(block(by_pncg + ", " + keys)); };
  const std::string apart = ", 'contact': {'bodies': 'off'}";
  // A pressure wave crosses 46.3 of these pixels in a millisecond.
  EXPECT_EQ(compiled("'dt': '2 ms'").model.solver.budget, 186);
  EXPECT_EQ(compiled("'dt': '0.1 ms'").model.solver.budget, 120);
  EXPECT_EQ(compiled("'dt': '0.1 ms'" + apart).model.solver.budget, 40);
  EXPECT_THAT(compiled("'dt': '20 ms'").layout.warnings, testing::Not(testing::Contains(testing::HasSubstr("pncg"))));

  const CompiledScene capped = compiled("'dt': '50 ms'");
  EXPECT_EQ(capped.model.solver.max_iterations, 2000);
  EXPECT_THAT(capped.layout.warnings, testing::Contains(testing::HasSubstr("4,630 iterations")));

  Engine hurried(compile(block("'solver': {'method': 'pncg', 'max_iterations': 3}, " + every_actuator, with_chamber)));
  hurried.step();
  EXPECT_EQ(hurried.state().counters.iterations, 3);
  EXPECT_EQ(hurried.state().counters.unconverged_steps, 1);
}

TEST(Pncg, WithTooFewIterationsABeamLagsAndDoesNotRunAway) {
  const auto rise = [](const std::string& solver) {
    Engine engine(compile(block("'solver': {" + solver + R"(}, 'dt': '4 ms', 'damping': 500,
      'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
                    {'name': 'lift', 'type': 'force', 'body': 'b', 'nodes': {'side': 'right'}, 'force': [0, 0.1]}])",
                                "'pixels': {'grid': [40, 2], 'size': [0.04, 0.002]}")));
    double highest = 0;
    for (int step = 0; step < 100; ++step) {
      engine.step();
      const int tip = engine.model().node_count - 1;
      highest = max(highest, abs(engine.state().positions[tip].y - engine.model().points.rest[tip].y));
    }
    return highest;
  };
  const double share = rise("'method': 'pncg', 'max_iterations': 40") / rise("");
  EXPECT_GT(share, 0.1);
  EXPECT_LT(share, 1);
}

TEST(Pncg, GivesRigidModesToEachPartThatBendsAndIsFree) {
  const auto islands = [](const std::string& keys, const std::string& body) {
    return compile(block(keys, "'pixels': {'grid': null, 'rows': ['##.##.##', '##.##.##']}" + body))
        .model.islands.count;
  };
  const std::string hold = ", 'actuators': [{'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}}]";
  EXPECT_EQ(islands(by_pncg, ""), 3);
  EXPECT_EQ(islands(by_pncg + hold, ""), 2);
  EXPECT_EQ(islands(by_pncg, ", " + with_rigid_end), 2);
  EXPECT_EQ(islands("'solver': {'method': 'pncg', 'rigid_modes': false}", ""), 0);
  EXPECT_EQ(islands("", ""), 0);
}

TEST(Pncg, KeepsNoMatrix) {
  const auto bytes_for = [](const std::string& method) {
    Engine engine(compile(block("'solver': {'method': '" + method + "'}, 'contact': {'bodies': 'off'}",
                                "'pixels': {'grid': [80, 8], 'size': [0.04, 0.004]}")));
    engine.step();
    Workspace work(engine.model(), engine.topology());
    work.fit(engine.state());
    const std::array bytes{own_bytes(ArrayVisitor::arrays_of(&engine.progress())),
                           own_bytes(ArrayVisitor::arrays_of(&work)),
                           own_bytes(ArrayVisitor::arrays_of(&engine.topology()))};
    testing::Test::RecordProperty(method, testing::PrintToString(bytes));
    EXPECT_EQ(engine.state().pattern.links.empty(), method == "pncg");
    return bytes;
  };
  const auto with = bytes_for("auto");
  const auto without = bytes_for("pncg");
  EXPECT_LT(without[0], with[0] / 2) << "of the state and the factor";
  EXPECT_LT(without[1], with[1] * 3 / 5) << "of the workspace";
}

TEST(SinglePrecision, LogMatchesTheSystemLibrary) {
  for (int i = -800; i <= 800; ++i) {
    for (const float x : {static_cast<float>(std::exp(i * 0.1003)), static_cast<float>(1 + i * 1e-3)}) {
      EXPECT_NEAR(log_of_positive(x), std::log(double{x}), 2e-7 * abs(std::log(double{x}))) << x;
    }
  }
}

TEST(SinglePrecision, ForcesAreAsGoodFarFromTheOrigin) {
  const auto forces = [](const std::string& precision) {
    NextStep step(
        block("'solver': {'precision': '" + precision + "'}", "'pose': {'translation': [0, 100]}, " + with_rigid_end),
        0);
    return step.at(step.wiggle(), 1e-5).at->gradient;
  };
  Vectors error = forces("single");
  add(Solo{}, error, error, -1, forces("double"));
  EXPECT_GT(largest(Solo{}, error), 0);
  EXPECT_LT(largest(Solo{}, error), 1e-6 * 1e6 * 1e-3);  // of the modulus times a pixel
}

TEST(SinglePrecision, EachMethodStopsAtTheRoundingOfABodyAtRest) {
  for (const std::string method : {"auto", "newton", "pncg"}) {
    Engine engine(compile(block("'solver': {'precision': 'single', 'method': '" + method + R"('},
      'gravity': [0, -9.81], 'damping': 2000, 'dt': '10 ms', 'integrator': 'euler',
      'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}}])")));
    for (int step = 0; step < 10; ++step) engine.step();
    EXPECT_EQ(engine.state().counters.unconverged_steps, 0) << method;
    EXPECT_LT(engine.state().counters.iterations, 10 * (method == "pncg" ? 1000 : 5)) << method;
  }
}

struct Feature {
  const char* name;
  std::string keys;
  std::string body;
};

std::vector<Feature> features() {
  const std::string slab =
      R"('gravity': [3, -9.81], 'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.0001}],
    'bodies': [{'name': 'top', 'kind': 'rigid', 'velocity': [0.05, -0.2],
                'pixels': {'grid': [3, 2], 'size': [0.003, 0.002], 'center': [0.0032, 0.0057]}}], )";
  return {
      {"actuators", every_actuator, with_chamber + ", " + with_rigid_end},
      {"spin", "'gravity': [0, -9.81]", "'omega': 30, " + with_rigid_end},
      {"pendulum", "'gravity': [0, -9.81], 'actuators': [{'name': 'p', 'type': 'pin', 'body': 'b', 'at': [0, 0]}]", ""},
      {"impact", slab + "'contact': {'body_friction': 0.5, 'law': 'diff2dfem'}", ""},
      {"node contact", R"('contact': {'bodies': 'node'}, 'bodies': [{'name': 'top', 'velocity': [0, -0.2],
         'pixels': {'grid': [3, 2], 'size': [0.003, 0.002], 'center': [0.0035, 0.0067]}}])",
       ""},
      {"a drive of two pixels a step",
       "'actuators': [{'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}, 'translation': ['t', 0]}]",
       ""},
      {"a collider that pushes", R"('colliders': [{'name': 'ram', 'shape': 'plane', 'normal': [1, 0],
         'origin': ['0.5 * t - 0.0002', 0]}])",
       ""},
  };
}

TEST(SolverOptions, AgreeWithTheDefaultOnEveryFeature) {
  for (const Feature& feature : features()) {
    const auto displacement = [&](const std::string& method, const std::string& precision) {
      Engine engine(compile(block("'integrator': 'euler', 'solver': {'method': '" + method + "', 'precision': '" +
                                      precision + "'}, " + feature.keys,
                                  feature.body)));
      for (int step = 0; step < 4; ++step) engine.step();
      EXPECT_EQ(engine.state().counters.unconverged_steps, 0);
      EXPECT_EQ(engine.state().counters.factorizations + engine.state().counters.analyses == 0, method == "pncg");
      Vectors moved = engine.state().positions;
      add(Solo{}, moved, moved, -1, engine.model().points.rest);
      return moved;
    };
    const Vectors expected = displacement("auto", "double");
    for (const auto& [method, precision] :
         {std::pair{"pncg", "double"}, {"pncg", "single"}, {"auto", "single"}, {"newton", "single"}}) {
      SCOPED_TRACE(std::string(feature.name) + ", " + method + ", " + precision);
      Vectors error = displacement(method, precision);
      add(Solo{}, error, error, -1, expected);
      EXPECT_LT(largest(Solo{}, error), 0.01 * largest(Solo{}, expected));
    }
  }
}

}  // namespace
}  // namespace pliant::core
