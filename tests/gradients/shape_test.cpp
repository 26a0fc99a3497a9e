// The nodes of a shape's mesh follow its dimensions, its boxes and its pose.

#include <cmath>

#include "gradients/support.hpp"

namespace pliant::testing {
namespace {

TEST(ShapeGradient, AThinLayersThicknessHasTheSlopeOfTheRuleOfMixtures) {
  for (const double thickness : {1e-4, 1e-6}) {
    Json scene = Json::parse(R"({"pliant": 2, "integrator": "static", "dt": 1,
      "materials": {"rubber": {"E": 1e6, "nu": 0}, "paper": {"E": 1e9, "nu": 0}},
      "bodies": [{"name": "b", "material": "rubber", "shape": {"type": "rectangle", "size": [0.05, 0.003]},
                  "regions": [{"elements": {"box": [[-1, 0.0004], [1, "0.4 mm + d"]]}, "material": "paper"}]}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}},
                    {"name": "pull", "type": "hold", "body": "b", "nodes": {"side": "right"}, "translation": ["5e-7 * t", 0]}],
      "probes": [{"name": "F", "type": "reaction", "actuator": "pull"}]})");
    scene["parameters"]["d"] = thickness;
    EXPECT_NEAR(gradient_of(tight(scene), "F.x").parameters.at("d"), (1e9 - 1e6) * 1e-5, 1);
  }
}

TEST(ShapeGradient, AgreesWithDifferencesWhereBoxesCutCirclesAndSlantedSides) {
  const Json scene = tight(Json::parse(R"({"pliant": 2, "integrator": "static", "dt": 1, "gravity": [0, -1],
    "parameters": {"r": 0.002, "h": 0.006, "level": 0.0005, "d": 0.0001, "end": -0.0063, "angle": 0.1, "place": 0.008},
    "materials": {"rubber": {"E": 1e5}, "stiff": {"E": 1e7}},
    "bodies": [{"name": "b", "material": "rubber", "pose": {"angle": "angle"},
      "shape": {"type": "polygon", "vertices": [[-0.01, -0.004], [0.012, -0.004], [0.01, 0.004], [-0.01, "h"]],
                "holes": [{"type": "disc", "radius": "r"}]},
      "regions": [{"elements": {"box": [[-1, "level"], [1, "level + d"]]}, "material": "stiff"}]}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "b", "nodes": {"box": [[-1, -1], ["end", 1]]}}],
    "probes": [{"name": "tip", "type": "displacement", "body": "b", "nodes": {"near": ["place", -0.002]}}]})"));
  const Gradient gradient = gradient_of(scene, "tip.y");
  for (const auto& [name, value] : scene["parameters"].items()) {
    const auto at = [&, key = name, here = value.get<double>()](double factor) {
      Json changed = scene;
      changed["parameters"][key] = here * factor;
      return value_of(changed, "tip.y");
    };
    const double slope = (at(1 + 1e-5) - at(1 - 1e-5)) / (2e-5 * value.get<double>());
    EXPECT_NEAR(gradient.parameters.at(name), slope, 1e-3 * std::abs(slope)) << name;
  }
}

}  // namespace
}  // namespace pliant::testing
