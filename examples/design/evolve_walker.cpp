// Evolves a pneumatic walker. Two air channels in a 100 × 50 mm block are inflated a quarter of a cycle apart, and a
// genome of 19 numbers says where there is material around their walls.
//
//     evolve_walker BEST.json [GENERATIONS [POPULATION]]

#include <algorithm>
#include <cmath>
#include <iostream>
#include <pliant/optimize.hpp>
#include <pliant/pliant.hpp>
#include <string>
#include <vector>

using namespace pliant::parts;
using Mask = std::vector<std::vector<int>>;

constexpr double pixel = 2.5;  // mm, as are the genes
constexpr int columns = 40;
constexpr int rows = 20;
constexpr double channel_x[] = {-22.5, 22.5};
constexpr double channel_y = 27.5;

/// The start is the plain block: nothing is cut away.
const std::vector<pliant::Variable> genes = {
    {"clearance", 0, 10, 0},  // under the belly, between the legs
    {"rear_x", -48, -15},      {"rear_width", 5, 25},      {"rear_lean", -1.5, 1.5},   {"middle_x", -25, 25},
    {"middle_width", -10, 25}, {"middle_lean", -1.5, 1.5}, {"front_x", 15, 48},        {"front_width", 5, 25},
    {"front_lean", -1.5, 1.5}, {"waist_top", 0, 30, 0},    {"waist_bottom", 0, 30, 0}, {"rear_trim", 0, 15, 0},
    {"front_trim", 0, 15, 0},  {"hole_x", -45, 45},        {"hole_y", 5, 45},          {"hole_radius", 0, 12, 0},
    {"rear_roof", 0, 5, 0},    {"front_roof", 0, 5, 0}};

bool is_material(const pliant::Values& gene, double x, double y) {
  for (const double centre : channel_x) {
    const double outside = std::max(std::abs(x - centre) - 7.5, std::abs(y - channel_y) - 12.5);
    if (outside < 5) return outside > 0;  // a channel of 15 × 25 mm, and its wall
  }
  const auto is_leg = [&](int i) { return std::abs(x - gene[i] - gene[i + 2] * (10 - y)) < gene[i + 1] / 2; };
  const double dx = x - gene[14];
  const double dy = y - gene[15];
  if (dx * dx + dy * dy < gene[16] * gene[16]) return false;
  if (y < gene[0]) return is_leg(1) || is_leg(4) || is_leg(7);
  if (std::abs(x) < 10) return y < 50 - gene[10] && y > gene[11];
  return x > gene[12] - 50 && x < 50 - gene[13] && y < 50 - gene[x < 0 ? 17 : 18];
}

/// Flood fill: keeps only the material that is connected to the rear channel's wall.
Mask draw(const pliant::Values& genome) {
  Mask mask(rows, std::vector<int>(columns));
  std::vector<std::pair<int, int>> open = {{11, 5}};
  while (!open.empty()) {
    const auto [column, row] = open.back();
    open.pop_back();
    if (column < 0 || column >= columns || row < 0 || row >= rows || mask[row][column] != 0) continue;
    if (!is_material(genome, (column + 0.5) * pixel - 50, (row + 0.5) * pixel)) continue;
    mask[row][column] = 1;
    open.insert(open.end(), {{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}});
  }
  return mask;
}

pliant::Scene walker(const pliant::Values& genome) {
  Mask mask = draw(genome);
  if (mask[5][28] == 0) throw pliant::InputError("the genome cuts the walker in two.");
  while (std::count(mask[0].begin(), mask[0].end(), 1) == 0) std::rotate(mask.begin(), mask.begin() + 1, mask.end());
  pliant::Scene scene;
  scene.set(
      Settings{.title = "An evolved pneumatic walker", .gravity = {0, -9.81}, .dt = "10 ms", .duration = "1.5 s"});
  scene.add(
      Parameter{.name = "P", .value = "12 kPa", .min = 0, .max = "15 kPa", .unit = "kPa", .label = "Mean pressure"});
  scene.add(Material{.name = "silicone", .E = "0.2 MPa", .density = 1070, .viscosity = 300});
  scene.add(Collider{.name = "ground", .shape = "ground", .mu = 0.8});
  scene.add(Body{.name = "walker",
                 .material = "silicone",
                 .pixels = {.size = {"100 mm", "50 mm"}, .center = {0, "25 mm"}, .mask = mask}});
  for (const int i : {0, 1}) {
    scene.add(
        Pressure{.name = i == 0 ? "rear" : "front",
                 .body = "walker",
                 .pressure = std::string("P * ramp(t, 0, 0.1) * (1 + ") + (i == 0 ? "sin" : "cos") + "(4 * pi * t))",
                 .at = {channel_x[i] / 1000, "22.5 mm"}});
  }
  scene.add(Probe{.name = "advance", .type = "displacement", .body = "walker"});
  scene.add(Probe{.name = "tilt", .type = "angle", .body = "walker"});
  return scene;
}

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 4) throw std::invalid_argument("usage: evolve_walker BEST.json [GENERATIONS [POPULATION]]");
  const int generations = argc > 2 ? std::stoi(argv[2]) : 20;
  const int population = argc > 3 ? std::stoi(argv[3]) : 48;
  const auto show = [&](const pliant::SearchResult& now) {
    std::cerr << "generation " << now.evaluations / population << ": " << 1000 * now.best.value << " mm\n";
    now.best.scene.save(argv[1]);
  };
  // Falling over is no way to walk, so a tilt costs 5 cm for each square radian.
  const pliant::SearchResult result = pliant::optimize(walker, pliant::maximize("advance.x - 0.05 * tilt^2"), genes,
                                                       {.method = pliant::SearchMethod::genetic,
                                                        .evaluations = 1 + generations * population,
                                                        .population = population,
                                                        .progress = show});
  std::cout << "plain block: " << 1000 * result.start_value << " mm\n"
            << "evolved: " << 1000 * result.best.value << " mm\n"
            << result.failures << " of " << result.evaluations << " designs failed\n";
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
