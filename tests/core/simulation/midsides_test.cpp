// A mesh that states no order has six-node triangles, and its users see only what they gave.

#include <Eigen/Geometry>

#include "core/scene/scenes.hpp"
#include "core/simulation/rig.hpp"
#include "pliant/gradient.hpp"

namespace pliant::test {
namespace {

/// A square frame of 6 mm with a hole of 2 mm, in eight triangles. The outer corners come first.
Scene frame_scene(const std::string& changes = "", const std::string& body = "") {
  return core::block(changes,
                     "'pixels': null, 'mesh': {'scale': '1 mm',"
                     "  'vertices': [[0, 0], [6, 0], [6, 6], [0, 6], [2, 2], [4, 2], [4, 4], [2, 4]],"
                     "  'triangles': [[0, 1, 5], [0, 5, 4], [1, 2, 6], [1, 6, 5], [2, 3, 7], [2, 7, 6], [3, 0, 4],"
                     "    [3, 4, 7]], 'groups': {'base': {'nodes': [0, 1]}, 'top': {'elements': [4, 5]}}}" +
                         (body.empty() ? "" : ", " + body));
}

const std::string frame_rig =
    "'dt': 0.001, 'duration': 0.003, 'solver': {'tolerance': 1e-11}, 'gravity': [0, -10], 'actuators': ["
    "  {'name': 'base', 'type': 'hold', 'body': 'b', 'nodes': {'group': 'base'}},"
    "  {'name': 'push', 'type': 'force', 'body': 'b', 'nodes': {'indices': [2, 3]}, 'force': [20, 0]}],"
    "'probes': [{'name': 'tip', 'type': 'displacement', 'body': 'b', 'nodes': {'side': 'top'}}]";

TEST(HiddenMidsides, LeaveTheLayoutThatOfLinearTriangles) {
  const std::string actuators =
      "'materials': {'hard': {}}, 'actuators': ["
      "  {'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'bottom'}},"
      "  {'name': 'f', 'type': 'force', 'body': 'b', 'nodes': {'group': 'top'}, 'force': [0, 0]},"
      "  {'name': 'n', 'type': 'force', 'body': 'b', 'nodes': {'near': ['5.9 mm', '3.1 mm']}, 'force': [0, 0]},"
      "  {'name': 'p', 'type': 'pressure', 'body': 'b', 'pressure': 0},"
      "  {'name': 'a', 'type': 'active', 'body': 'b', 'elements': {'indices': [7, 2]}, 'stretch': 1}]";
  const std::string body =
      "'fill': [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3], 'regions': [{'elements': {'group': 'top'}, 'rigid': true},"
      "  {'elements': {'indices': [1]}, 'material': 'hard'}]";
  const Layout seen = Simulation(frame_scene(actuators, body)).layout();
  const Layout linear = Simulation(frame_scene(actuators, body + ", 'order': 1")).layout();
  const auto lists = [](const Layout::Body& b) {
    return std::tie(b.nodes, b.triangles, b.boundary, b.materials, b.pieces, b.fill, b.chambers.at(0).loops);
  };
  EXPECT_EQ(lists(seen.bodies[0]), lists(linear.bodies[0]));
  EXPECT_DOUBLE_EQ(seen.bodies[0].element_size, linear.bodies[0].element_size);
  EXPECT_DOUBLE_EQ(seen.dhat, linear.dhat);
  const auto selections = [](const Layout::Actuator& a) { return std::tie(a.nodes, a.elements, a.loops); };
  for (int a = 0; a < 5; ++a) EXPECT_EQ(selections(seen.actuators[a]), selections(linear.actuators[a])) << a;
  EXPECT_EQ(Simulation(frame_scene()).field("b", Field::stress).size(), 8);
}

TEST(HiddenMidsides, MoveAsThoseOfOrderTwo) {
  const std::string rig =
      "'duration': 0.005, 'dt': 0.001, 'contact': {'dhat': 1e-4, 'kappa': 1e4, 'body_kappa': 1e5}, 'actuators': ["
      "  {'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'bottom'}},"
      "  {'name': 'f', 'type': 'force', 'body': 'b', 'nodes': {'side': 'top'}, 'force': [20, 0]}]";
  Scene scene = frame_scene(rig);
  scene.set("bodies[0].mesh.element_size", 0.002);  // whose default is the spacing of the nodes that users see
  Simulation hidden(scene);
  scene.set("bodies[0].order", 2);
  Simulation shown(scene);
  hidden.run();
  shown.run();
  EXPECT_EQ(hidden.state_hash(), shown.state_hash());
  EXPECT_EQ(hidden.positions("b"), shown.positions("b").topRows(8));
  EXPECT_EQ(hidden.velocities("b"), shown.velocities("b").topRows(8));
}

TEST(HiddenMidsides, HaveNoNumbers) {
  const auto complaint = [](const std::string& changes, const std::string& body) {
    return core::complaint_of([&] { core::compile(frame_scene(changes, body)); });
  };
  using testing::HasSubstr;
  EXPECT_THAT(complaint("'actuators': [{'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'indices': [8]}}]", ""),
              HasSubstr("indices[0]"));
  EXPECT_THAT(complaint("", "'regions': [{'elements': {'indices': [8]}, 'rigid': true}]"), HasSubstr("indices[0]"));
  EXPECT_THAT(complaint("", "'fill': [1, 1]"), HasSubstr("8"));
  Simulation simulation(frame_scene());
  EXPECT_THAT(core::complaint_of([&] { simulation.grab("b", 8, {0, 0}); }), HasSubstr("it has 8"));
}

TEST(HiddenMidsides, GiveTheirContactForcesToTheirEnds) {
  Simulation simulation(
      frame_scene("'gravity': [0, -10], 'damping': 500, 'dt': 0.002, 'duration': 0.2, 'contact': {'dhat': 1e-4},"
                  "'colliders': [{'name': 'g', 'shape': 'ground', 'height': -1e-4}]"));
  simulation.run();
  const Points forces = simulation.contact_forces("b");
  const double weight = 10 * 1000 * 32e-6;
  ASSERT_EQ(forces.rows(), 8);
  for (const int foot : {0, 1}) EXPECT_NEAR(forces(foot, 1), weight / 2, 1e-3 * weight);
}

TEST(HiddenMidsides, FollowTargets) {
  Simulation commanded(frame_scene(frame_rig));
  Simulation targeted(frame_scene(frame_rig));
  commanded.command("base", "translation", Vector2d(0.1 * mm, 0.2 * mm));
  targeted.set_targets("base", rest_of(targeted, 0).topRows(2).rowwise() + Eigen::RowVector2d(0.1 * mm, 0.2 * mm));
  commanded.run();
  targeted.run();
  EXPECT_LT((commanded.positions("b") - targeted.positions("b")).norm(), 1e-9 * mm);
}

TEST(HiddenMidsides, KeepTheirBendOnlyIfTheBodyIsMovedAsAWhole) {
  Simulation simulation(
      frame_scene("'probes': [{'name': 'centre', 'type': 'position', 'body': 'b'}], 'actuators': ["
                  "  {'name': 'p', 'type': 'pressure', 'body': 'b', 'pressure': 1e5}]"));
  simulation.step();
  const Values strain = simulation.field("b", Field::strain);
  const Eigen::Matrix2d turn = Eigen::Rotation2Dd(1).toRotationMatrix();
  simulation.set_nodes("b", simulation.positions("b") * turn, Points::Zero(8, 2));
  EXPECT_GT(strain.norm(), 0.01);
  EXPECT_LT((simulation.field("b", Field::strain) - strain).norm(), 1e-6);

  simulation.set_nodes("b", rest_of(simulation, 0), Points::Constant(8, 2, 0.1));
  EXPECT_LT(simulation.field("b", Field::strain).norm(), 1e-6);
  simulation.command("p", "pressure", 0);
  simulation.step();
  EXPECT_NEAR(simulation.probe("centre")[0], 3 * mm + 0.1 * simulation.layout().dt, 1e-6 * mm);
}

TEST(HiddenMidsides, PassGradientsToWhatUsersGave) {
  Points targets(2, 2);
  targets << 0, 0.1 * mm, 6.2 * mm, -0.1 * mm;
  Points forces(2, 2);
  forces << 5, -3, 2, 4;
  std::vector<double> fill{1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3};
  const auto run = [&] {
    Scene scene = frame_scene(frame_rig);
    scene.set("bodies[0].fill", fill);
    Rollout rollout(scene);
    rollout.simulation().set_targets("base", targets);
    rollout.simulation().set_forces("push", forces);
    rollout.run();
    return rollout;
  };
  const auto slope_by = [&](double& number, double step) {
    number += step;
    const double above = run().simulation().positions("b").sum();
    number -= 2 * step;
    const double below = run().simulation().positions("b").sum();
    number += step;
    return (above - below) / (2 * step);
  };
  const Gradient gradient = run().gradient(Seeds{.positions = {{3, "b", Points::Ones(8, 2)}}});
  const auto expect_slopes = [&](const Values& found, double* numbers, double step) {
    for (int i = 0; i < found.size(); ++i) EXPECT_NEAR(found[i], slope_by(numbers[i], step), 1e-4 * found.norm()) << i;
  };
  ASSERT_EQ(gradient.fill.at("b").size(), 8);
  ASSERT_EQ(gradient.e_scale.at("b").size(), 8);
  ASSERT_EQ(gradient.commands.at("base").at("targets").cols(), 4);
  expect_slopes(gradient.fill.at("b").tail(7), &fill[1], 1e-4);
  expect_slopes(gradient.commands.at("base").at("targets").colwise().sum(), targets.data(), 1e-7);
  expect_slopes(gradient.commands.at("push").at("forces").colwise().sum(), forces.data(), 1e-2);
}

}  // namespace
}  // namespace pliant::test
