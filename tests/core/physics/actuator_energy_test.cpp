// Each actuator's value, gradient and Hessian agree.

#include "core/physics/bench.hpp"

namespace pliant::core {
namespace {

/// The block with one actuator, whose other members are given.
Scene actuated(const std::string& members, const std::string& body = "") {
  return block("'actuators': [{'name': 'a', 'body': 'b', " + members + "}]", body);
}

TEST(Energy, JointsWithEachMotor) {
  for (const std::string motor : {"'kind': 'weld'", "'torque': 0.5", "'angle': 0.3, 'stiffness': 2"}) {
    SCOPED_TRACE(motor);
    Bench bench(Scene::parse(json(R"({'pliant': 2, 'solver': {'rigid_modulus': 1e6}, 'bodies': [
      {'name': 'a', 'pixels': {'grid': [2, 1], 'size': [0.002, 0.001]}},
      {'name': 'b', 'kind': 'rigid', 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001], 'center': [0.0015, 0]}}],
      'actuators': [{'name': 'j', 'type': 'joint', 'body': 'a', 'to': {'body': 'b'}, 'at': [0.001, 0.0001], )" +
                                  motor + "}]}")));
    const auto energy = [&](const Vectors& x, DenseSink& sink) { bench.add_actuators(x, sink); };
    expect_consistent(energy, bench.shaken_rest(3));
  }
}

TEST(Energy, OverlappingActiveRegionsMultiplyInOrder) {
  Bench bench(block(R"('materials': {'m': {'E': 2.6e5, 'nu': 0.3}}, 'actuators': [
    {'name': 'a1', 'type': 'active', 'body': 'b', 'stretch': 1.5, 'fiber': 0, 'transverse': 0.8},
    {'name': 'a2', 'type': 'active', 'body': 'b', 'stretch': 0.5, 'fiber': '45 deg'}])",
                    "'material': 'm'"));
  const Mat2 a = Mat2{1.5, 0, 0, 0.8} * Mat2{0.75, -0.25, -0.25, 0.75};
  const Mat2 f{1.2, 0.3, -0.1, 0.9};
  Vectors x = bench.model.points.rest;
  for (int i = 0; i < x.size(); ++i) x[i] = f * x[i];

  const double mu = 1e5;
  const double lambda = 1.5e5;
  const double log_j = log(determinant(f) / determinant(a));
  const double density = mu / 2 * (squared_norm(f * inverse(a)) - 2) - mu * log_j + lambda / 2 * square(log_j);
  const double expected = mm * mm * density * determinant(a);
  const Step step = bench.step_at(x);
  for (int e = 0; e < bench.model.elements.count(); ++e) {
    ASSERT_NEAR(ElasticPoint::at(step, e).energy(), expected, 1e-12 * expected);
  }
}

void expect_consistent_actuator(const std::string& members, const std::string& body = "") {
  SCOPED_TRACE(members);
  Bench bench(actuated(members, body));
  const auto energy = [&](const Vectors& x, DenseSink& sink) { bench.add_actuators(x, sink); };
  expect_consistent(energy, bench.shaken_rest(2));
}

TEST(Energy, SpringsAndPins) {
  for (const std::string to : {"{'body': 'b', 'at': [0.005, 0.003]}", "{'at': [-0.004, 0.002]}"}) {
    for (const std::string length : {"0", "0.002", "0.02"}) {
      expect_consistent_actuator("'type': 'spring', 'at': [0, 0], 'stiffness': 50, 'to': " + to +
                                 ", 'length': " + length);
    }
  }
  expect_consistent_actuator("'type': 'pin', 'at': [0.002, 0.001]");
  // Between nodes, and with both ends in one element.
  expect_consistent_actuator("'type': 'pin', 'at': [0.0023, 0.0014]");
  expect_consistent_actuator(
      "'type': 'spring', 'at': [0.0021, 0.0012], 'stiffness': 50, 'to': {'body': 'b', 'at': [0.0029, 0.0017]}");
}

TEST(Energy, TendonsUnderTensionAndUnderLength) {
  // The path passes one node twice.
  const std::string path = "'type': 'tendon', 'through': [[0, 0], [0.003, 0.002], [0.008, 0], [0.003, 0.002]], ";
  expect_consistent_actuator(path + "'tension': 3");
  expect_consistent_actuator(path + "'stiffness': 400, 'reel': 0.002");
}

TEST(Energy, SlackTendonsHaveNone) {
  for (const std::string command : {"'tension': -3", "'stiffness': 400, 'reel': -0.002"}) {
    Bench bench(actuated("'type': 'tendon', 'through': [[0, 0], [0.008, 0]], " + command));
    DenseSink sink(bench.model.point_count(), 0);
    bench.add_actuators(bench.shaken_rest(3), sink);
    EXPECT_EQ(abs(sink.value) + sink.largest_first() + sink.largest_second(), 0) << command;
  }
}

TEST(Energy, PressureInsideAndAround) {
  const std::string hollow = "'pixels': {'grid': null, 'rows': ['########', '#...#..#', '##..#..#', '########']}";
  expect_consistent_actuator("'type': 'pressure', 'pressure': 2000", hollow);
  expect_consistent_actuator("'type': 'pressure', 'pressure': -500, 'ambient': true", hollow);
  expect_consistent_actuator("'type': 'pressure', 'area': 8e-6", hollow);
}

/// A load is the gradient of an energy that is linear in the positions.
template <class Energy>
void expect_load_of(const Bench& bench, const Energy& energy) {
  const Vectors& rest = bench.model.points.rest;
  for (int i = 0; i < 2 * rest.size(); ++i) {
    Vectors x = rest;
    coordinates(x)[i] += mm;
    ASSERT_NEAR(coordinates(bench.work.load)[i], (energy(rest) - energy(x)) / mm, 1e-10) << i;
  }
}

TEST(Energy, MagnetAndForceLoads) {
  const Bench magnet(actuated("'type': 'magnet', 'magnetization': [3e4, -1e4], 'field': [0.02, 0.05]"));
  expect_load_of(magnet, [&](const Vectors& x) {
    double energy = 0;
    for (int e = 0; e < magnet.model.elements.count(); ++e) {
      const Elements& elements = magnet.model.elements;
      const Mat2 f = Quadrilaterals::jacobian(elements, e, x) * elements.inverse_rest[e];
      energy -= elements.area[e] * dot(f * Vec2{3e4, -1e4}, Vec2{0.02, 0.05});
    }
    return energy;
  });

  const Bench force(actuated("'type': 'force', 'nodes': {'side': 'left'}, 'force': [2, -3]"));
  expect_load_of(force, [](const Vectors& x) {
    return -dot(Vec2{2, -3}, (x[0] + x[4]) / 8 + (x[1] + x[2] + x[3]) / 4);
  });
}

}  // namespace
}  // namespace pliant::core
