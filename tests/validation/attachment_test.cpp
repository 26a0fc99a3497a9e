// Tendons, springs and pins are where they are put, and rigid pieces keep their shape.

#include <gmock/gmock.h>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* pixels = R"("pixels": {"grid": [20, 2], "size": [0.04, 0.004], "center": [0.02, 0]})";
constexpr const char* rectangle = R"("shape": {"type": "rectangle", "size": [0.04, 0.004], "center": [0.02, 0]})";

/// A bar of 40 × 4 mm along x from the origin, with each kind of element.
std::vector<std::string> bars() {
  const std::string mesh = R"("mesh": {"vertices": [[0, -0.002], [0.04, -0.002], [0.04, 0.002], [0, 0.002]],
                                       "triangles": [[0, 1, 2], [0, 2, 3]]})";
  const std::string drawn = pixels;
  return {drawn, drawn + R"(, "order": 1)", drawn + R"(, "order": 2)", drawn + R"(, "kind": "rigid")", rectangle, mesh};
}

Scene bar_with(const std::string& bar, const std::string& actuators, const std::string& keys) {
  return scene_of(R"("bodies": [{"name": "bar", "material": "silicone", $}], "actuators": [$], $)",
                  {bar, actuators, keys});
}

Vector place_of(const Layout::BodyPoint& point, const Points& nodes) {
  Vector sum = Vector::Zero();
  for (std::size_t i = 0; i < point.nodes.size(); ++i) sum += point.weights[i] * nodes.row(point.nodes[i]).transpose();
  return sum;
}

TEST(Point, IsWhereItIsPutOrAtTheNearestPlaceOnTheMaterial) {
  const std::string spring = R"({"name": "s", "type": "spring", "body": "bar", "at": [0.0123, 0.0007],
                                 "to": {"body": "bar", "at": [0.0311, 0.0025]}, "stiffness": 1})";
  for (const std::string& bar : bars()) {
    SCOPED_TRACE(bar);
    const Simulation simulation(
        bar_with(bar, spring, R"("probes": [{"name": "l", "type": "length", "actuator": "s"}])"));
    const Layout::Actuator& described = simulation.layout().actuators[0];
    const Points rest = rest_positions(simulation, "bar");
    EXPECT_TRUE(is_close(place_of(described.points[0], rest), {0.0123, 0.0007}, rounding));
    EXPECT_TRUE(is_close(place_of(described.to_point, rest), {0.0311, 0.002}, rounding));
    EXPECT_NEAR(number(simulation, "l"), Vector(0.0188, 0.0013).norm(), rounding);
  }
}

TEST(Point, OnANodeIsThatNodeAlone) {
  const Simulation simulation(
      bar_with(pixels, R"({"name": "p", "type": "pin", "body": "bar", "at": [0.006, 0]})", R"("dt": 0.01)"));
  const Layout::Actuator& pin = simulation.layout().actuators[0];
  EXPECT_THAT(pin.nodes, testing::ElementsAre(10));
  EXPECT_THAT(pin.points[0].nodes, testing::ElementsAre(10));
  EXPECT_THAT(pin.points[0].weights, testing::ElementsAre(1.0));
}

TEST(Tendon, BendsABeamInProportionToItsOffset) {
  const double tension = 0.1;
  const double rigidity = young / (1 - poisson * poisson) * std::pow(4 * mm, 3) / 12;
  for (const std::string bar : {pixels, rectangle}) {
    for (const double offset : {0.05 * mm, 0.3 * mm, 1.37 * mm}) {
      const std::string actuators =
          fill_in(R"({"name": "clamp", "type": "hold", "body": "bar", "nodes": {"side": "left"}},
          {"name": "cable", "type": "tendon", "body": "bar", "through": [[0, $], [0.04, $]], "eyelets": 30, "tension": $})",
                  {offset, offset, tension});
      const Simulation bent = run(bar_with(bar, actuators, R"("integrator": "static", "dt": 1,
          "probes": [{"name": "tip", "type": "displacement", "body": "bar", "nodes": {"side": "right"}}])"));
      EXPECT_NEAR(vector(bent, "tip").y() / (tension * offset * 0.04 * 0.04 / (2 * rigidity)), 1, 0.03)
          << bar << offset;
    }
  }
}

TEST(Pin, BetweenNodesBearsItsShareOfAWeight) {
  // The second support is a long spring, so that neither takes a force along the bar.
  const std::string supports = R"({"name": "p", "type": "pin", "body": "bar", "at": [0.0053, 0.0003]},
      {"name": "s", "type": "spring", "body": "bar", "at": [0.0331, 0.0003], "to": {"at": [0.0331, 1]}, "stiffness": 1e6})";
  const double weight = density * 0.04 * 0.004 * 1e-3;
  for (const std::string& bar : bars()) {
    const Simulation held = run(bar_with(bar, supports, R"("integrator": "static", "dt": 1, "gravity": [0, -1e-3],
        "probes": [{"name": "r", "type": "reaction", "actuator": "p"}])"));
    EXPECT_TRUE(is_close(vector(held, "r"), {0, weight * (33.1 - 20) / (33.1 - 5.3)}, 1e-4)) << bar;
  }
}

TEST(RigidPiece, IsFarStifferThanAnyMaterial) {
  // Half of the bar is rigid.
  const auto stretch = [](const std::string& material, const std::string& body, const std::string& solver) {
    return vector(run(scene_of(R"("integrator": "static", "dt": 1, "solver": {$},
      "bodies": [{"name": "bar", "material": "own", $ $,
                  "regions": [{"elements": {"box": [[0.01, -1], [0.03, 1]]}, "rigid": true}]}],
      "actuators": [{"name": "clamp", "type": "hold", "body": "bar", "nodes": {"side": "left"}},
                    {"name": "pull", "type": "force", "body": "bar", "nodes": {"side": "right"}, "force": [1000, 0]}],
      "probes": [{"name": "end", "type": "displacement", "body": "bar", "nodes": {"side": "right"}}])",
                               {solver, body, pixels}, material)),
                  "end")
        .x();
  };
  std::string scales = R"("E_scale": [1e5)";
  for (int i = 1; i < 80; ++i) scales += ", 1e5";
  const std::string ideal = R"("rigid_modulus": 1e16)";
  const double steel = stretch(R"({"E": 2e11})", "", ideal);
  EXPECT_NEAR(stretch(R"({"E": 2e11})", "", "") / steel, 1, 0.005);
  EXPECT_NEAR(stretch(R"({"E": 2e6})", scales + "],", "") / steel, 1, 0.005);
  EXPECT_GT(stretch(R"({"E": 2e11})", "", R"("rigid_modulus": 1e9)") / steel, 100);
}

/// A rigid bar with a hold on its left side that has these keys, and a second support.
Scene supported(const std::string& motion, const std::string& second) {
  return bar_with(std::string(pixels) + R"(, "kind": "rigid")",
                  fill_in(R"({"name": "first", "type": "hold", "body": "bar", "nodes": {"side": "left"}, $},
                             {"name": "second", "body": "bar", $})",
                          {motion, second}),
                  R"("integrator": "static", "dt": 0.5)");
}

TEST(RigidPiece, FollowsHoldsAndPinsThatAgree) {
  const std::string turn = R"("angle": "6 * t", "about": [0.031, 0.001])";
  for (const std::string& second : {R"("type": "hold", "nodes": {"side": "right"}, )" + turn,
                                    std::string(R"("type": "pin", "at": [0.031, 0.001])")}) {
    const Simulation turned = run(supported(turn, second));
    const auto motion = [](const Vector& rest) -> Vector {
      const Vector arm = rest - Vector(0.031, 0.001);
      return Vector(0.031, 0.001) + std::cos(6.0) * arm + std::sin(6.0) * Vector(-arm.y(), arm.x());
    };
    EXPECT_LT(distance_from(turned, "bar", motion), rounding) << second;
  }
}

TEST(RigidPiece, RefusesHoldsAndPinsThatConflict) {
  const auto names_both = AllOf(HasSubstr(R"("first" and "second")"), HasSubstr("t = 1 s"));
  for (const std::string second :
       {R"("type": "hold", "nodes": {"side": "right"})", R"("type": "pin", "at": [0.031, 0.001])"}) {
    EXPECT_THAT([&] { Simulation(supported(R"j("translation": [0, "1e-4 * max(t - 0.5, 0)"])j", second)).step(); },
                ThrowsMessage<InputError>(names_both));

    Simulation commanded(supported(R"("angle": 0)", second));
    advance(commanded);
    commanded.command("first", "translation", Vector(1e-4, 0));
    EXPECT_THAT([&] { commanded.step(); }, ThrowsMessage<SolveError>(names_both));
    commanded.release("first");
    advance(commanded);
  }
}

}  // namespace
}  // namespace pliant::validation
