// Every energy's value, gradient and Hessian agree, one stencil at a time and then assembled.

#include "core/physics/differences.hpp"
#include "core/physics/samples.hpp"
#include "core/scene/scenes.hpp"
#include "driver/engine.hpp"
#include "solver/inputs.hpp"
#include "solver/preconditioner.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

/// A scene at its start, with the parts of a step that the objective needs.
struct Bench {
  Engine engine;
  const Model& model = engine.model();
  State state = engine.state();
  Workspace work{model};
  Solo solo;
  Context<Solo> context{solo, model, engine.topology(), state, work};

  explicit Bench(const Scene& scene) : engine(compile(scene)) {
    work.fit(state);
    work.channels = state.channels;
    apply_channels(context, Phase::first);
  }

  Evaluation evaluate_at(const Vectors& x, Contacts frictions = {}) {
    work.iterates[0].positions = x;
    carry(solo, model, work.iterates[0].positions);
    return evaluate(context, work.iterates[0], frictions);
  }

  [[nodiscard]] Vectors shaken_rest(int seed) const {
    Random random(seed);
    return shaken(model.points.rest, random, 0.15 * mm);
  }
};

/// The block with one actuator, whose other members are given.
Scene actuated(const std::string& members, const std::string& body = "") {
  return block("'actuators': [{'name': 'a', 'body': 'b', " + members + "}]", body);
}

void add_triangle(const ElasticTriangle<double>& triangle, DenseSink& sink) {
  sink.energy(triangle.energy());
  const Mat2 g = triangle.gradient();
  sink.gradient(0, -(g * Vec2{1, 1}));
  sink.gradient(1, g * Vec2{1, 0});
  sink.gradient(2, g * Vec2{0, 1});
  const auto hessian = triangle.hessian(sink.convexity);
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    sink.hessian(a, b, hessian.blocks[a]);
    sink.hessian(a, a, -hessian.blocks[a]);
    sink.hessian(b, b, -transpose(hessian.blocks[a]));
  }
}

TEST(Energy, NeoHookeanTriangleFromCrushedToStretched) {
  Random random(1);
  int indefinite = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Mat2 rest{mm, random.within(mm), 0, random.between(0.5, 2) * mm};
    const NeoHookean<double> material{1e5, random.one_of({0.0, 2e5, 5e6})};
    const Mat2 stretch{random.between(0.2, 4), random.within(1), 0, random.between(0.2, 4)};
    const Mat2 edges = rotation(random.within(pi)) * stretch * rest;
    const Vectors corners({{}, edges * Vec2{1, 0}, edges * Vec2{0, 1}});
    const auto energy = [&](const Vectors& x, DenseSink& sink) {
      add_triangle({from_columns(x[1] - x[0], x[2] - x[0]), inverse(rest), determinant(rest) / 2, material}, sink);
    };
    expect_consistent(energy, corners);
    indefinite += sample(energy, corners).is_semi_definite(1) ? 0 : 1;
  }
  EXPECT_GT(indefinite, 10) << "too few trials needed the convex stand-in";
}

TEST(Energy, GeneralElementsOfEachLawPlaneAndOrder) {
  for (const std::string material : {"'E': 1e5", "'model': 'yeoh', 'C': [2e4, -500, 90], 'nu': 0.45",
                                     "'model': 'mooney_rivlin', 'C': [2e4, 9e3], 'viscosity': 40"}) {
    for (const std::string plane : {"strain", "stress"}) {
      SCOPED_TRACE(material + " " + plane);
      const Bench bench(
          block("'plane': '" + plane + "', 'materials': {'m': {" + material + "}}", "'material': 'm', 'order': 2"));
      for (int e = 0; e < 4; ++e) {
        const Stencil& stencil = bench.model.elements.stencils[e];
        Random random(e);
        Vectors corners(6);
        for (int k = 0; k < 6; ++k) corners[k] = Mat2{1.7, 0.4, -0.2, 0.7} * bench.model.points.rest[stencil.nodes[k]];
        const auto energy = [&](const Vectors& x, DenseSink& sink) {
          const Mat2 edges = Stencil{6, {0, 1, 2, 3, 4, 5}, stencil.quarter}.edges(x);
          const Solid<double> solid(bench.model, bench.context.elements(), bench.work.past, e, edges);
          const auto hessian = solid.hessian(sink.convexity);
          sink.energy(solid.energy());
          for (int a = 0; a < 6; ++a) {
            sink.gradient(a, solid.gradient() * stencil.slope(a));
            for (int b = a; b < 6; ++b) sink.hessian(a, b, hessian.block(stencil.slope(a), stencil.slope(b)));
          }
        };
        expect_consistent(energy, shaken(corners, random, 0.05 * mm));
      }
    }
  }
}

/// All the elements of a scene, by the loops that a step uses.
void add_solids(Bench& bench, const Vectors& x, DenseSink& sink) {
  const Elements& elements = bench.model.elements;
  const int count = elements.count();
  sink.energy(evaluate_solids(bench.context, x).energy);
  find_solid_sides(bench.context, x, sink.convexity);
  for (int e = 0; e < count; ++e) {
    const int* nodes = elements.stencils[e].nodes;
    for (int k = 0; k < 6; ++k) sink.gradient(nodes[k], bench.work.elements.corners[k * count + e]);
    for (int s = 0; s < Stencil::side_count(6); ++s) {
      const auto [from, to] = Stencil::side(s);
      const Mat2& block = bench.work.side_hessians[s * count + e];
      sink.hessian(nodes[from], nodes[to], block);
      sink.hessian(nodes[from], nodes[from], -block);
      sink.hessian(nodes[to], nodes[to], -transpose(block));
    }
  }
}

TEST(Energy, SixNodeTrianglesWithTheirBubblesSettled) {
  for (const std::string material : {"'E': 1e5, 'nu': 0.499", "'model': 'yeoh', 'C': [2e4, -500, 90], 'nu': 0.45",
                                     "'model': 'mooney_rivlin', 'C': [2e4, 9e3], 'viscosity': 40"}) {
    Bench bench(block("'materials': {'m': {" + material + "}}",
                      "'material': 'm', 'order': 2, 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}"));
    for (const Mat2& f : {Mat2{1.7, 0.4, -0.2, 0.7}, scaling(0.3)}) {  // the second is crushed
      SCOPED_TRACE(material + " " + std::to_string(f.xx));
      Random random(5);
      Vectors x = shaken(bench.model.points.rest, random, 0.05 * mm);
      for (int i = 0; i < x.size(); ++i) x[i] = f * x[i];
      const auto energy = [&](const Vectors& at, DenseSink& sink) { add_solids(bench, at, sink); };
      expect_consistent(energy, x);

      const Vectors move = shaken(Vectors(x.size()), random, mm);
      const DenseSink whole = sample(energy, x);
      EXPECT_GT(norm(bench.work.elements.bubbles[0]), 1e-4 * mm);
      double expected = 0;
      for (int i = 0; i < 2 * x.size(); ++i) {
        for (int j = 0; j < 2 * x.size(); ++j)
          expected += coordinates(move)[i] * whole.second[i][j] * coordinates(move)[j];
      }
      EXPECT_NEAR(solid_curvature(bench.context, x, move, 0), expected, 1e-9 * abs(expected));
    }
  }
}

TEST(Energy, JointsWithEachMotor) {
  for (const std::string motor : {"'kind': 'weld'", "'torque': 0.5", "'angle': 0.3, 'stiffness': 2"}) {
    SCOPED_TRACE(motor);
    const Bench bench(Scene::parse(json(R"({'pliant': 1, 'solver': {'rigid_modulus': 1e6}, 'bodies': [
      {'name': 'a', 'pixels': {'grid': [2, 1], 'size': [0.002, 0.001]}},
      {'name': 'b', 'kind': 'rigid', 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001], 'center': [0.0015, 0]}}],
      'actuators': [{'name': 'j', 'type': 'joint', 'body': 'a', 'to': {'body': 'b'}, 'at': [0.001, 0.0001], )" +
                                        motor + "}]}")));
    const auto energy = [&](const Vectors& x, DenseSink& sink) {
      add_actuators(bench.model, bench.work.channels, x, sink);
    };
    expect_consistent(energy, bench.shaken_rest(3));
  }
}

TEST(Energy, OverlappingActiveRegionsMultiplyInOrder) {
  const Bench bench(block(R"('materials': {'m': {'E': 2.6e5, 'nu': 0.3}}, 'actuators': [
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
  const double expected = 0.5 * mm * mm * density * determinant(a);
  for (int e = 0; e < bench.model.elements.count(); ++e) {
    ASSERT_NEAR(bench.context.elements().triangle(e, x).energy(), expected, 1e-12 * expected);
  }
}

TEST(Energy, ScalarLawsHaveTheirValuesAndDerivatives) {
  const auto expect_law = [](const auto& law, double at, double value) {
    const double step = 1e-6;
    EXPECT_NEAR(law(at).value, value, 1e-14) << at;
    EXPECT_NEAR(law(at).slope, (law(at + step).value - law(at - step).value) / (2 * step), 1e-6) << at;
    EXPECT_NEAR(law(at).curvature, (law(at + step).slope - law(at - step).slope) / (2 * step), 1e-6) << at;
  };
  for (const double d : {0.1, 0.7, 1.9}) {
    expect_law([](double gap) { return barrier(gap, 2.0); }, d, -square(d - 2) * log(d / 2));
    expect_law([](double gap) { return penalty(gap, 2.0); }, d, square(2 - d) / 2);
    for (const double u : {-d, d}) {
      expect_law([](double slip) { return smoothed_slip(slip, 0.5); }, u, d < 0.5 ? u * u : d - 0.25);
    }
  }
}

void expect_consistent_actuator(const std::string& members, const std::string& body = "") {
  SCOPED_TRACE(members);
  const Bench bench(actuated(members, body));
  const Model& model = bench.model;
  const auto energy = [&](const Vectors& x, DenseSink& sink) {
    add_actuators(model, bench.work.channels, x, sink);
    for (const Tendon& tendon : model.tendons) {
      const DenseSink length = sample([&](const Vectors& y, DenseSink& s) { add_pull(model, tendon, 1.0, y, s); }, x);
      for (size_t i = 0; i < length.first.size(); ++i) {
        for (size_t j = 0; j < length.first.size(); ++j) {
          sink.second[i][j] += tendon.stiffness * length.first[i] * length.first[j];
        }
      }
    }
  };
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
}

TEST(Energy, TendonsUnderTensionAndUnderLength) {
  // The path passes one node twice.
  const std::string path = "'type': 'tendon', 'through': [[0, 0], [0.003, 0.002], [0.008, 0], [0.003, 0.002]], ";
  expect_consistent_actuator(path + "'tension': 3");
  expect_consistent_actuator(path + "'stiffness': 400, 'reel': 0.002");
}

TEST(Energy, SlackTendonsHaveNone) {
  for (const std::string command : {"'tension': -3", "'stiffness': 400, 'reel': -0.002"}) {
    const Bench bench(actuated("'type': 'tendon', 'through': [[0, 0], [0.008, 0]], " + command));
    DenseSink sink(bench.model.point_count(), 0);
    add_actuators(bench.model, bench.work.channels, bench.shaken_rest(3), sink);
    EXPECT_EQ(abs(sink.value) + sink.largest_first() + sink.largest_second(), 0) << command;
  }
}

TEST(Energy, PressureInsideAndAround) {
  const std::string hollow = "'pixels': {'grid': null, 'rows': ['########', '#...#..#', '##..#..#', '########']}";
  expect_consistent_actuator("'type': 'pressure', 'pressure': 2000", hollow);
  expect_consistent_actuator("'type': 'pressure', 'pressure': -500, 'ambient': true", hollow);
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
      const ElasticTriangle<double> triangle = magnet.context.elements().triangle(e, x);
      energy -= triangle.area * dot(triangle.edges * triangle.inverse_rest * Vec2{3e4, -1e4}, Vec2{0.02, 0.05});
    }
    return energy;
  });

  const Bench force(actuated("'type': 'force', 'nodes': {'side': 'left'}, 'force': [2, -3]"));
  expect_load_of(force, [](const Vectors& x) {
    return -dot(Vec2{2, -3}, (x[0] + x[4]) / 8 + (x[1] + x[2] + x[3]) / 4);
  });
}

/// The barrier and then the friction of a pair, which must be in contact at `at`.
void expect_consistent_contact(const Model& model, const Pair& pair, const Vectors& at) {
  const auto repulsion = [&](const Vectors& x, DenseSink& sink) {
    find_contact(model, pair, x, [&](const Contact& contact) { add_barrier(contact, sink); });
  };
  expect_consistent(repulsion, at);

  find_contact(model, pair, at, [&](const Contact& contact) {
    ASSERT_EQ(contact.sliding_force == 0, pair.kind == PairKind::guard);
    if (pair.kind == PairKind::guard) return;
    const auto friction = [&](const Vectors& displacement, DenseSink& sink) {
      const Potential<double> law = contact.friction(displacement, sticking_slip(model));
      sink.energy(law.value);
      add_friction(contact, law, sink);
    };
    for (const double slip : {0.4, -0.4}) {
      Vectors displacement(at.size());
      displacement[pair.point] = (slip * sticking_slip(model)) * contact.tangent;
      expect_consistent(friction, displacement);
    }
  });
}

TEST(Energy, CollidersOfEveryShapeFromEverySide) {
  for (const std::string shape :
       {"'shape': 'disc', 'radius': 0.002", "'shape': 'ellipse', 'rx': 0.003, 'ry': 0.001",
        "'shape': 'box', 'rx': 0.002, 'ry': 0.001, 'corner_radius': 0.0008",
        "'shape': 'triangle', 'radius': 0.002, 'corner_radius': 0.001", "'shape': 'plane', 'normal': [1, 2]"}) {
    const std::string place = shape.find("plane") == std::string::npos ? "'center'" : "'origin'";
    const Model model = compile(block("'colliders': [{'name': 'c', " + shape + ", " + place + ": [-0.005, 0]}]",
                                      "'pixels': {'grid': [1, 1], 'size': [0.001, 0.001]}"))
                            .model;
    const Collider& collider = model.colliders[0];
    for (int k = 0; k < 24; ++k) {
      SCOPED_TRACE(shape + " at " + std::to_string(k));
      Vec2 p = rotation(0.1 + k * pi / 12) * Vec2{3.5 * mm, 0};
      for (int round = 0; round < 20; ++round) {
        const Level<double> level = level_of(collider.shape, p);
        p -= ((level.distance - 0.4 * model.contact.dhat) / squared_norm(level.gradient)) * level.gradient;
      }
      Vectors x = model.points.rest;
      x[0] = x[collider.point] + p;
      expect_consistent_contact(model, {PairKind::collider, 0, collider.point, collider.point}, x);
    }
  }
}

TEST(Energy, ContactsBetweenNodesAndEdges) {
  const Model model = compile(block("'contact': {'body_friction': 0.5}")).model;
  const double dhat = model.contact.dhat;
  const auto expect_at = [&](const Pair& pair, const Vec2& place) {
    SCOPED_TRACE(testing::Message() << static_cast<int>(pair.kind) << " at " << place.x << ", " << place.y);
    Vectors x = model.points.rest;
    x[pair.point] = place;
    for (int i = 0; i < x.size(); ++i) x[i] = rotation(0.7) * x[i];
    expect_consistent_contact(model, pair, x);
  };
  // Node 0 is the corner at the origin, and 5 and 10 follow it along the bottom. Node 44 is the opposite corner.
  expect_at({PairKind::edge, 44, 0, 5}, {0.3 * mm, -0.4 * dhat});
  expect_at({PairKind::edge, 44, 0, 5}, {0.9 * mm, 0.7 * dhat});
  expect_at({PairKind::vertex, 44, 0, 0}, {-0.3 * dhat, -0.4 * dhat});
  expect_at({PairKind::vertex, 44, 0, 0}, {0.3 * dhat, 0.4 * dhat});  // within the corner, where it counts −1 times
  expect_at({PairKind::guard, 10, 0, 5}, {0.6 * mm, -0.07 * dhat});
  expect_at({PairKind::guard, 10, 0, 5}, {-0.05 * dhat, -0.05 * dhat});
  expect_at({PairKind::guard, 10, 0, 5}, {mm + 0.05 * dhat, -0.05 * dhat});
  expect_at({PairKind::node, 44, 0, 0}, {-0.5 * mm, -0.6 * mm});
}

/// Soft and rigid parts, a pivot, a clamp and every actuator, in contact with each other and with colliders.
/// The rigid modulus is low, so that errors in the other terms show beside it.
Scene crowded_scene(const std::string& more_actuators = "") {
  return block(R"(
    'gravity': [1, -9.81], 'damping': 3, 'dt': '0.2 ms', 'solver': {'rigid_modulus': '2 MPa'},
    'contact': {'body_friction': 0.5, 'epsv': 0.05},
    'bodies': [{'name': 'lid', 'kind': 'rigid', 'omega': 5,
                'pixels': {'grid': [3, 1], 'size': [0.003, 0.001], 'center': [0.0028, 0.00356]}}],
    'colliders': [{'name': 'floor', 'shape': 'ground', 'height': -0.00006},
                  {'name': 'peg', 'shape': 'disc', 'radius': 0.002, 'center': [0.00706, 0.002]}],
    'actuators': [
      {'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},
      {'name': 'pivot', 'type': 'hold', 'body': 'lid', 'nodes': {'near': [0.0013, 0.00406]}},
      {'name': 'air', 'type': 'pressure', 'body': 'b', 'pressure': 5e4},
      {'name': 'cable', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.004, 0.001], [0.005, 0.003]],
       'tension': 20},
      {'name': 'muscle', 'type': 'active', 'body': 'b', 'stretch': 0.9, 'fiber': 0.4},
      {'name': 'strut', 'type': 'spring', 'body': 'b', 'at': [0.004, 0.002],
       'to': {'body': 'lid', 'at': [0.003, 0.004]}, 'stiffness': 1e4, 'length': 0.004},
      {'name': 'pole', 'type': 'magnet', 'body': 'lid', 'magnetization': [1e5, 0], 'field': [0, 0.1]})" +
                   more_actuators + "]",
               R"('velocity': [0.1, 0], 'regions': [{'elements': {'paint': 'R'}, 'rigid': true}],
    'pixels': {'grid': null, 'rows': ['###RR', '#.#RR', '#####'], 'size': [0.005, 0.003],
               'center': [0.0025, 0.0015]})");
}

class Objective : public testing::Test {
 protected:
  explicit Objective(const Scene& scene = crowded_scene()) : bench(scene) {
    Random random(4);
    x = shaken(model.points.rest, random, 0.01 * mm);
    carry(Solo{}, model, x);
    const Contacts found = bench.evaluate_at(x).contacts;
    frames.assign(found.begin(), found.end());
  }

  /// With friction's forces and frames held fixed, as they are while differentiating.
  Evaluation evaluate_at(const Vectors& y) {
    return bench.evaluate_at(y, {frames.data(), frames.data() + frames.size()});
  }

  /// The Hessian times a motion, by differences.
  Vectors response_to(const Vectors& motion) {
    const double step = 1e-9 / largest(Solo{}, motion);
    Vectors change = evaluate_at(moved(x, step, motion)).at->gradient;
    change = moved(change, -1, evaluate_at(moved(x, -step, motion)).at->gradient);
    return moved(Vectors(x.size()), 0.5 / step, change);
  }

  [[nodiscard]] bool is_free(int point) const { return model.points.role[point] == Role::free; }

  Bench bench;
  const Model& model = bench.model;
  Vectors x;
  std::vector<Contact> frames;
};

TEST_F(Objective, IsConsistentInItsUnknowns) {
  ASSERT_GE(frames.size(), 12U);
  const auto objective = [&](const Vectors& unknowns, DenseSink& sink) {
    Vectors y = x;
    for (int i = 0; i < y.size(); ++i) y[i] = is_free(i) ? unknowns[i] : x[i];
    const Evaluation now = evaluate_at(y);
    ASSERT_TRUE(assemble_hessian(bench.context, now, sink.convexity, 0, nullptr));
    sink.energy(now.energy + friction_along(bench.context, now.frictions, *now.at, y).value);
    for (int i = 0; i < y.size(); ++i) {
      if (!is_free(i)) continue;
      sink.gradient(i, now.at->gradient[i]);
      sink.hessian(i, i, bench.work.matrix.diagonal[i]);
    }
    for (int link = 0; link < bench.state.pattern.links.size(); ++link) {
      const auto [a, b] = bench.state.pattern.links[link];
      if (is_free(a) && is_free(b)) sink.hessian(a, b, bench.work.matrix.links[link]);
    }
  };
  expect_consistent(objective, x);
}

TEST_F(Objective, CouplesHeldPointsToFreeOnes) {
  Random random(5);
  Vectors motion(x.size());
  for (int i = 0; i < x.size(); ++i) {
    if (model.points.role[i] == Role::held) motion[i] = random_vector(random, 1);
  }
  Vectors response(x.size());
  const Coupling coupling{motion, response};
  ASSERT_TRUE(assemble_hessian(bench.context, evaluate_at(x), 0, 0, &coupling));
  const Vectors expected = response_to(motion);
  for (int i = 0; i < x.size(); ++i) {
    EXPECT_LT(is_free(i) ? norm(response[i] - expected[i]) : 0, 1e-6 * largest(Solo{}, response)) << i;
  }
}

/// Two taut tendons that cross, and a slack one.
class ObjectiveWithStiffTendons : public Objective {
 protected:
  ObjectiveWithStiffTendons()
      : Objective(crowded_scene(R"(,
    {'name': 't1', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.002, 0.001], [0.005, 0.002]],
     'stiffness': 3e6, 'reel': 5e-5},
    {'name': 't2', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], [0.005, 0]], 'stiffness': 3e6, 'reel': -1e-3},
    {'name': 't3', 'type': 'tendon', 'body': 'b', 'through': [[0.001, 0.003], [0.002, 0.001], [0.004, 0]],
     'stiffness': 1e6, 'reel': 5e-5})")) {}
};

TEST_F(ObjectiveWithStiffTendons, HasAFreshPreconditionerAsItsInverseHessian) {
  BlockFactor factor = bench.engine.progress().factor;
  factor.widen();
  Preconditioner<Solo, BlockFactor> preconditioner(bench.context, factor);
  ASSERT_TRUE(preconditioner.refresh(evaluate_at(x), false, 0, nullptr).is_done());
  ASSERT_EQ(bench.state.record.convexity_level, 0);

  Random random(6);
  Vectors forces = shaken(Vectors(x.size()), random, 1);
  gather_on_anchors(Solo{}, model, forces);
  Vectors motion = forces;
  preconditioner.apply(x, motion);
  const Vectors recovered = response_to(motion);
  for (int i = 0; i < x.size(); ++i) {
    EXPECT_LT(is_free(i) ? norm(recovered[i] - forces[i]) : norm(motion[i]), 1e-6) << i;
  }
}

}  // namespace
}  // namespace pliant::core
