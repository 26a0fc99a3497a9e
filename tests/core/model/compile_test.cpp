// What compile makes of a sound scene. In block(), node (ix, iy) is 5 ix + iy, and is at (ix, iy) mm.

#include <algorithm>
#include <numeric>

#include "core/scene/scenes.hpp"
#include "probes/probes.hpp"
#include "scene/signal_reader.hpp"

namespace pliant::core {
namespace {

using Ints = std::vector<int>;

CompiledScene with_actuator(const std::string& keys, const std::string& body = "") {
  return compile(block("'actuators': [{'name': 'a', 'body': 'b', " + keys + "}]", body));
}

CompiledScene everything() { return compile(Scene::parse(project_file("tests/core/scene/everything.json"))); }

void expect_near(const Vec2& found, const Vec2& expected, double within = 1e-15) {
  EXPECT_NEAR(found.x, expected.x, within);
  EXPECT_NEAR(found.y, expected.y, within);
}

Ints points_with(const Model& model, Role role) {
  Ints points;
  for (int i = 0; i < model.point_count(); ++i) {
    if (model.points.role[i] == role) points.push_back(i);
  }
  return points;
}

TEST(Compile, HasTheFormatsDefaults) {
  const auto [model, layout, directory] = compile(block());
  EXPECT_EQ(layout.steps, 500);
  EXPECT_EQ(model.dt, 0.002);
  EXPECT_EQ(model.integrator, Integrator::adaptive);
  EXPECT_NEAR(layout.dhat, 0.024 / 16000, 1e-18);
  const ContactSettingsOf<double> classic = compile(block("'contact': {'law': 'diff2dfem'}")).model.contact;
  EXPECT_EQ(classic.dhat, 0.001 / 8);
  EXPECT_DOUBLE_EQ(classic.kappa, 0.004 * 1e6 * 8);
  EXPECT_DOUBLE_EQ(classic.body_kappa, 0.1 * 1e6 * 8);
  EXPECT_EQ(classic.epsv, 0.001);
  EXPECT_DOUBLE_EQ(model.elements.mu[0], 1e6 / 2.8);
  EXPECT_DOUBLE_EQ(model.elements.lambda[0], 1e6 * 0.4 / (1.4 * 0.2));
  EXPECT_NEAR(std::accumulate(model.points.mass.begin(), model.points.mass.end(), 0.0), 1000 * 32e-6, 1e-15);
  EXPECT_EQ(layout.materials, std::vector<std::string>{""});
  EXPECT_EQ(model.surface.edges.size(), 24);
  EXPECT_EQ(model.surface.neighbours[0].size(), 2);
  EXPECT_EQ(model.surface.excluded[12].size(), 0);
}

TEST(Compile, MapsStiffnessFromTheTopRowAndScalesContactBeforeFill) {
  const Model model = compile(block("'materials': {'hard': {'E': 5e6, 'nu': 0}}",
                                    "'pixels': {'grid': null, 'rows': ['H.', '##'], 'refine': 2}, "
                                    "'regions': [{'elements': {'paint': 'H'}, 'material': 'hard'}], "
                                    "'E_scale': [[2, 0], [0.5, 1]], 'fill': [[1, 1], [1, 0]]"))
                          .model;
  ASSERT_EQ(model.elements.count(), 12);
  EXPECT_DOUBLE_EQ(model.elements.mu[model.element_of_triangle[0]], 0.5e6 / 2.8);
  EXPECT_DOUBLE_EQ(model.elements.mu[model.element_of_triangle[4]], 1e7 / 2);
  EXPECT_NEAR(model.elements.mu[model.element_of_triangle[23]], 1e3 / 2.8, 1e-9);
  EXPECT_EQ(model.scales.modulus, 0.5e6);
  EXPECT_EQ(model.scales.dx, 0.002);
}

TEST(Compile, PosesAboutTheCentroidAndSpinsAboutTheCentreOfMass) {
  const Model model =
      compile(block("'materials': {'dense': {'density': 3000}}",
                    "'pose': {'angle': '90 deg', 'translation': [1, 0]}, 'velocity': [1, 0], 'omega': 100, "
                    "'regions': [{'elements': {'box': [[0, 0.002], [2, 1]]}, 'material': 'dense'}]"))
          .model;
  expect_near(model.points.rest[0], {1.006, -0.002});
  expect_near(model.points.velocity[0], {1.5, 0.2}, 1e-12);  // the centre of mass is at (1.004, 0.003)
}

TEST(Compile, SelectsTheSameNodesAnywhere) {
  const std::vector<std::pair<std::string, Ints>> cases = {
      {"'side': 'right'", {40, 41, 42, 43, 44}},
      {"'side': 'top'", {4, 9, 14, 19, 24, 29, 34, 39, 44}},
      {"'box': [['x + 3 mm', '2 mm'], ['x + 2 mm', '1 mm']]", {11, 12, 16, 17}},
      {"'near': ['x + 1.5 mm', '0.5 mm']", {5}},
      {"'indices': [7, 3, 7]", {3, 7}},
  };
  for (const auto& [selection, nodes] : cases) {
    for (const std::string x : {"0", "10", "-1000"}) {
      const Scene scene =
          block("'parameters': {'x': " + x + "}, 'actuators': [{'name': 'a', 'body': 'b', 'type': 'hold', 'nodes': {" +
                    selection + "}}]",
                "'pose': {'translation': ['x', 0]}");
      EXPECT_EQ(points_with(compile(scene).model, Role::held), nodes) << selection << " at " << x;
    }
  }
  const std::string magnet = "'type': 'magnet', 'magnetization': [1, 0], 'field': [0, 0], ";
  EXPECT_EQ(with_actuator(magnet + "'elements': {'box': [['0.5 mm', '0.5 mm'], ['0.5 mm', '1.5 mm']]}")
                .layout.actuators[0]
                .elements,
            (Ints{0, 1, 2, 3}));
}

TEST(Compile, JoinsRigidElementsThatShareANode) {
  const std::string drawing = "'pixels': {'grid': null, 'rows': ['R###', '#R#R']}";
  const auto [model, layout, directory] =
      compile(block("", drawing + ", 'regions': [{'elements': {'paint': 'R'}, 'rigid': true}]"));
  EXPECT_EQ(layout.bodies[0].pieces, (Ints{-1, -1, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, 1, 1, -1, -1}));
  ASSERT_EQ(model.elements.count(), 5 + 2);
  EXPECT_DOUBLE_EQ(model.elements.area[model.pieces[0].element], 8e-6);
  EXPECT_DOUBLE_EQ(model.elements.mu[model.element_of_triangle[12]], 1e9 / 2.6);
  EXPECT_EQ(points_with(model, Role::carried).size(), 4 + 1);
  for (const AffineBody& piece : model.pieces) {
    const Vec2 a = model.points.rest[piece.anchors[0]];
    const Vec2 b = model.points.rest[piece.anchors[1]];
    const Vec2 c = model.points.rest[piece.anchors[2]];
    EXPECT_GT(cross(b - a, c - a), 0);
    for (const auto& [node, u, v] : slice(model.carried, piece.carried)) {
      expect_near(a + u * (b - a) + v * (c - a), model.points.rest[node]);
    }
  }
  EXPECT_EQ(compile(block("", "'kind': 'rigid', 'pixels': {'grid': null, 'rows': ['#.#']}")).model.pieces.size(), 1);
}

TEST(Compile, HoldsARigidPieceByAPivotOrByAllItsAnchors) {
  const auto held_by = [](const std::string& nodes) {
    return with_actuator("'type': 'hold', 'nodes': {" + nodes + "}", "'kind': 'rigid'");
  };
  const Model pivoted = held_by("'indices': [22]").model;
  EXPECT_EQ(points_with(pivoted, Role::held), Ints{22});
  EXPECT_EQ(points_with(pivoted, Role::free).size(), 2);

  const auto [model, layout, directory] = held_by("'side': 'left'");
  EXPECT_EQ(points_with(model, Role::held), (Ints{0, 4, 40}));
  EXPECT_EQ(layout.actuators[0].nodes, (Ints{0, 1, 2, 3, 4, 40}));
  EXPECT_EQ(slice(model.driven, model.drives[0].points), layout.actuators[0].nodes);
  EXPECT_EQ(std::count(model.points.drive.begin(), model.points.drive.end(), 0), 45);
  expect_near(model.drives[0].about, {0.004, 0.002});

  EXPECT_EQ(points_with(held_by("'indices': [11, 12, 16]").model, Role::held), (Ints{11, 12, 16}));
}

TEST(Compile, DrivesAllOfAKinematicBody) {
  const Model model = with_actuator("'type': 'hold', 'nodes': {'side': 'left'}", "'kind': 'kinematic'").model;
  EXPECT_EQ(model.drives[0].points.count, 45);
  EXPECT_EQ(model.elements.count(), 0);
  EXPECT_EQ(model.element_of_triangle[0], -1);
  EXPECT_EQ(model.scales.modulus, 1e6);
}

TEST(Compile, PutsElementsInOneBlockForEachShapeAndMaterial) {
  const auto body = [](const std::string& name, int y, const std::string& keys) {
    return "{'name': '" + name + "', 'pixels': {'grid': [1, 1], 'size': [0.001, 0.001], 'center': [0, " +
           std::to_string(y) + "]}, " + keys + "}";
  };
  const Elements elements =
      compile(block("'materials': {'gum': {'viscosity': 1}, 'eco': {'preset': 'ecoflex_00_30'}}, 'bodies': [" +
                    body("c", 1, "'material': 'eco', 'order': 2") + ", " + body("d", 2, "'kind': 'rigid'") + ", " +
                    body("e", 3, "'material': 'gum'") + ", " + body("f", 4, "'material': 'eco'") + ", " +
                    body("g", 5, "'order': 1") + "]"))
          .model.elements;
  Ints sizes;
  Ints laws;
  for (const ElementBlock& one : elements.blocks) {
    EXPECT_EQ(&elements.block_of(one.elements.end() - 1), &one);
    sizes.push_back(one.elements.count);
    laws.push_back(one.law.kind);
  }
  EXPECT_EQ(sizes, (Ints{2, 1, 32, 1, 1, 8}));
  EXPECT_EQ(laws, (Ints{0, 1, 0, 0, 0, 1}));
  EXPECT_EQ(elements.groups.viscous_quadrilaterals.count, 1) << "no other element pays for viscosity";
}

TEST(Compile, SpacesEyeletsAlongThePath) {
  const CompiledScene scene = with_actuator(
      "'type': 'tendon', 'tension': 1, 'through': [[0, 0], [0, 0.002], [0, 0.002], [0.004, 0.002]], 'eyelets': 4");
  EXPECT_EQ(scene.layout.actuators[0].nodes, (Ints{0, 2, 12, 22}));
  EXPECT_DOUBLE_EQ(all<Tendon>(scene.model.actuators)[0].built_length, 0.006);
  EXPECT_EQ(with_actuator("'type': 'tendon', 'tension': 1, 'through': [[0, 0], [0, 0.002]], 'eyelets': 50")
                .layout.actuators[0]
                .nodes,
            (Ints{0, 1, 2}));
}

TEST(Compile, SharesAForceByBoundaryLengthOrEvenly) {
  const auto expect_weights = [](const std::string& nodes, const std::vector<double>& expected) {
    std::vector<double> weights;
    const Model model = with_actuator("'type': 'force', 'force': [1, 0], 'nodes': {'indices': [" + nodes + "]}").model;
    for (const double share : all<Force>(model.actuators)[0].shares) weights.push_back(share);
    EXPECT_THAT(weights, testing::Pointwise(testing::DoubleEq(), expected));
  };
  expect_weights("0, 1, 2, 12", {0.25, 0.5, 0.25, 0});
  expect_weights("0, 12", {0.5, 0.5});
}

TEST(Compile, GivesAMagnetItsMomentAndNoNetForce) {
  const Model model = with_actuator("'type': 'magnet', 'magnetization': [3e5, -1e5], 'field': [0, 1]").model;
  double net = 0;
  Vec2 moment;
  const Magnet<double>& magnet = all<Magnet>(model.actuators)[0];
  for (int i = 0; i < magnet.nodes.size(); ++i) {
    net += magnet.shares[i];
    moment += magnet.shares[i] * model.points.rest[magnet.nodes[i]];
  }
  EXPECT_NEAR(net, 0, 1e-10);
  expect_near(moment, 32e-6 * Vec2{3e5, -1e5}, 1e-12);
}

TEST(Compile, FindsChambers) {
  const std::string body = "'pixels': {'grid': null, 'rows': ['########', '#.#....#', '#.#....#', '########']}";
  const auto chambers_of = [](const CompiledScene& scene) { return all<Pressure>(scene.model.actuators)[0].chambers; };
  EXPECT_EQ(chambers_of(with_actuator("'type': 'pressure', 'pressure': 1", body)).size(), 2);
  const CompiledScene one = with_actuator("'type': 'pressure', 'pressure': 1, 'at': [0.004, 0.002]", body);
  EXPECT_DOUBLE_EQ(chambers_of(one)[0].perimeter, 0.012);
  EXPECT_EQ(one.directory.failures.at(0).what, "the chamber of \"a\" around (5 mm, 2 mm) inflates without bound");
  EXPECT_EQ(chambers_of(with_actuator("'type': 'pressure', 'pressure': 1, 'ambient': true", body))[0].edges.count, 24);
}

TEST(Compile, GivesASpringItsLengthAsBuilt) {
  for (const auto& [at, length] : {std::pair{"[-0.003, 0.004]", 0.005}, {"[0, 1e-18]", 0}}) {
    const Model model =
        with_actuator(std::string("'type': 'spring', 'stiffness': 1, 'at': [0, 0], 'to': {'at': ") + at + "}").model;
    EXPECT_DOUBLE_EQ(channels_at(model.signals, 1)[all<Spring>(model.actuators)[0].rest_length], length);
  }
}

TEST(Compile, GivesEachCommandChannelsOfItsOwn) {
  const auto [model, layout, directory] = everything();
  Ints uses(model.signals.channel_of(model.signals.count()));
  const auto use = [&](int channel, int size) { std::for_each_n(uses.begin() + channel, size, [](int& n) { ++n; }); };
  use(0, model.signals.channel_of(model.signals.named_count));
  use(model.gravity, 2);
  for (const int drive : directory.collider_drives) use(model.drives[drive].translation, 2);
  for (const Directory::Actuator& actuator : directory.actuators) {
    for (const auto& [channel, size] : actuator.commands) use(channel, size);
  }
  EXPECT_EQ(uses, Ints(uses.size(), 1));
  EXPECT_EQ(layout.actuators[1].commands, (std::vector<std::string>{"translation", "angle"}));
  EXPECT_EQ(directory.signal_paths[all<Pressure>(model.actuators)[0].command - 1], "actuators[2].pressure");
}

TEST(Compile, PlacesAndOutlinesColliders) {
  const auto [model, layout, directory] = everything();
  expect_near(model.points.rest[model.colliders[0].point], {0, -1});
  expect_near(model.colliders[1].shape.size, {1, 0});
  EXPECT_EQ(model.colliders[1].friction, 0.5);
  const double areas[] = {pi * 0.01, pi * 0.02, 0.08 - (4 - pi) * 0.0025,
                          0.75 * sqrt(3.0) * 0.0225 + 3 * sqrt(3.0) * 0.15 * 0.05 + pi * 0.0025};
  for (int c = 2; c < 6; ++c) {
    const std::vector<Layout::Point>& outline = layout.colliders[c].outline;
    double area = 0;
    Vec2 previous{outline.back()[0], outline.back()[1]};
    for (const auto& [x, y] : outline) {
      EXPECT_NEAR(level_of(model.colliders[c].shape, {x, y}).distance, 0, 1e-15);
      area += cross(std::exchange(previous, {x, y}), {x, y}) / 2;
    }
    EXPECT_NEAR(area, areas[c - 2], 1e-3 * area);
  }
}

TEST(Compile, PointsProbesAtTheirSubjects) {
  const Model model = everything().model;
  const auto pair = [](Range range) { return std::pair(range.first, range.count); };
  const auto force = model.probes[2].as<ContactForce>();
  EXPECT_EQ(pair(force.with), pair(model.bodies[1].nodes));
  EXPECT_TRUE(force.friction && !force.normal);
  EXPECT_EQ(pair(model.probes[3].as<ContactLength>().with), std::pair(model.node_count, 6));
  EXPECT_EQ(pair(model.probes[4].as<ColliderForce>().points), std::pair(model.colliders[2].point, 1));
  const ActuatorTable<Pin<double>>& pins = model.actuators;
  EXPECT_EQ(model.probes[5].kind, ActuatorProbe::kind);
  EXPECT_EQ(model.probes[5].as<ActuatorProbe>().number, pins.first + pins.actuators.size() - 1);
}

TEST(Compile, KeepsParametersLiveThatOnlySignalsUse) {
  const Layout layout =
      compile(block("'parameters': {'signal': 1, 'height': 1, 'both': 1, 'base': 1, 'derived': 'base', 'when': 1}, "
                    "'gravity': ['signal + both + derived', {'keyframes': [['when', 'height']]}], 'damping': 'both'"))
          .layout;
  std::vector<bool> live;
  for (const Layout::Parameter& parameter : layout.parameters) live.push_back(parameter.live);
  EXPECT_EQ(live, (std::vector<bool>{true, true, false, false, true, false}));
}

}  // namespace
}  // namespace pliant::core
