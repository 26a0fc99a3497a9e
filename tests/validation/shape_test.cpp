// Shapes at their default sizes, against closed forms and against finer meshes.

#include <algorithm>
#include <cmath>
#include <random>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

const char* const clamped_left = R"({"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}})";

/// One small static step. The probe is named "result". `body` holds more of the body's keys, each with a comma after it.
Scene part_of(const std::string& shape, const std::string& actuators, const std::string& probe,
              const std::string& body = "") {
  return Scene::parse(fill_in(R"({"pliant": 1, "integrator": "static", "dt": 1, "parameters": {"n": 1},
    "materials": {"rubber": {"preset": "dragon_skin_30"}, "paper": {"E": 1e9, "nu": 0.3}},
    "bodies": [{"name": "b", "material": "rubber", $ "shape": {$, "refine": "n"}}],
    "actuators": [$], "probes": [{"name": "result", $}]})",
                              {body, shape, actuators, probe}));
}

double result_of(const Scene& scene) { return run(scene).probe("result").norm(); }

std::string paper_between(double low, double high) {
  return fill_in(R"("regions": [{"elements": {"box": [[-1, $], [1, $]]}, "material": "paper"}],)", {low, high});
}

/// Chambers 3 mm wide on a base of 3 mm, with slits of 1 mm between their walls.
Scene pneunet(int chambers, double wall, double height, const std::string& body = "") {
  const double pitch = 4 * mm + 2 * wall;
  const double top = height + 5.5 * mm;
  std::string vertices = fill_in("[0, 0], [$, 0]", {chambers * pitch});
  std::string holes;
  for (int k = chambers - 1; k >= 0; --k) {
    const double left = k * pitch + mm;
    vertices += fill_in(", [$, $], [$, $], [$, 0.0045], [$, 0.0045]", {(k + 1) * pitch, top, left, top, left, k * pitch});
    holes += fill_in(R"({"type": "rectangle", "size": [0.003, $], "center": [$, $]}$)",
                     {height, left + wall + 1.5 * mm, 3 * mm + height / 2, k > 0 ? "," : ""});
  }
  return part_of(fill_in(R"("type": "polygon", "vertices": [$], "holes": [$])", {vertices, holes}),
                 fill_in(R"($, {"name": "air", "type": "pressure", "body": "b", "pressure": 100})", {clamped_left}),
                 R"("type": "displacement", "body": "b", "nodes": {"side": "right"})", body);
}

TEST(Shapes, ARingGrowsAsLameSays) {
  const Simulation simulation = run(static_scene(R"(
    "bodies": [{"name": "ring", "material": "silicone",
                "shape": {"type": "disc", "radius": 0.024, "holes": [{"type": "disc", "radius": 0.012}]}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "ring", "pressure": 10}])"));
  const std::vector<int>& bore = simulation.layout().bodies[0].chambers[0].loops[0];
  double growth = 0;
  for (const int node : bore) growth += simulation.positions("ring").row(node).norm() - 0.012;
  const double exact = 10 * 0.012 * (1 + poisson) / young * (1 - 2 * poisson + 4) / 3;
  EXPECT_LT(std::abs(record("shape_ring", 100 * (growth / static_cast<double>(bore.size()) / exact - 1), 2)), 0.3);
}

Scene random_part(int seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return mm * (low + (high - low) * (static_cast<double>(random()) / 0x1p32));
  };
  const std::string pressed = R"({"name": "base", "type": "hold", "body": "b", "nodes": {"side": "bottom"}},
    {"name": "top", "type": "hold", "body": "b", "nodes": {"side": "top"}, "translation": [0, "-1e-6 * t"]})";
  const std::string reaction = R"("type": "reaction", "actuator": "top")";
  const bool is_other = seed / 4 % 2 == 1;
  const double length = between(20, 80);
  const double thickness = between(1.5, 8);
  const std::string bar = fill_in(R"("type": "rectangle", "size": [$, $])", {length, thickness});
  if (seed % 4 == 0) {  // a beam that is gripped, or else glued down, at one end
    const double end = between(3, 10) - length / 2;
    return part_of(bar,
                   fill_in(R"({"name": "clamp", "type": "hold", "body": "b", "nodes": {"box": [[-1, -1], [$, $]]}},
                     {"name": "load", "type": "force", "body": "b", "nodes": {"side": "right"}, "force": [0, 1e-4]})",
                           {end, is_other ? 1e-6 - thickness / 2 : 1}),
                   R"("type": "displacement", "body": "b", "nodes": {"side": "right"})");
  }
  if (seed % 4 == 1) return part_of(bar, pressed, reaction, is_other ? paper_between(0, 0.1 * mm) : "");
  if (seed % 4 == 2) {
    const double wall = between(0.8, 3);
    return pneunet(2, wall, between(5, 16), is_other ? paper_between(1.45 * mm, 1.55 * mm) : "");
  }
  const double reach = between(2, 4.4);
  std::string holes;
  for (int k = 0; k < 4; ++k) {
    holes += fill_in(R"($ {"center": [$, $], $})",
                     {k > 0 ? "," : "", (k % 2 == 0 ? -5 : 5) * mm, (k < 2 ? -5 : 5) * mm,
                      is_other ? fill_in(R"("type": "disc", "radius": $)", {reach})
                               : fill_in(R"("type": "rectangle", "size": [$, $])", {2 * reach, 2 * reach})});
  }
  return part_of(fill_in(R"("type": "rectangle", "size": [0.021, $], "holes": [$])", {between(21, 30), holes}), pressed,
                 reaction);
}

TEST(Shapes, RandomPartsAreCloseToTheirFinerSelves) {
  std::vector<double> errors;
  for (int seed = 0; seed < 40; ++seed) {
    Scene scene = random_part(seed);
    const double by_default = result_of(scene);
    scene.set_parameter("n", 3);
    errors.push_back(100 * std::abs(by_default / result_of(scene) - 1));
    EXPECT_LT(errors.back(), 2) << seed;
  }
  std::sort(errors.begin(), errors.end());
  EXPECT_LT(record("shape_median", errors[errors.size() / 2], 1), 1);
  record("shape_worst", errors.back(), 1);
}

TEST(Shapes, ASweepDoesNotJump) {
  double largest = 0;
  for (const bool is_wall : {true, false}) {
    std::vector<double> logs;
    for (int k = 0; k <= 20; ++k) {
      logs.push_back(std::log(result_of(is_wall ? pneunet(3, (2 + 0.025 * k) * mm, 10 * mm)
                                                : pneunet(3, 1.5 * mm, (9 + 0.05 * k) * mm))));
      if (k >= 2) largest = std::max(largest, std::abs(logs[k] - 2 * logs[k - 1] + logs[k - 2]));
    }
  }
  EXPECT_LT(record("shape_jump", 100 * largest, 1), 0.6);
}

}  // namespace
}  // namespace pliant::validation
