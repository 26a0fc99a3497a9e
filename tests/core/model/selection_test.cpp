// Boxes that a mesh can honour and those that it cannot, and meshes of rectangles.

#include "core/scene/scenes.hpp"
#include "files/to_mesh.hpp"
#include "pliant/simulation.hpp"

namespace pliant::core {
namespace {

/// Corners are in millimetres.
std::string rigid_box(double x0, double y0, double x1, double y1) {
  const auto point = [](double x, double y) {
    return "['" + std::to_string(x) + " mm', '" + std::to_string(y) + " mm']";
  };
  return "'regions': [{'rigid': true, 'elements': {'box': [" + point(x0, y0) + ", " + point(x1, y1) + "]}}]";
}

std::string complaint_of_body(const std::string& body) {
  return complaint_of([&] { compile(block("", body)); });
}

/// The block as a mesh of triangles, with this body's keys.
std::string complaint_of_meshed(const std::string& keys) {
  Scene scene = with_meshes(block());
  scene.set_json("bodies[0].regions", json(keys.substr(keys.find('['))));
  return complaint_of([&] { compile(scene); });
}

TEST(ElementBox, IsRefusedIfItsPickMisrepresentsIt) {
  using testing::AllOf;
  using testing::HasSubstr;
  EXPECT_THAT(complaint_of_body(rigid_box(-9, 1.4, 9, 1.6)),
              AllOf(HasSubstr("selects 500 %"), HasSubstr("0.2 mm"), HasSubstr("measure 1 mm"), HasSubstr("refine")));
  EXPECT_THAT(complaint_of_body(rigid_box(-9, 1.9, 9, 2.1)), AllOf(HasSubstr("selects nothing"), HasSubstr("0.2 mm")));
  EXPECT_THAT(complaint_of_body(rigid_box(2.6, -9, 4.4, 9)), AllOf(HasSubstr("selects 56 %"), HasSubstr("in x")));
  EXPECT_THAT(complaint_of_body(rigid_box(-9, -9, 9, 0.55)), HasSubstr("covers 0.55 mm"));
  EXPECT_THAT(complaint_of_body("'order': 2, " + rigid_box(-9, 1.4, 9, 1.6)), HasSubstr("selects 500 %"));
  EXPECT_THAT(complaint_of_meshed(rigid_box(-9, 1.3, 9, 1.4)), AllOf(HasSubstr("selects 500 %"), HasSubstr("group")));
  // On slanted pixels the amount is about right, but it is no layer.
  EXPECT_THAT(complaint_of_body("'pixels': {'refine': 8}, 'pose': {'angle': 0.4}, " + rigid_box(-9, 1.99, 19, 2.02)),
              HasSubstr("scattered"));
  EXPECT_EQ(complaint_of_body("'pixels': {'refine': 5}, " + rigid_box(-9, 1.4, 9, 1.6)), "");
}

TEST(ElementBox, NeedNotLieOnTheEdgesOfPixels) {
  for (int low = 0; low <= 10; ++low) {
    for (const double size : {2.0, 2.3, 2.9}) {
      const std::string box = rigid_box(0.1 * low, 0.1 * low, 0.1 * low + size, 0.1 * low + size);
      EXPECT_EQ(complaint_of_body(box), "") << box;
      EXPECT_EQ(complaint_of_meshed(box), "") << box;
    }
  }
  EXPECT_EQ(complaint_of_body(rigid_box(-9, 1.4, 9, 2.4)), "");
}

TEST(ElementBox, MayNameElementsByTheirCentres) {
  EXPECT_EQ(complaint_of_body(rigid_box(0.5, 1.5, 6.5, 1.5)), "");
  EXPECT_EQ(complaint_of_meshed(rigid_box(0.666667, 0.333333, 0.666667, 0.333333)), "");
}

std::string two_triangles(const std::string& corner, const std::string& triangles) {
  return "'pixels': null, 'mesh': {'quadrilaterals': true, 'scale': '1 mm', 'vertices': [[0, 0], [2, 0], " + corner +
         ", [0, 1]], 'triangles': " + triangles + "}";
}

TEST(MeshOfRectangles, MayListTheCornersOfItsHalvesInAnyOrder) {
  const auto tip_of = [](const std::string& body) {
    Simulation simulation(
        block("'integrator': 'static', 'gravity': [0, -1000], 'solver': {'tolerance': 1e-10},"
              "'actuators': [{'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}}],"
              "'probes': [{'name': 'p', 'type': 'displacement', 'body': 'b', 'nodes': {'side': 'right'}}]",
              body));
    simulation.run();
    return simulation.probe("p")[1];
  };
  const double pixel = tip_of("'pixels': {'grid': [1, 1], 'size': [0.002, 0.001]}");
  for (const char* halves : {"[[0, 1, 2], [0, 2, 3]]", "[[3, 2, 0], [1, 0, 2]]", "[[1, 2, 0], [2, 3, 0]]"})
    EXPECT_NEAR(tip_of(two_triangles("[2, 1]", halves)), pixel, 1e-8 * abs(pixel)) << halves;
}

TEST(MeshOfRectangles, IsChecked) {
  EXPECT_THAT(complaint_of_body(two_triangles("[2, 1.1]", "[[0, 1, 2], [0, 2, 3]]")),
              testing::AllOf(testing::HasSubstr("mesh.quadrilaterals"), testing::HasSubstr("triangle 0")));
  EXPECT_THAT(complaint_of_body(two_triangles("[2, 1], [1, 2]", "[[0, 1, 2], [0, 2, 4], [4, 2, 3]]")),
              testing::HasSubstr("triangle 2"));
}

TEST(MeshOfRectangles, RunsAsItsPixelsDoAtEveryOrder) {
  for (const std::string order : {"null", "1", "2"}) {
    Scene scene = block(
        "'duration': 0.004, 'dt': 0.001, 'gravity': [0, -9], 'actuators': ["
        "  {'name': 'h', 'type': 'hold', 'body': 'b', 'nodes': {'side': 'left'}},"
        "  {'name': 'a', 'type': 'active', 'body': 'b', 'stretch': 0.95, 'elements': {'box': [[0, 0], [1, 0.002]]}}]",
        "'pixels': {'grid': [2, 2], 'refine': 2}, 'fill': [[1, 0.5], [0.7, 0.2]], 'order': " + order);
    Simulation pixels(scene);
    Simulation mesh(Scene::parse(with_meshes(scene).to_json()));
    pixels.run();
    mesh.run();
    EXPECT_EQ(mesh.state_hash(), pixels.state_hash()) << order;
  }
}

}  // namespace
}  // namespace pliant::core
