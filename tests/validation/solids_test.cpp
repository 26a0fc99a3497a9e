// The default elements, against closed forms.

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

constexpr double silicone_shear = 2 * 153600;  // of the preset below

/// A body "b" of Dragon Skin 30, and a probe "result".
Scene silicone_part(const std::string& form, const std::string& actuators, const std::string& probe,
                    const std::string& keys = R"("dt": 1)") {
  return scene_of(R"("integrator": "static", $, "bodies": [{"name": "b", "material": "own", $}],
                     "actuators": [$], "probes": [{"name": "result", $}])",
                  {keys, form, actuators, probe}, R"({"preset": "dragon_skin_30"})");
}

std::string as_grid(int columns, int rows, const Vector& size) {
  return fill_in(R"("pixels": {"grid": [$, $], "size": $})", {columns, rows, size});
}

std::string as_rectangle(const Vector& size, const std::string& holes = "") {
  return fill_in(R"("shape": {"type": "rectangle", "size": $, "holes": [$]})", {size, holes});
}

const std::string left_clamp = R"({"name": "clamp", "type": "hold", "body": "b", "nodes": {"side": "left"}})";

std::string end_force(const std::string& force) {
  return left_clamp +
         fill_in(R"(, {"name": "load", "type": "force", "body": "b", "nodes": {"side": "right"}, "force": $})",
                 {force});
}

TEST(Solids, ABeamOfFewPixelsFollowsTheElastica) {
  const double length = 0.1;
  const double force = 2 * (4 * silicone_shear) * std::pow(2 * mm, 3) / 12 / (length * length);
  for (const int rows : {1, 2, 4}) {
    const Scene scene =
        silicone_part(as_grid(50, rows, {length, 2 * mm}), end_force(fill_in(R"([0, "$ * t"])", {force})),
                      R"("type": "displacement", "body": "b", "nodes": {"side": "right"})", R"("dt": 0.1)");
    const double error = vector(run(scene), "result").y() / (0.49346 * length) - 1;
    EXPECT_LT(std::abs(record(fill_in("thin_$", {rows}), 100 * error, 2)), 1.5) << rows;
  }
}

// Lindley's pad: the stiffness of a parabolic bulge, which leaves out the bulk modulus and so is a few per cent high.
TEST(Solids, ABondedPadIsIncompressible) {
  const Vector size(20 * mm, 2 * mm);
  const double stiffness = silicone_shear * (4 + 100) * 10;
  for (const auto& [name, form] : {std::pair{"pad_1", as_grid(20, 1, size)},
                                   {"pad_3", as_grid(30, 3, size)},
                                   {"pad_8", as_grid(80, 8, size)},
                                   {"pad_shape", as_rectangle(size)}}) {
    const Scene scene =
        silicone_part(form, R"({"name": "base", "type": "hold", "body": "b", "nodes": {"side": "bottom"}},
      {"name": "top", "type": "hold", "body": "b", "nodes": {"side": "top"}, "translation": [0, "-1e-8 * t"]})",
                      R"("type": "reaction", "actuator": "base")");
    EXPECT_LT(std::abs(record(name, 100 * (vector(run(scene), "result").y() / (1e-8 * stiffness) - 1), 1)), 5) << name;
  }
}

TEST(Solids, OnePixelOfRubberBetweenPlatesBulgesAndKeepsItsNumbers) {
  const auto sandwich = [](int refine) {
    Scene scene = silicone_part(
        fill_in(R"("pixels": {"rows": ["PPPPPPPP", "########", "PPPPPPPP"], "size": [0.008, 0.003], "refine": $},
                   "fill": [[1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 0.9], [1, 1, 1, 1, 1, 1, 1, 1]],
                   "regions": [{"elements": {"paint": "P"}, "material": "silicone"}])",
                {refine}),
        R"({"name": "base", "type": "hold", "body": "b", "nodes": {"side": "bottom"}},
           {"name": "load", "type": "force", "body": "b", "nodes": {"side": "top"}, "force": [0, -1]})",
        R"("type": "displacement", "body": "b", "nodes": {"side": "top"})");
    scene.set("materials.silicone.E", 2e11);
    return run(scene);
  };
  const Simulation coarse = sandwich(1);
  EXPECT_NEAR(vector(coarse, "result").y() / vector(sandwich(6), "result").y(), 1, 0.1);
  EXPECT_EQ(coarse.positions("b").rows(), 9 * 4);
  EXPECT_EQ(coarse.field("b", Field::stress).size(), 2 * 8 * 3);
  EXPECT_EQ(coarse.layout().bodies[0].fill[2 * (3 * 7 + 1)], 0.9);
}

TEST(Solids, AClampOnATiltedSideIsSaidToBeAPivot) {
  const Simulation tilted(silicone_part(as_grid(8, 2, {8 * mm, 2 * mm}) + R"(, "pose": {"angle": 0.5})", left_clamp,
                                        R"("type": "position", "body": "b")"));
  ASSERT_EQ(tilted.layout().warnings.size(), 1);
  EXPECT_NE(tilted.layout().warnings[0].find("selects one node"), std::string::npos);
}

TEST(Stress, IsUniformUnderAUniformPressureOnAnyElement) {
  const std::string disc =
      R"("shape": {"type": "disc", "radius": 0.01, "holes": [{"type": "rectangle", "size": [0.005, 0.003]}]})";
  const std::string frame = R"("pixels": {"rows": ["####", "#..#", "####"], "size": [0.008, 0.003]})";
  for (const std::string& form : {disc, frame, frame + R"(, "order": 2)"}) {
    Scene scene = silicone_part(form, R"({"name": "in", "type": "pressure", "body": "b", "pressure": 100},
      {"name": "out", "type": "pressure", "body": "b", "pressure": 100, "ambient": true})",
                                R"("type": "max_stress", "body": "b")");
    scene.set("bodies[0].material", "silicone");
    const Simulation simulation = run(scene);
    EXPECT_NEAR(number(simulation, "result"), 100 * (1 - 2 * poisson), 0.02) << form;
    EXPECT_NEAR(simulation.corner_field("b", Field::stress).minCoeff(), 100 * (1 - 2 * poisson), 0.02) << form;
    EXPECT_TRUE(simulation.probe_warnings().empty()) << form;
  }
}

TEST(Stress, IsRecoveredToTheSurfaceOfABeam) {
  const Vector size(40 * mm, 4 * mm);
  const double exact = 6 * 0.01 * 20 * mm / (size.y() * size.y());  // at half of its length
  for (const std::string& form : {as_grid(20, 1, size), as_grid(20, 4, size), as_rectangle(size)}) {
    const Scene scene = silicone_part(form, end_force("[0, 0.01]"),
                                      R"("type": "max_stress", "body": "b", "elements": {"box": [[0, -1], [1, 1]]})",
                                      R"("dt": 1, "plane": "stress")");
    EXPECT_NEAR(number(run(scene), "result") / exact, 1, 0.02) << form;
  }
}

TEST(Stress, BesideAHoleIsHowlands) {
  const Scene scene =
      silicone_part(as_rectangle({80 * mm, 20 * mm}, R"({"type": "disc", "radius": 0.002})"), end_force("[2, 0]"),
                    R"("type": "max_stress", "body": "b")", R"("dt": 1, "plane": "stress")");
  const Simulation simulation = run(scene);
  EXPECT_LT(std::abs(record("hole_stress", 100 * (number(simulation, "result") / (3.14 * 100) - 1), 1)), 2);
  EXPECT_TRUE(simulation.probe_warnings().empty());
}

TEST(Stress, AtACornerIsSaidToBeSingularAndItsAverageConverges) {
  const auto bracket = [](int refine, const std::string& keys) {
    return run(silicone_part(fill_in(R"("shape": {"type": "polygon", "refine": $,
      "vertices": [[0, 0], [0.02, 0], [0.02, 0.002], [0.008, 0.002], [0.008, 0.008], [0, 0.008]]})",
                                     {refine}),
                             end_force("[0, 0.01]"), R"("type": "max_stress", "body": "b")" + keys));
  };
  const Simulation bare = bracket(1, "");
  ASSERT_EQ(bare.probe_warnings().size(), 1);
  EXPECT_NE(bare.probe_warnings()[0].find("re-entrant corner, at (8 mm, 2 mm)"), std::string::npos);
  EXPECT_GT(number(bracket(3, ""), "result"), 1.3 * number(bare, "result"));

  const std::string averaged = R"(, "average_over": "1 mm")";
  EXPECT_TRUE(bracket(1, averaged).probe_warnings().empty());
  EXPECT_NEAR(number(bracket(1, averaged), "result") / number(bracket(3, averaged), "result"), 1, 0.03);
}

TEST(Stress, IsTakenInOneMaterial) {
  const auto peak_in = [](const char* material) {
    Scene scene = silicone_part(
        as_grid(10, 2, {10 * mm, 2 * mm}) +
            R"(, "regions": [{"elements": {"box": [[-1, 0], [1, 1]]}, "material": "silicone"}])",
        left_clamp +
            R"(, {"name": "pull", "type": "hold", "body": "b", "nodes": {"side": "right"}, "translation": [1e-8, 0]})",
        fill_in(R"("type": "max_stress", "body": "b", "material": "$")", {material}));
    scene.set_json("materials", R"({"own": {"E": 1e6, "nu": 0}, "silicone": {"E": 5e6, "nu": 0}})");
    return number(run(scene), "result");
  };
  EXPECT_NEAR(peak_in("own"), 1, 1e-3);
  EXPECT_NEAR(peak_in("silicone"), 5, 5e-3);
}

}  // namespace
}  // namespace pliant::validation
