// check_apart, on scenes that hold only what it reads.

#include <gmock/gmock.h>

#include <optional>

#include "core/mesh/drawings.hpp"
#include "core/mesh/messages.hpp"
#include "mesh/boundary.hpp"
#include "model/compile.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

/// Its bodies are named a, b, …, and its collider c.
struct Arrangement {
  std::vector<Mesh> bodies;
  std::optional<Shape<double>> collider;
  Vec2 centre;
  bool kinematic = false;
  BodyContact contact = BodyContact::ipc;
};

/// What check_apart says once `move` has been applied to the rest positions.
std::string error_for(const Arrangement& given, void (*move)(Array<Vec2>&) = nullptr) {
  CompiledScene scene;
  std::vector<Vec2> points;
  std::vector<int> owners;
  std::vector<Edge> edges;
  std::vector<Body> bodies;
  for (const Mesh& mesh : given.bodies) {
    Body body{.nodes = {static_cast<int>(points.size()), mesh.node_count()}, .kinematic = given.kinematic};
    body.edges.first = static_cast<int>(edges.size());
    for (const auto& [a, b] : find_boundary(mesh).edges) edges.push_back({body.nodes.first + a, body.nodes.first + b});
    body.edges.count = static_cast<int>(edges.size()) - body.edges.first;
    points.insert(points.end(), mesh.nodes.begin(), mesh.nodes.end());
    owners.resize(points.size(), static_cast<int>(bodies.size()));
    scene.layout.bodies.push_back({std::string(1, static_cast<char>('a' + bodies.size()))});
    bodies.push_back(body);
  }
  if (given.collider) {
    scene.model.colliders = Array<Collider>(1, {*given.collider, static_cast<int>(points.size())});
    scene.layout.colliders.push_back({"c"});
    points.push_back(given.centre);
  }
  scene.model.bodies = bodies;
  scene.model.points.body = owners;
  scene.model.surface.edges = edges;
  scene.model.contact = {.bodies = given.contact, .dhat = 0.125};
  Array<Vec2> positions = points;
  if (move != nullptr) move(positions);
  try {
    check_apart(scene, positions);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

Mesh square_at(const Vec2& corner) { return Placement{corner}(block(1, 1)); }

TEST(CheckApart, NamesBodiesThatOverlapOrTouch) {
  expect_says(error_for({{block(2, 2), square_at({1.5, 0.5})}}),
              R"(bodies[1]: body "a" and body "b" overlap at (2 m, 0.5 m))");
  for (const Placement& place : placements) {
    for (const Vec2 corner : {Vec2{2, 0}, Vec2{2, 0.5}, Vec2{2, 2}, Vec2{0, 0}}) {
      expect_says(error_for({{place(block(2, 2)), place(square_at(corner))}}), R"("a" and body "b" touch or overlap)");
    }
    EXPECT_EQ(error_for({{place(block(2, 2)), place(square_at({2.000001, 0}))}}), "");
  }
}

TEST(CheckApart, ABodyMayBeInAnothersHoleButNotInItsMaterial) {
  const Mesh frame = drawn({"########", "#...####", "#...####", "#...####", "########"});
  for (const Placement& place : placements) {
    EXPECT_EQ(error_for({{place(frame), place(square_at({2, 2}))}}), "");
    expect_says(error_for({{place(frame), place(square_at({5, 1}))}}), R"(body "b" is inside body "a")");
    expect_says(error_for({{place(square_at({5, 1})), place(frame)}}), R"(body "a" is inside body "b")");
  }
}

TEST(CheckApart, WithContactOffBodiesMayOverlapEachOtherButNotThemselves) {
  EXPECT_EQ(error_for({.bodies = {block(2, 2), square_at({1.5, 0.5})}, .contact = BodyContact::off}), "");
  for (const BodyContact contact : {BodyContact::ipc, BodyContact::off}) {
    const Arrangement fork{.bodies = {square_at({9, 9}), drawn({"#.#", "###"})}, .contact = contact};
    const auto bend_prong = [](Array<Vec2>& x) { x[4 + 5] = {2.5, 1.5}; };
    EXPECT_EQ(error_for(fork), "");
    expect_says(error_for(fork, bend_prong), R"(bodies[1]: body "b" touches or crosses itself)");
  }
}

TEST(CheckApart, NamesABodyInACollider) {
  const Shape<double> ground{ShapeKind::plane, {0, 1}};
  expect_says(error_for({{block(2, 2)}, ground, {0, 0.25}}),
              R"(body "a" is 250 mm inside collider "c" at (0 mm, 0 mm))");
  expect_says(error_for({{square_at({0, 0.1 + 0.2})}, ground, {0, 0.3}}), R"(body "a" touches collider "c")");
  EXPECT_EQ(error_for({{block(2, 2)}, ground, {1, -1e-6}}), "");
  for (const ShapeKind kind : {ShapeKind::ellipse, ShapeKind::box, ShapeKind::triangle}) {
    const Shape<double> shape{kind, {1, 1}};
    const std::string depth = kind == ShapeKind::triangle ? "5 mm" : "10 mm";  // its faces slope at 60°
    expect_says(error_for({{block(8, 8)}, shape, {4, -0.99}}), depth + R"( inside collider "c" at (4 m, 0 m))");
    EXPECT_EQ(error_for({{block(8, 8)}, shape, {4, -1.01}}), "");
  }
}

TEST(CheckApart, NamesAColliderBetweenTheNodesOfABody) {
  const Shape<double> peg{ShapeKind::box, {}, 0.2};
  expect_says(error_for({{block(2, 2)}, peg, {0.5, 1.5}}), R"(collider "c" is inside body "a" at (0.5 m, 1.5 m))");
  EXPECT_EQ(error_for({{drawn({"###", "#.#", "###"})}, peg, {1.5, 1.5}}), "");
  expect_says(error_for({{block(2, 2)}, peg, {0.5, 2.1}}), R"(collider "c" is inside body "a" at (0.5 m, 2 m))");
  EXPECT_EQ(error_for({{block(2, 2)}, peg, {0.5, 2.21}}), "");

  const Shape<double> blade{ShapeKind::box, {9, 0.1}};
  expect_says(error_for({{block(2, 2)}, blade, {-5, 0.5}}), R"(collider "c" is inside body "a")");
}

TEST(CheckApart, AKinematicBodyIsNoException) {
  const Shape<double> ground{ShapeKind::plane, {0, 1}};
  expect_says(error_for({.bodies = {block(2, 2)}, .collider = ground, .centre = {0, 1}, .kinematic = true}), "inside");
  expect_says(error_for({.bodies = {block(2, 2), square_at({1.5, 0.5})}, .kinematic = true}), "overlap");
}

}  // namespace
}  // namespace pliant::core
