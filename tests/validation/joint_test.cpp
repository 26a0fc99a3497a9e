// Welds and servos between soft bodies, against the same beam in one piece; and servos that go far.

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

/// Pixels that fill a strip 4 mm thick, between two values of x in mm.
std::string strip(double from, double to, int rows, const std::string& keys = "", double y = 0) {
  return fill_in(R"($ "pixels": {"grid": [$, $], "size": $, "center": $})",
                 {keys, static_cast<int>((to - from) / 4 * rows), rows, Vector((to - from) * mm, 4 * mm),
                  Vector((from + to) / 2 * mm, y * mm)});
}

std::string smooth_strip(double from, double to) {
  return fill_in(R"("shape": {"type": "rectangle", "size": $, "center": $})",
                 {Vector((to - from) * mm, 4 * mm), Vector((from + to) / 2 * mm, 0)});
}

/// The deflection of a cantilever of body "a" and, if it is given, body "b" that is joined to it.
double deflection(const std::string& a, const std::string& b = "", const std::string& joint = "",
                  const std::string& material = "{}") {
  const std::string last = b.empty() ? "a" : "b";
  const std::string second = b.empty() ? "" : R"(, {"name": "b", "material": "own", )" + b + "}";
  const std::string joined =
      b.empty() ? "" : R"(, {"name": "j", "type": "joint", "body": "b", "to": {"body": "a"}, )" + joint + "}";
  const Scene scene = scene_of(R"("integrator": "static", "dt": 1, "bodies": [{"name": "a", "material": "own", $} $],
    "actuators": [{"name": "clamp", "type": "hold", "body": "a", "nodes": {"side": "left"}},
                  {"name": "load", "type": "force", "body": "$", "nodes": {"side": "right"}, "force": [0, 0.01]} $],
    "probes": [{"name": "tip", "type": "displacement", "body": "$", "nodes": {"side": "right"}}])",
                               {a, second, last, joined, last}, material);
  return vector(run(scene), "tip").y();
}

constexpr const char* weld = R"("kind": "weld", "at": [0.02, 0])";
constexpr const char* quadratic = R"("order": 2,)";
constexpr const char* rigid = R"("kind": "rigid",)";

TEST(Weld, OfMatchingMeshesIsTheBeamInOnePiece) {
  for (const std::string keys : {"", R"("order": 1,)", quadratic}) {
    for (const int rows : {2, 8}) {
      const double welded = deflection(strip(0, 20, rows, keys), strip(20, 40, rows, keys), weld);
      EXPECT_NEAR(welded / deflection(strip(0, 40, rows, keys)), 1, 2e-3) << keys << rows;
    }
  }
}

TEST(Weld, NeitherLocksNorGivesWayBetweenOtherMeshes) {
  for (const std::string material : {"{}", R"({"E": 1e6, "nu": 0.4999})"}) {
    const double whole = deflection(strip(0, 40, 6), "", "", material);
    for (const std::string& other : {strip(20, 40, 1), strip(20, 40, 5), strip(20, 40, 17), strip(20, 40, 2, quadratic),
                                     smooth_strip(20, 40), smooth_strip(20.1, 40), smooth_strip(19.9, 40)}) {
      EXPECT_NEAR(deflection(strip(0, 20, 6), other, weld, material) / whole, 1, 0.015) << material << other;
    }
  }
}

TEST(Weld, OfAnOverlapAddsTheStiffnessOfBoth) {
  // By beam theory, the stretch from x to the tip adds to the deflection as (L − x)³.
  const double saved = (std::pow(24, 3) - std::pow(16, 3)) / 2 / std::pow(40, 3);
  const double whole = deflection(strip(0, 40, 4));
  for (const int rows : {2, 4, 7}) {
    EXPECT_NEAR(deflection(strip(0, 24, 4), strip(16, 40, rows), weld) / whole, 1 - saved, 0.015) << rows;
  }
}

TEST(Weld, ToARigidBodyIsAClamp) {
  const double whole = deflection(strip(20, 60, 4));
  EXPECT_NEAR(deflection(strip(0, 20, 1, rigid), strip(20, 60, 4), weld) / whole, 1, 2e-3);
  EXPECT_NEAR(deflection(strip(0, 24, 9, rigid), strip(16, 64, 4), weld) / whole, 1, 2e-3);
  for (const int rows : {1, 16}) {
    EXPECT_LT(deflection(strip(0, 20, rows, rigid), strip(20, 60, rows, rigid), weld) / whole, 1e-3);
  }
}

TEST(Weld, AtACornerAloneConvergesWithTheMesh) {
  const auto with_rows = [](int rows) {
    return deflection(strip(0, 20, rows), strip(20, 40, rows, "", 4), R"("kind": "weld", "at": [0.02, 0.002])");
  };
  EXPECT_NEAR(with_rows(24) / with_rows(12), 1, 0.02);
  EXPECT_LT(with_rows(24) / deflection(strip(0, 40, 8)), 1.4);
}

TEST(Servo, HoldsSoftMaterialAsFirmlyOnAnyMesh) {
  for (const int rows : {2, 8, 24}) {
    const double held = deflection(strip(0, 20, rows), strip(20, 40, rows), R"("angle": 0, "at": [0.02, 0])");
    EXPECT_NEAR(held / deflection(strip(0, 40, rows)), 1, rows == 2 ? 0.03 : 0.01) << rows;
  }
}

Scene motor(const std::string& arm, const std::string& joint, const std::string& keys) {
  return scene_of(R"($, "bodies": [{"name": "arm", "material": "silicone", $}, $],
    "actuators": [{"name": "motor", "type": "joint", "body": "arm", "to": {"body": "base"}, "at": [0, 0], $}],
    "probes": [{"name": "a", "type": "angle", "body": "arm"}])",
                  {keys, strip(-2, 14, 2, arm), block("base", "kinematic", 2, 2, {0, 0}), joint});
}

TEST(Servo, GoesRoundAsOftenAsItIsTold) {
  for (const std::string arm : {"", rigid}) {
    for (const std::string keys :
         {R"("integrator": "static")", R"("integrator": "static", "dt": 1)", R"("damping": 50)"}) {
      for (const auto& [command, degrees] :
           {std::pair{"270 deg", 270}, {"-1000 deg", -1000}, {"1800 deg * min(2 * t, 1)", 1800}}) {
        const Simulation turned = run(motor(arm, fill_in(R"("angle": "$")", {command}), keys));
        EXPECT_NEAR(number(turned, "a"), degrees * degree, 1e-4) << arm << keys << command;
      }
    }
  }
}

TEST(Servo, HasItsWholeMomentWhenItIsWoundUpByMoreThanATurn) {
  // The arm starts out hanging, and is lifted by 30°, where its weight has half its lever.
  const double moment = density * 0.016 * 0.004 * g * 0.006 / 2;
  const std::string joint = fill_in(R"("angle": "(10 + pi / 6) * t", "stiffness": $)", {moment / 10});
  const Scene scene = motor(rigid, joint, R"("integrator": "static", "gravity": [9.81, 0])");
  EXPECT_NEAR(number(run(scene), "a"), 30 * degree, 1e-4);
}

}  // namespace
}  // namespace pliant::validation
