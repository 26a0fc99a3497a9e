#include "validation/support.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

namespace pliant::validation {
namespace {

const Layout::Body& body_named(const Simulation& simulation, std::string_view name) {
  for (const Layout::Body& body : simulation.layout().bodies) {
    if (body.name == name) return body;
  }
  throw std::invalid_argument("no body is named " + std::string(name));
}

Matrix edges_of(const Points& positions, const std::array<int, 3>& triangle) {
  Matrix edges;
  for (int k = 0; k < 2; ++k) edges.col(k) = positions.row(triangle[k + 1]) - positions.row(triangle[0]);
  return edges;
}

template <class... Parts>
std::string text_of(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

Scene as_classic(Scene scene) {
  if (!nlohmann::json::parse(scene.to_json()).contains("integrator")) scene.set("integrator", "euler");
  scene.set("contact.law", "diff2dfem");
  return scene;
}

}  // namespace

Json::Json(double number) : text(text_of(std::setprecision(17), number)) {}
Json::Json(const Vector& vector) : text(fill_in("[$, $]", {vector.x(), vector.y()})) {}

std::string fill_in(std::string_view text, const std::vector<Json>& values) {
  if (std::count(text.begin(), text.end(), '$') != std::ssize(values)) {
    throw std::invalid_argument("the values do not match the places in " + std::string(text));
  }
  std::string filled;
  auto value = values.begin();
  for (const char letter : text) filled += letter == '$' ? (value++)->text : std::string(1, letter);
  return filled;
}

Scene scene_of(std::string_view keys, const std::vector<Json>& values, const std::string& own) {
  return Scene::parse(
      fill_in(R"({"pliant": 2, "materials": {"silicone": {"E": $, "nu": $, "density": $}, "own": $}, $})",
              {young, poisson, density, own, fill_in(keys, values)}));
}

Scene classic_scene(std::string_view keys, const std::vector<Json>& values, const std::string& own) {
  return as_classic(scene_of(keys, values, own));
}

Scene static_scene(std::string_view keys, const std::vector<Json>& values) {
  return scene_of(R"("integrator": "euler", "dt": 0.5, "duration": 4, "damping": 1000, $)", {fill_in(keys, values)});
}

Scene example(const std::string& name) { return Scene::load(PLIANT_SOURCE_DIR "/examples/" + name + ".json"); }

Scene diff2dfem_example(const std::string& name) {
  const auto patches = nlohmann::json::parse(std::ifstream(PLIANT_SOURCE_DIR "/tests/expected_scenes.json"));
  auto scene = nlohmann::json::parse(example(name).to_json());
  scene["integrator"] = "euler";
  return on_linear_triangles(Scene::parse(scene.patch(patches.at(name + ".json")).dump()));
}

Scene on_linear_triangles(Scene scene, const std::string& diagonals) {
  const nlohmann::json bodies = nlohmann::json::parse(scene.to_json()).at("bodies");
  for (int b = 0; b < std::ssize(bodies); ++b) {
    scene.set(fill_in("bodies[$].order", {b}), 1);
    if (bodies[b].contains("pixels")) scene.set(fill_in("bodies[$].pixels.diagonals", {b}), diagonals);
  }
  return as_classic(scene);
}

std::string block(const std::string& name, const std::string& kind, int columns, int rows, const Vector& center) {
  return fill_in(R"({"name": "$", "kind": "$", "material": "silicone",
                     "pixels": {"grid": [$, $], "size": $, "center": $}})",
                 {name, kind, columns, rows, Vector(columns * pixel, rows * pixel), center});
}

std::string rows_where(int columns, int rows, const std::function<bool(int, int)>& is_solid) {
  std::string text = "[";
  for (int row = rows - 1; row >= 0; --row) {
    text += '"';
    for (int column = 0; column < columns; ++column) text += is_solid(column, row) ? '#' : '.';
    text += row > 0 ? "\", " : "\"]";
  }
  return text;
}

void advance(Simulation& simulation, int steps) {
  const auto before = simulation.statistics().unconverged_steps;
  for (int step = 0; step < steps; ++step) simulation.step();
  EXPECT_EQ(simulation.statistics().unconverged_steps - before, 0) << "by t = " << simulation.time();
}

Simulation run(const Scene& scene) {
  Simulation simulation(scene);
  advance(simulation, simulation.layout().steps);
  return simulation;
}

Points rest_positions(const Simulation& simulation, std::string_view body) {
  const std::vector<Layout::Point>& nodes = body_named(simulation, body).nodes;
  Points rest(nodes.size(), 2);
  for (int i = 0; i < rest.rows(); ++i) rest.row(i) = Vector(nodes[i][0], nodes[i][1]);
  return rest;
}

double distance_from(const Simulation& simulation, std::string_view body,
                     const std::function<Vector(const Vector&)>& motion) {
  Points offsets = simulation.positions(body);
  const Points rest = rest_positions(simulation, body);
  for (int i = 0; i < rest.rows(); ++i) offsets.row(i) -= motion(rest.row(i));
  return offsets.rowwise().norm().maxCoeff<Eigen::PropagateNaN>();
}

double shape_error(const Simulation& simulation, std::string_view body, const Matrix& deformation) {
  const Points rest = rest_positions(simulation, body);
  const Points positions = simulation.positions(body);
  double worst = positions.allFinite() ? 0 : INFINITY;
  for (const auto& triangle : body_named(simulation, body).triangles) {
    const Matrix actual = edges_of(positions, triangle) * edges_of(rest, triangle).inverse();
    worst = std::max(worst, (actual.transpose() * actual - deformation.transpose() * deformation).norm());
  }
  return worst;
}

testing::AssertionResult is_close(const Vector& actual, const Vector& expected, double fraction) {
  const double error = (actual - expected).norm();
  if (error <= fraction * expected.norm()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << Json(actual).text << " differs from " << Json(expected).text << " by "
                                     << error / expected.norm() << " of it";
}

double record(const std::string& name, double value, int decimals) {
  testing::Test::RecordProperty("figure." + name, text_of(std::fixed, std::setprecision(decimals), value));
  return value;
}

double record_error(const std::string& name, double error) {
  const double size = std::abs(error);
  testing::Test::RecordProperty("figure." + name,
                                size == 0 ? "0" : text_of(std::scientific, std::setprecision(0), size));
  return size;
}

}  // namespace pliant::validation
