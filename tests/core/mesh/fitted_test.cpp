// A shape's mesh follows the boxes and points that select parts of it.

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "core/scene/scenes.hpp"
#include "mesh/check.hpp"

namespace pliant::core {
namespace {

using Part = nlohmann::ordered_json;

/// A strip of 50 × 3 mm. `body` and `rest` are merged into its body and its scene.
Part strip(const std::string& body = "", const std::string& rest = "") {
  Part scene = Part::parse(
      json("{'pliant': 2, 'materials': {'rubber': {}, 'paper': {'E': 1e9}}, "
           "'bodies': [{'name': 'b', 'material': 'rubber', 'shape': {'type': 'rectangle', 'size': [0.05, 0.003]}}]}"));
  scene["bodies"][0].merge_patch(Part::parse(json("{" + body + "}")));
  scene.merge_patch(Part::parse(json("{" + rest + "}")));
  return scene;
}

Layout layout_of(const Part& scene) { return compile(Scene::parse(scene.dump())).layout; }
Layout::Body meshed(const Part& scene) { return layout_of(scene).bodies[0]; }

Part paper_in(const Bounds& box) {
  return {{"elements", {{"box", {{box.low.x, box.low.y}, {box.high.x, box.high.y}}}}}, {"material", "paper"}};
}

Mesh triangles_of(const Layout::Body& body) {
  Mesh mesh{.triangles = body.triangles};
  for (const auto& [x, y] : body.nodes) mesh.nodes.push_back({x, y});
  return mesh;
}

double paper_area(const Layout::Body& body) {
  const Mesh mesh = triangles_of(body);
  double area = 0;
  for (int t = 0; t < mesh.triangle_count(); ++t) area += body.materials[t] * triangle_area(mesh, t);
  return area;
}

double widest_degrees(const Mesh& mesh) {
  double widest = 0;
  for (const Triangle& triangle : mesh.triangles) {
    for (int k = 0; k < 3; ++k) widest = max(widest, corner_angle(mesh, triangle, k) * 180 / pi);
  }
  return widest;
}

double shortest_side(const Mesh& mesh) {
  double shortest = infinity;
  for (const auto& [a, b] : find_boundary(mesh).edges) shortest = min(shortest, norm(mesh.nodes[b] - mesh.nodes[a]));
  return shortest;
}

/// By Sutherland–Hodgman clipping.
double area_within(std::vector<Vec2> polygon, const Bounds& box) {
  for (const Vec2& normal : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const Vec2 edge = normal.x + normal.y > 0 ? box.low : box.high;
    const std::vector<Vec2> whole = std::exchange(polygon, {});
    for (std::size_t i = 0; i < whole.size(); ++i) {
      const Vec2& next = whole[(i + 1) % whole.size()];
      const double here = dot(whole[i] - edge, normal);
      const double there = dot(next - edge, normal);
      if (here >= 0) polygon.push_back(whole[i]);
      if (here * there < 0) polygon.push_back(whole[i] + here / (here - there) * (next - whole[i]));
    }
  }
  double area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return area / 2;
}

TEST(FittedMesh, ALayerOfAnyThicknessIsOneRowOfRightTriangles) {
  for (const char* ends : {"",
                           "'shape': {'size': null, 'type': 'polygon', 'vertices': "
                           "[[-0.026, -0.0015], [0.024, -0.0015], [0.026, 0.0015], [-0.024, 0.0015]]}"}) {
    const std::size_t plain_count = meshed(strip(ends)).triangles.size();
    for (const double thickness : {1e-4, 1e-6, 1e-8}) {
      for (const double bottom : {0.0003, -0.0015}) {
        Part scene = strip(ends);
        scene["bodies"][0]["regions"] = {paper_in({{-1, bottom}, {1, bottom + thickness}})};
        const Layout layout = layout_of(scene);
        EXPECT_NEAR(paper_area(layout.bodies[0]), 0.05 * thickness, 1e-9 * thickness);
        EXPECT_LT(layout.bodies[0].triangles.size(), 3 * plain_count) << thickness;
        EXPECT_LT(widest_degrees(triangles_of(layout.bodies[0])), 135) << thickness << " " << bottom << ends;
        EXPECT_THAT(layout.warnings, testing::IsEmpty());
      }
    }
  }
}

TEST(FittedMesh, FollowsTheBoxesOfActuatorsAndOfAStatedOrder) {
  for (const char* body : {"", "'order': 1", "'order': 2", "'shape': {'element_size': 0.002}"}) {
    const Layout layout = layout_of(strip(body,
                                          "'actuators': [{'name': 'a', 'type': 'active', 'body': 'b', 'stretch': 0.9, "
                                          "'elements': {'box': [[-0.0123, 0.00071], [0.0077, 1]]}}]"));
    const Mesh mesh = triangles_of(layout.bodies[0]);
    double area = 0;
    for (const int t : layout.actuators[0].elements) area += triangle_area(mesh, t);
    EXPECT_NEAR(area, 0.02 * 0.00079, 1e-17) << body;
  }
}

std::string clamp_at(const std::string& nodes) {
  return "'actuators': [{'name': 'clamp', 'type': 'hold', 'body': 'b', 'nodes': {" + nodes + "}}]";
}

Bounds held_by(const std::string& nodes) {
  const Layout layout = layout_of(strip("", clamp_at(nodes)));
  Bounds bounds;
  for (const int node : layout.actuators[0].nodes) bounds.add(triangles_of(layout.bodies[0]).nodes[node]);
  return bounds;
}

TEST(FittedMesh, ASelectionOfNodesEndsWhereItIsDrawn) {
  EXPECT_NEAR(held_by("'box': [[-1, -1], [-0.0177, 1]]").high.x, -0.0177, 1e-15);
  const Bounds along = held_by("'box': [[-0.0031, -0.00151], [0.0043, -0.00149]]");
  EXPECT_LT(norm(along.low - Vec2{-0.0031, -0.0015}) + norm(along.high - Vec2{0.0043, -0.0015}), 1e-15);
  const Bounds across = held_by("'box': [[0.00329, -1], [0.00331, 1]]");
  EXPECT_LT(norm(across.low - Vec2{0.0033, -0.0015}) + norm(across.high - Vec2{0.0033, 0.0015}), 1e-15);
  for (const char* point : {"'near': [0.0071, 0.0004]", "'box': [[0.00709, 0.00039], [0.00711, 0.00041]]"}) {
    EXPECT_LT(norm(held_by(point).high - Vec2{0.0071, 0.0004}), 1e-15);
  }
  EXPECT_LT(norm(held_by("'near': [0.0071, 0.0016]").high - Vec2{0.0071, 0.0015}), 1e-15);
}

TEST(FittedMesh, ABoxDrawnAHairRoundASideMakesNoSmallElements) {
  const std::size_t count = meshed(strip("", clamp_at("'side': 'left'"))).triangles.size();
  for (const char* box : {"[[-1, -1], [-0.02499, 1]]", "[[-0.025001, -0.001501], [-0.024999, 0.001501]]",
                          "[[-0.0251, -1], [-0.0249, 1]]"}) {
    const Mesh mesh = triangles_of(meshed(strip("", clamp_at(std::string("'box': ") + box))));
    EXPECT_NEAR(mesh.triangle_count(), count, 0.1 * count) << box;
    EXPECT_GT(shortest_side(mesh), 1.5e-4) << box;
  }
}

TEST(FittedMesh, MidsideNodesLieOnTheCircles) {
  for (const std::string rest :
       {"", ", 'order': 2", ", 'regions': [{'elements': {'box': [[0, 0], [1, 0.004]]}, 'rigid': true}]"}) {
    const Layout::Body ring = meshed(
        strip("'shape': {'type': 'disc', 'size': null, 'radius': 0.01, 'holes': [{'type': 'disc', 'radius': 0.006}]}" +
              rest));
    for (const auto& [node, next] : ring.boundary) {
      EXPECT_NEAR(abs(std::hypot(ring.nodes[node][0], ring.nodes[node][1]) - 0.008), 0.002, 1e-16) << rest;
    }
  }
}

TEST(FittedMesh, KeepsItsTrianglesUnderASmallChange) {
  const auto with = [](double wall, double layer) {
    Part scene = strip(
        "'shape': {'size': ['40 mm + 5 * w', '6 mm + 2 * w'], 'holes': [{'type': 'disc', 'radius': '2 * w', "
        "'center': [0.01, 0]}, {'type': 'rectangle', 'size': ['7 * w', '6 mm'], 'center': [-0.01, 0]}]}, "
        "'regions': [{'elements': {'box': [[-1, '1 mm'], [1, '1 mm + d']]}, 'material': 'paper'}]");
    scene["parameters"] = {{"w", wall}, {"d", layer}};
    return meshed(scene).triangles;
  };
  for (const double wall : {0.8e-3, 1e-3, 1.25e-3, 1.5e-3, 2e-3}) {
    for (const double layer : {1e-4, 1e-6}) {
      for (const double factor : {1 - 1e-5, 1 + 1e-5}) {
        EXPECT_TRUE(with(wall * factor, layer * factor) == with(wall, layer)) << wall << " " << layer;
      }
    }
  }
}

TEST(FittedMesh, RefineDividesEverySize) {
  const std::string holes = "'shape': {'holes': [{'type': 'rectangle', 'size': [0.004, 0.001]}]";
  const auto with = [&](const std::string& keys) { return triangles_of(meshed(strip(holes + keys + "}"))); };
  const auto edges = [&](const std::string& keys) {
    const Mesh mesh = with(keys);
    return boundary_edge_lengths(mesh.nodes, find_boundary(mesh));
  };
  EXPECT_NEAR(edges(", 'refine': 4").longest / edges(", 'refine': 2").longest, 0.5, 0.1);
  EXPECT_NEAR(shortest_side(with(", 'refine': 4")) / shortest_side(with(", 'refine': 2")), 0.5, 0.1);
  EXPECT_NEAR(edges(", 'element_size': 0.001, 'refine': 2").median, 0.00025, 1e-12);
}

TEST(FittedMesh, AListForEachTriangleOfThePlainMeshKeepsThatMesh) {
  const Layout::Body plain_mesh = meshed(strip("'order': 1"));
  for (const int order : {0, 1, 2}) {
    Part scene = strip();
    Part& body = scene["bodies"][0];
    const std::size_t count = (order == 2 ? 4 : 1) * plain_mesh.triangles.size();
    if (order > 0) body["order"] = order;
    body["regions"] = {paper_in({{-1, -1}, {0.0011, 1}})};
    body["E_scale"] = std::vector<double>(count, 2);
    const Layout::Body kept = meshed(scene);
    ASSERT_EQ(kept.triangles.size(), count);
    EXPECT_TRUE(std::equal(plain_mesh.nodes.begin(), plain_mesh.nodes.end(), kept.nodes.begin()));
  }
  Part scene = strip();
  const Layout::Body graded = meshed(scene);
  scene["bodies"][0]["fill"] = std::vector<double>(graded.triangles.size(), 0.5);
  EXPECT_EQ(meshed(scene).nodes, graded.nodes);
}

TEST(FittedMesh, RefusesWhatIsTooLarge) {
  const auto complaint = [](const Part& scene) { return complaint_of([&] { meshed(scene); }); };
  EXPECT_THAT(complaint(strip("'shape': {'refine': 1000}")), testing::HasSubstr("the limit is 4,000,000"));
  EXPECT_THAT(complaint(strip("'shape': {'refine': 0}")), testing::HasSubstr("shape.refine: must be greater than 0"));
  Part scene = strip();
  for (int i = 0; i <= 500; ++i) scene["bodies"][0]["regions"].push_back(paper_in({{0, 0}, {1e-5 * (i + 1), 1}}));
  EXPECT_THAT(complaint(scene), testing::HasSubstr("regions[500].elements.box: with this"));
}

/// A rectangle, a disc or a star with holes, and boxes. Half of them are drawn on a grid, so that much coincides.
struct RandomPart {
  explicit RandomPart(int seed) : random(seed), grid(seed % 2 == 0 ? 1e-3 : 0) {
    Part shape = outline(static_cast<int>(random() % 3), 0.02);
    for (int k = 0; k < seed % 4; ++k) {
      shape["holes"].push_back(outline(static_cast<int>(random() % 3), 0.004));
      shape["holes"].back()["center"] = {length(-0.008, 0.008), length(-0.008, 0.008)};
    }
    scene["bodies"][0]["shape"] = shape;
    if (seed % 5 == 0) scene["bodies"][0]["pose"]["angle"] = seed % 10 == 0 ? pi / 2 : between(0, 6);
    if (seed % 7 == 0) scene["bodies"][0]["shape"]["element_size"] = 0.004;
    for (int k = 0; k <= seed % 6; ++k) {
      Bounds box =
          bounds_of(Vec2{length(-0.03, 0), length(-0.03, 0.002)}, Vec2{length(0.001, 0.03), length(0.003, 0.03)});
      if (random() % 2 == 0) box.low.y = box.high.y = length(-0.005, 0.005);
      if (box.low.y == box.high.y) box.high.y += pow(10.0, between(-6.5, -3));
      if (random() % 2 == 0) box = {{box.low.y, box.low.x}, {box.high.y, box.high.x}};
      boxes.push_back(box);
    }
  }

  double between(double low, double high) { return low + (high - low) * (static_cast<double>(random()) / 0x1p32); }
  double length(double low, double high) {
    const double value = between(low, high);
    return grid > 0 ? grid * std::round(value / grid) : value;
  }
  Part outline(int type, double reach) {
    if (type == 0) return {{"type", "disc"}, {"radius", length(reach / 2, reach)}};
    if (type == 1)
      return {{"type", "rectangle"}, {"size", {2 * length(reach / 2, reach), 2 * length(reach / 2, reach)}}};
    Part star{{"type", "polygon"}};
    const int corners = 4 + static_cast<int>(random() % 8);
    for (int k = 0; k < corners; ++k) {
      const Vec2 point = between(reach / 2, reach) * (rotation(2 * pi * (k + between(0, 0.6)) / corners) * Vec2{1, 0});
      star["vertices"].push_back({length(point.x, point.x), length(point.y, point.y)});
    }
    return star;
  }
  [[nodiscard]] Part moved_by(const Vec2& shift) const {
    Part moved = scene;
    moved["bodies"][0]["pose"]["translation"] = {shift.x, shift.y};
    for (const Bounds& box : boxes)
      moved["bodies"][0]["regions"].push_back(paper_in({box.low + shift, box.high + shift}));
    return moved;
  }

  std::mt19937 random;
  double grid;
  Part scene = strip();
  std::vector<Bounds> boxes;
};

TEST(FittedMesh, RandomShapesFollowRandomBoxesWhereverTheyAre) {
  const int seeds = std::getenv("PLIANT_SEEDS") ? std::stoi(std::getenv("PLIANT_SEEDS")) : 120;
  int tried = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const RandomPart part(seed);
    SCOPED_TRACE(std::to_string(seed) + ": " + part.moved_by({}).dump());
    Layout::Body whole;
    Layout::Body body;
    if (!complaint_of([&] { whole = meshed(part.scene); }).empty()) continue;  // its holes cross
    const std::string complaint = complaint_of([&] { body = meshed(part.moved_by({})); });
    if (complaint.find("selects nothing") != std::string::npos) continue;
    ASSERT_EQ(complaint, "");
    ++tried;

    Mesh mesh = triangles_of(body);
    EXPECT_EQ(complaint_of([&] { check_mesh(mesh, "mesh"); }), "");
    EXPECT_EQ(body.chambers.size(), whole.chambers.size());
    const bool is_round = part.scene.dump().find("disc") != std::string::npos;
    EXPECT_NEAR(body.area, whole.area, (is_round ? 0.01 : 1e-12) * whole.area);
    // No triangle is partly in a box, and each is of paper if it is in one.
    std::vector<int> materials(mesh.triangles.size());
    for (const Bounds& box : part.boxes) {
      double inside = 0;
      double astray = 0;
      for (int t = 0; t < mesh.triangle_count(); ++t) {
        const auto [a, b, c] = mesh.triangles[t];
        const double area = area_within({mesh.nodes[a], mesh.nodes[b], mesh.nodes[c]}, box);
        inside += area;
        astray += min(area, triangle_area(mesh, t) - area);
        if (area > triangle_area(mesh, t) / 2) materials[t] = 1;
      }
      EXPECT_LT(astray, (part.grid > 0 && !is_round ? 1e-8 : 1e-3) * inside);
    }
    EXPECT_TRUE(materials == body.materials);
    EXPECT_TRUE(meshed(part.moved_by({0.37, -0.113})).triangles == body.triangles);
  }
  EXPECT_GT(tried, seeds / 2);
}

}  // namespace
}  // namespace pliant::core
