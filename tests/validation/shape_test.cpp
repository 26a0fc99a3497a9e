// Shapes at their default sizes, against closed forms and against finer meshes.

#include <algorithm>
#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

const char* const clamped_left = R"({"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}})";

/// One small static step. The probe is named "result".
Scene part_of(const std::string& shape, const std::string& actuators, const std::string& probe) {
  return Scene::parse(fill_in(R"({"pliant": 2, "integrator": "static", "dt": 1,
    "materials": {"rubber": {"preset": "dragon_skin_30"}},
    "bodies": [{"name": "b", "material": "rubber", "shape": {$}}],
    "actuators": [$], "probes": [{"name": "result", $}]})",
                              {shape, actuators, probe}));
}

double result_of(const Scene& scene) { return run(scene).probe("result").norm(); }

/// Chambers 3 mm wide on a base of 3 mm, with slits of 1 mm between their walls.
Scene pneunet(int chambers, double wall, double height) {
  const double pitch = 4 * mm + 2 * wall;
  const double top = height + 5.5 * mm;
  std::string vertices = fill_in("[0, 0], [$, 0]", {chambers * pitch});
  std::string holes;
  for (int k = chambers - 1; k >= 0; --k) {
    const double left = k * pitch + mm;
    vertices +=
        fill_in(", [$, $], [$, $], [$, 0.0045], [$, 0.0045]", {(k + 1) * pitch, top, left, top, left, k * pitch});
    holes += fill_in(R"({"type": "rectangle", "size": [0.003, $], "center": [$, $]}$)",
                     {height, left + wall + 1.5 * mm, 3 * mm + height / 2, k > 0 ? "," : ""});
  }
  return part_of(fill_in(R"("type": "polygon", "vertices": [$], "holes": [$])", {vertices, holes}),
                 fill_in(R"($, {"name": "air", "type": "pressure", "body": "b", "pressure": 100})", {clamped_left}),
                 R"("type": "displacement", "body": "b", "nodes": {"side": "right"})");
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

TEST(Shapes, ABoxThatMissesASideByAHairHoldsIt) {
  const auto held = [](double x) {
    const Simulation simulation(
        part_of(R"("type": "rectangle", "size": [0.02, 0.004])",
                fill_in(R"({"name": "grip", "type": "hold", "body": "b", "nodes": {"box": [[$, -1], [1, 0]]}})", {x}),
                R"("type": "position", "body": "b")"));
    return simulation.layout().actuators[0].nodes.size();
  };
  EXPECT_EQ(held(-0.01 + 1e-7), held(-0.01));
}

TEST(Shapes, CurvedTrianglesDoNotLock) {
  const auto force = [](double ratio) {
    Scene scene = part_of(R"("type": "rectangle", "size": [0.01, 0.01], "holes": [{"type": "disc", "radius": 0.0044}])",
                          R"({"name": "base", "type": "hold", "body": "b", "nodes": {"side": "bottom"}},
           {"name": "top", "type": "hold", "body": "b", "nodes": {"side": "top"}, "translation": [0, "-0.3 mm * t"]})",
                          R"("type": "reaction", "actuator": "top")");
    scene.set("materials.rubber.nu", ratio);
    return result_of(scene);
  };
  EXPECT_NEAR(force(0.499999) / force(0.4999), 1, 1e-3);
}

TEST(Shapes, ASweepDoesNotJump) {
  double largest = 0;
  for (const bool is_wall : {true, false}) {
    std::vector<double> logs;
    for (int k = 0; k <= 20; ++k) {
      logs.push_back(std::log(
          result_of(is_wall ? pneunet(3, (2 + 0.025 * k) * mm, 10 * mm) : pneunet(3, 1.5 * mm, (9 + 0.05 * k) * mm))));
      if (k >= 2) largest = std::max(largest, std::abs(logs[k] - 2 * logs[k - 1] + logs[k - 2]));
    }
  }
  EXPECT_LT(record("shape_jump", 100 * largest, 1), 0.6);
}

}  // namespace
}  // namespace pliant::validation
