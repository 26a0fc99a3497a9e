// Bodies that are given as a `shape`.

#include <cmath>
#include <random>

#include "core/scene/scenes.hpp"
#include "mesh/check.hpp"
#include "mesh/figure_mesh.hpp"

namespace pliant::core {
namespace {

Layout::Body shaped(const std::string& shape, const std::string& changes = "") {
  return compile(block(changes, "'pixels': null, 'order': 1, 'shape': {" + shape + "}")).layout.bodies[0];
}

/// Fails the test unless the mesh is sound.
double least_degrees(Mesh mesh) {
  double least = 180;
  for (const Triangle& triangle : mesh.triangles) {
    for (int k = 0; k < 3; ++k) least = min(least, corner_angle(mesh, triangle, k) * 180 / pi);
  }
  EXPECT_EQ(complaint_of([&] { check_mesh(mesh, "mesh"); }), "");
  return least;
}

double least_degrees(const Layout::Body& body) {
  Mesh mesh{.triangles = body.triangles};
  for (const auto& [x, y] : body.nodes) mesh.nodes.push_back({x, y});
  return least_degrees(mesh);
}

TEST(BodyShape, HasItsAreaItsHolesAndGoodTriangles) {
  const Layout::Body plate = shaped(
      "'type': 'rectangle', 'size': [8, 4], 'center': [10, 1], 'element_size': 0.25, 'holes': ["
      "{'type': 'rectangle', 'size': [1, 3.9], 'center': [-2, 0]},"
      "{'type': 'polygon', 'vertices': [[0, 0], [0, 1], [2, 0], [0, 0]]}]");
  EXPECT_NEAR(plate.area, 32 - 3.9 - 1, 1e-12);
  EXPECT_EQ(plate.chambers.size(), 2U);
  EXPECT_THAT(plate.nodes, testing::Contains(Layout::Point{12, 1}));
  EXPECT_GT(least_degrees(plate), 24);

  const Layout::Body disc =
      compile(block("", "'pixels': null, 'order': 1, 'shape': {'type': 'disc', 'radius': '8 mm'}")).layout.bodies[0];
  EXPECT_EQ(disc.element_size, 1e-3);
  for (const auto& [node, next] : disc.boundary) {
    EXPECT_NEAR(std::hypot(disc.nodes[node][0], disc.nodes[node][1]), 8e-3, 1e-17);
  }
  EXPECT_NEAR(static_cast<double>(disc.triangles.size()), 64 * pi / (sqrt(3.0) / 4), 50);
  EXPECT_GT(least_degrees(disc), 30);
}

TEST(BodyShape, ADetailSmallerThanAnElementIsResolved) {
  EXPECT_GT(least_degrees(shaped("'type': 'disc', 'radius': 1, 'element_size': 5, "
                                 "'holes': [{'type': 'disc', 'radius': 0.99}]")),
            24);
  EXPECT_GT(least_degrees(shaped("'type': 'rectangle', 'size': [4, 4], 'element_size': 1, "
                                 "'holes': [{'type': 'disc', 'radius': 0.002}]")),
            24);
  const Layout::Body wedge = shaped("'type': 'polygon', 'vertices': [[0, 0], [20, 0], [20, 2]], 'element_size': 1");
  EXPECT_LT(wedge.triangles.size(), 100);
  EXPECT_GT(least_degrees(wedge), 4);
}

TEST(BodyShape, KeepsItsTrianglesUnderASmallChangeOfARoundSize) {
  const auto with = [](double size, double factor) {
    return shaped(
        "'type': 'rectangle', 'size': ['3 * r', '25 mm'], 'element_size': '1 mm', "
        "'holes': [{'type': 'disc', 'radius': 'r'}]",
        "'parameters': {'r': '" + std::to_string(size) + " mm * " + std::to_string(factor) + "'}");
  };
  for (const double size : {1.0, 2.5, 3.0, 4.2, 5.0, 7.5, 10.0}) {
    const Layout::Body body = with(size, 1);
    EXPECT_EQ(with(size, 1 + 1e-5).triangles, body.triangles) << size;
    EXPECT_EQ(with(size, 1 - 1e-5).triangles, body.triangles) << size;
  }
}

TEST(BodyShape, RandomStarsWithHolesAreMeshedSoundly) {
  std::mt19937 random(7);
  const auto between = [&](double low, double high) {
    return low + (high - low) * (static_cast<double>(random()) / 0x1p32);
  };
  int meshed = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Figure figure(1);
    const int corners = 3 + trial % 20;
    for (int k = 0; k < corners; ++k) {
      const double angle = 2 * pi * (k + between(0, 0.9)) / corners;
      figure[0].points.push_back(Real(between(0.3, 1)) * RealVec2{cos(angle), sin(angle)});
    }
    for (int k = 0; k < trial % 3; ++k) {
      figure.push_back({{{between(-0.3, 0.3), between(-0.3, 0.3)}}, between(0.01, 0.2)});
    }
    const FigureSurvey survey = check_figure(figure);
    if (survey.flaw) continue;
    const FigureMesh result = mesh_figure(figure, survey.clearances, between(0.05, 1), 100'000).value_or(FigureMesh{});
    Mesh mesh{.triangles = result.triangles};
    for (const RealVec2& node : result.nodes) mesh.nodes.push_back(plain(node));
    EXPECT_GT(least_degrees(mesh), 1) << trial;
    EXPECT_EQ(find_boundary(mesh).loops.size(), figure.size()) << trial;
    ++meshed;
  }
  EXPECT_GT(meshed, 100);
}

TEST(BodyShape, NamesWhatIsWrongWithAnOutline) {
  const std::string disc = "'type': 'disc', 'radius': 2, 'center': [1, 0], ";
  const std::pair<std::string, std::string> cases[] = {
      {"'type': 'circle'", R"(shape.type: must be "disc", "rectangle" or "polygon")"},
      {"'type': 'polygon', 'vertices': [[0, 0], [1, 1], [0, 0]]", "at least three different vertices"},
      {"'type': 'polygon', 'vertices': [[0, 0], [2, 2], [2, 0], [0, 2]]", "crosses itself at (1 m, 1 m)"},
      {"'type': 'polygon', 'vertices': [[0, 0], [1, 0], [2, 0]]", "touches or crosses itself"},
      {"'type': 'polygon', 'vertices': [[0, 0], [100, 0], [100, 1]]", "sharper than 1 degree"},
      {disc + "'holes': [{'type': 'disc', 'radius': 1, 'center': [1, 0]}]",
       "holes[0]: touches or crosses the outline at (3 m, 0 m)"},
      {disc + "'holes': [{'type': 'rectangle', 'size': [9, 9]}]", "holes[0]: is outside the outline"},
      {disc + "'holes': [{'type': 'disc', 'radius': 0.5}, {'type': 'disc', 'radius': 1}]",
       "holes[0]: is inside hole 1"},
      {disc + "'holes': [{'type': 'disc', 'radius': 1e-6}]", "has a detail of only 1 um"},
      {disc + "'element_size': 1e-4", "and the limit is 4,000,000"},
  };
  for (const auto& mistake : cases) {
    EXPECT_THAT(complaint_of([&] { shaped(mistake.first); }), testing::HasSubstr(mistake.second));
  }
}

}  // namespace
}  // namespace pliant::core
