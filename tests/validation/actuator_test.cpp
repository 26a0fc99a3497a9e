// Each actuator and each of its keys, in a case that has an exact answer.

#include "validation/meshes.hpp"

namespace pliant::validation {
namespace {

/// Settled shapes and forces are expected to this fraction, a hundredth of the solver's tolerance for one step.
constexpr double settled = 1e-6;

/// The pixels of `rows`, each a millimetre wide, from the origin. The body is called "body".
std::string drawing(const std::string& rows, int columns, int height) {
  return fill_in(R"({"name": "body", "material": "silicone", "pixels": {"rows": $, "size": $, "center": $}})",
                 {rows, Vector(columns * mm, height * mm), Vector(columns * mm / 2, height * mm / 2)});
}

Simulation settle(const std::string& body, const std::string& actuators, const std::string& probes = "") {
  return run(static_scene(R"("bodies": [$], "actuators": [$], "probes": [$])", {body, actuators, probes}));
}

std::string pressure(const std::string& name, double value, const std::string& keys = "") {
  return fill_in(R"({"name": "$", "type": "pressure", "body": "body", "pressure": $, $},)", {name, value, keys});
}

std::string area_of(const std::string& name) {
  return fill_in(R"({"name": "$", "type": "chamber_area", "actuator": "$"},)", {name, name});
}

TEST(Pressure, AmbientSqueezesOrSwellsASolidBodyUniformly) {
  for (const double stretch : {0.8, 1.02}) {
    const Simulation simulation = settle(drawing(R"(["##..", "####", "####"])", 4, 3),
                                         pressure("air", pressure_at(stretch), R"("ambient": true)"));
    EXPECT_LT(shape_error(simulation, "body", stretches(stretch, stretch)), settled) << stretch;
  }
}

TEST(Pressure, AnIslandFeelsItAndTakesAreaAway) {
  const std::string rows = R"(["########", "#......#", "#..##..#", "#..##..#", "#......#", "########"])";
  const double value = pressure_at(0.99);
  const Simulation simulation =
      settle(drawing(rows, 8, 6), pressure("inside", value) + pressure("outside", value, R"("ambient": true)"),
             area_of("inside"));
  EXPECT_LT(shape_error(simulation, "body", stretches(0.99, 0.99)), settled);
  EXPECT_NEAR(number(simulation, "inside") / (0.99 * 0.99 * (24 - 4) * mm * mm), 1, settled);
}

TEST(Pressure, AtPicksOneChamberAndOverlappingPressuresAdd) {
  const double value = pressure_at(0.98);
  const Simulation simulation =
      settle(drawing(R"(["########", "#..#...#", "#..#...#", "########"])", 8, 4),
             pressure("both", 0.3 * value) + pressure("left", 0.7 * value, R"("at": ["2 mm", "2 mm"])") +
                 pressure("right", 0.7 * value, R"("at": ["5 mm", "2 mm"])") +
                 pressure("outside", value, R"("ambient": true)"),
             area_of("both") + area_of("left") + area_of("right"));
  EXPECT_LT(shape_error(simulation, "body", stretches(0.98, 0.98)), settled);
  for (const auto& [probe, pixels] : {std::pair{"both", 10}, {"left", 4}, {"right", 6}}) {
    EXPECT_NEAR(number(simulation, probe) / (0.98 * 0.98 * pixels * mm * mm), 1, settled) << probe;
  }
}

/// A bar of 4 × 1 mm with the same tendon along its top and its bottom, which compresses it uniformly.
Simulation bar_between_tendons(const std::string& keys) {
  const auto tendon = [&](const char* name, double y) {
    return fill_in(
        R"({"name": "$", "type": "tendon", "body": "body", "through": [[0, $], ["4 mm", $]], "eyelets": 5, $},)",
        {name, y, y, keys});
  };
  return settle(drawing(R"(["####"])", 4, 1), tendon("top", 1 * mm) + tendon("bottom", 0),
                R"({"name": "length", "type": "length", "actuator": "top"},
                   {"name": "tension", "type": "tension", "actuator": "top"})");
}

TEST(Tendon, PullsWithItsTensionOrAsFarAsItIsReeledIn) {
  const Uniaxial exact(0.9);
  const double tension = -exact.nominal_stress * mm / 2;
  const double stiffness = 2e5;
  for (const std::string& keys :
       {fill_in(R"("tension": $)", {tension}),
        fill_in(R"("stiffness": $, "reel": $)", {stiffness, 0.4 * mm + tension / stiffness})}) {
    const Simulation simulation = bar_between_tendons(keys);
    EXPECT_LT(shape_error(simulation, "body", exact.deformation), settled) << keys;
    EXPECT_NEAR(number(simulation, "length") / (3.6 * mm), 1, settled) << keys;
    EXPECT_NEAR(number(simulation, "tension") / tension, 1, settled) << keys;
  }
}

TEST(Tendon, CannotPush) {
  for (const char* keys : {R"("tension": -50)", R"("stiffness": 2e5, "reel": "-1 mm")"}) {
    const Simulation simulation = bar_between_tendons(keys);
    EXPECT_LT(shape_error(simulation, "body", Matrix::Identity()), 1e-12) << keys;
    EXPECT_EQ(number(simulation, "tension"), 0) << keys;
  }
}

TEST(Tendon, PressesOnAnEyeletWhereItTurns) {
  const Simulation simulation = settle(drawing(R"(["####", "####", "####"])", 4, 3), R"(
    {"name": "cable", "type": "tendon", "body": "body", "through": [[0, 0], ["4 mm", "3 mm"], [0, "3 mm"]], "tension": 7},
    {"name": "left", "type": "hold", "body": "body", "nodes": {"box": [[0, 0], ["3 mm", "3 mm"]]}},
    {"name": "right", "type": "hold", "body": "body", "nodes": {"side": "right"}})",
                                       R"({"name": "length", "type": "length", "actuator": "cable"},
                                          {"name": "support", "type": "reaction", "actuator": "right"})");
  EXPECT_NEAR(number(simulation, "length"), 9 * mm, 1e-15);
  EXPECT_TRUE(is_close(vector(simulation, "support"), 7 * Vector(0.8 + 1, 0.6), settled));
}

/// A·x stretches x by `along` in the fibre's direction and by `across` at right angles to it.
Matrix fibre_stretch(double angle, double along, double across) {
  return rotation(angle) * stretches(along, across) * rotation(-angle);
}

/// How far a free body of 10 × 16 mm with a hole ends from the shape `growth`, as a strain.
double growth_error(const std::vector<std::string>& regions, const Matrix& growth) {
  std::string actuators;
  for (int r = 0; r < std::ssize(regions); ++r) {
    actuators += fill_in(R"({"name": "region$", "type": "active", "body": "body", $},)", {r, regions[r]});
  }
  const std::string rows = rows_where(10, 16, [](int x, int y) { return x < 3 || x >= 7 || y < 5 || y >= 9; });
  const Simulation simulation = settle(drawing(rows, 10, 16), actuators);
  EXPECT_LT(simulation.field("body", Field::stress).maxCoeff(), settled * young);
  return shape_error(simulation, "body", growth) / 2;
}

TEST(Active, AFreeBodyGrowsToItsNewShapeWithoutStress) {
  EXPECT_LT(record_error("growth_isotropic", growth_error({R"("stretch": 1.08)"}, stretches(1.08, 1.08))), settled);
  EXPECT_LT(record_error("growth_fibre", growth_error({R"("fiber": "30 deg", "stretch": 0.85, "transverse": 1.1)"},
                                                      fibre_stretch(30 * degree, 0.85, 1.1))),
            settled);
  EXPECT_LT(growth_error({R"("fiber": "-70 deg", "stretch": 1.2)"}, fibre_stretch(-70 * degree, 1.2, 1)), settled);
}

TEST(Active, OverlappingRegionsMultiplyInListOrder) {
  const Matrix product = fibre_stretch(0, 1.3, 1) * fibre_stretch(40 * degree, 0.8, 1.1) * 1.05;
  EXPECT_LT(growth_error({R"("fiber": 0, "stretch": 1.3)", R"("fiber": "40 deg", "stretch": 0.8, "transverse": 1.1)",
                          R"("stretch": 1.05)"},
                         product),
            settled);
}

TEST(Active, BlockedGrowthPushesOnItsSupports) {
  const Simulation simulation = settle(drawing(R"(["A", "#"])", 1, 2), R"(
    {"name": "swell", "type": "active", "body": "body", "elements": {"paint": "A"}, "stretch": 1.1},
    {"name": "lid", "type": "hold", "body": "body", "nodes": {"side": "top"}},
    {"name": "rest", "type": "hold", "body": "body", "nodes": {"box": [[0, 0], ["1 mm", "1 mm"]]}})",
                                       R"({"name": "lid", "type": "reaction", "actuator": "lid"})");
  const double squeeze = pressure_at(1 / 1.1);
  EXPECT_TRUE(is_close(vector(simulation, "lid"), {0, -squeeze * mm}, settled));
  const Eigen::Vector4d stresses(0, 0, -squeeze, -squeeze);
  EXPECT_LT((simulation.field("body", Field::signed_stress) - stresses).norm(), settled * squeeze);
}

/// A rigid block of 4 × 4 pixels whose centre hangs by a spring from a point of the world.
Simulation block_on_spring(double anchor_height, const std::string& keys) {
  return run(static_scene(R"(
    "gravity": [0, -9.81], "bodies": [$],
    "actuators": [{"name": "spring", "type": "spring", "body": "block", "at": [0, 0], "to": {"at": [0, $]},
                   "stiffness": 50, $}],
    "probes": [{"name": "at", "type": "position", "body": "block"},
               {"name": "length", "type": "length", "actuator": "spring"},
               {"name": "tension", "type": "tension", "actuator": "spring"}])",
                          {block("block", "rigid", 4, 4, {0, 0}), anchor_height, keys}));
}

TEST(Spring, ToTheWorldCarriesAWeightFromAnyLength) {
  const double weight = block_mass(4, 4) * g;
  const auto expect_hanging = [&](double anchor_height, const std::string& keys, double free_length) {
    const Simulation simulation = block_on_spring(anchor_height, keys);
    const double length = free_length + weight / 50;
    EXPECT_TRUE(is_close(vector(simulation, "at"), {0, anchor_height - length}, settled)) << keys;
    EXPECT_NEAR(number(simulation, "length") / length, 1, settled) << keys;
    EXPECT_NEAR(number(simulation, "tension") / weight, 1, settled) << keys;
  };
  expect_hanging(10 * mm, "", 10 * mm);
  expect_hanging(10 * mm, R"("length": "6 mm")", 6 * mm);
  expect_hanging(10 * mm, R"("length": 0)", 0);
  expect_hanging(0, "", 0);
}

TEST(Spring, BetweenBodiesPushesAndPullsThemAsAnOscillator) {
  const double dt = 1e-3;
  const double stiffness = 40;
  Simulation simulation(classic_scene(
      R"(
    "dt": $, "bodies": [$, $],
    "actuators": [{"name": "spring", "type": "spring", "body": "light", "at": [0, 0],
                   "to": {"body": "heavy", "at": ["10 mm", 0]}, "stiffness": $, "length": "12 mm"}],
    "probes": [{"name": "light", "type": "displacement", "body": "light"},
               {"name": "heavy", "type": "displacement", "body": "heavy"},
               {"name": "tension", "type": "tension", "actuator": "spring"}])",
      {dt, block("light", "rigid", 4, 4, {0, 0}), block("heavy", "rigid", 6, 8, {10 * mm, 0}), stiffness}));
  // Each step of backward Euler turns the phase by atan(ω dt), and shrinks the amplitude by that angle's cosine.
  const double phase = std::atan(dt * std::sqrt(stiffness / (0.75 * block_mass(4, 4))));
  for (int step = 1; step <= 40; ++step) {
    advance(simulation);
    const double extension = -2 * mm * std::pow(std::cos(phase), step) * std::cos(step * phase);
    EXPECT_NEAR(vector(simulation, "light").x(), -0.75 * (2 * mm + extension), 1e-4 * mm);
    EXPECT_NEAR(vector(simulation, "heavy").x(), 0.25 * (2 * mm + extension), 1e-4 * mm);
    EXPECT_NEAR(number(simulation, "tension"), stiffness * extension, stiffness * 1e-4 * mm);
  }
}

TEST(Pin, LikeOneHeldNodeCarriesTheWeightAndLetsTheBodyTurn) {
  for (const char* kind : {"rigid", "soft"}) {
    for (const char* support : {R"("type": "pin", "at": [0, 0])", R"("type": "hold", "nodes": {"near": [0, 0]})"}) {
      SCOPED_TRACE(fill_in("$, $", {kind, support}));
      const Simulation simulation = run(static_scene(R"(
        "gravity": [0, -9.81], "bodies": [$], "actuators": [{"name": "support", "body": "block", $}],
        "probes": [{"name": "at", "type": "position", "body": "block"},
                   {"name": "support", "type": "reaction", "actuator": "support"}])",
                                                     {block("block", kind, 8, 6, {4 * pixel, -3 * pixel}), support}));
      EXPECT_NEAR(vector(simulation, "at").x(), 0, settled * pixel);
      EXPECT_NEAR(vector(simulation, "at").y() / (-5 * pixel), 1, 1e-3);  // a soft one sags
      EXPECT_TRUE(is_close(vector(simulation, "support"), {0, block_mass(8, 6) * g}, settled));
    }
  }
}

TEST(Hold, TurnsAndCarriesAnyKindOfBodyAboutAnyPoint) {
  const Vector center(3 * mm, 1 * mm);
  const Vector shift(2 * mm, -1 * mm);
  const double angle = 250 * degree;
  const auto expect_motion = [&](const std::string& kind, const std::string& keys, const Vector& about) {
    const Simulation simulation = run(static_scene(R"js(
      "bodies": [$], "probes": [{"name": "angle", "type": "angle", "body": "block"}],
      "actuators": [{"name": "drive", "type": "hold", "body": "block", "translation": $,
                     "angle": "$ * ramp(t, 0, 2)", $}])js",
                                                   {block("block", kind, 6, 4, center), shift, angle, keys}));
    const auto motion = [&](const Vector& rest) -> Vector { return rotation(angle) * (rest - about) + about + shift; };
    EXPECT_LT(distance_from(simulation, "block", motion), settled * mm) << kind << ", " << keys;
    EXPECT_NEAR(number(simulation, "angle"), angle, settled) << kind << ", " << keys;
  };
  for (const char* kind : {"soft", "rigid", "kinematic"}) {
    expect_motion(kind, "", center);
    expect_motion(kind, R"("about": ["-1 mm", "4 mm"])", {-1 * mm, 4 * mm});
  }
  expect_motion("soft", R"("nodes": {"side": "left"})", center);
  expect_motion("rigid", R"("nodes": {"indices": [0, 1]})", center);
}

TEST(Hold, SuppliesTheForceThatAccelerationAndWeightTake) {
  for (const auto& [kind, nodes] : {std::pair{"soft", R"("nodes": {"side": "top"})"},
                                    {"rigid", R"("nodes": {"indices": [0, 4]})"},
                                    {"kinematic", ""}}) {
    const Simulation simulation = run(classic_scene(R"(
      "gravity": [0, -9.81], "dt": "10 ms", "duration": 0.1, "bodies": [$],
      "actuators": [{"name": "drive", "type": "hold", "body": "block", "translation": ["t^2", "2 * t^2"], $}],
      "probes": [{"name": "force", "type": "reaction", "actuator": "drive"}])",
                                                    {block("block", kind, 6, 4, {0, 0}), nodes}));
    EXPECT_TRUE(is_close(vector(simulation, "force"), block_mass(6, 4) * Vector(2, 4 + g), 1e-4)) << kind;
  }
}

TEST(Hold, AKinematicBodyWithoutOneStaysStill) {
  const Simulation simulation =
      run(static_scene(R"("gravity": [0, -9.81], "bodies": [$])", {block("block", "kinematic", 2, 2, {0, 0})}));
  EXPECT_EQ(distance_from(simulation, "block", [](const Vector& rest) { return rest; }), 0);
}

TEST(Force, IsSharedByEdgeLengthAndOverlappingForcesAdd) {
  // Only a traction that is uniform over these uneven edges stretches the bar uniformly.
  const std::string mesh = mapped_mesh(3, 3, false, [](int i, int j) { return Vector(i * mm, j * j * mm / 3); });
  const Uniaxial exact(1.3);
  const auto force = [&](const char* name, const char* side, double share) {
    return fill_in(R"({"name": "$", "type": "force", "body": "body", "nodes": {"side": "$"}, "force": [$, 0]},)",
                   {name, side, share * exact.nominal_stress * 3 * mm});
  };
  const Simulation simulation = settle(fill_in(R"({"name": "body", "material": "silicone", "mesh": $})", {mesh}),
                                       force("a", "left", -1) + force("b", "right", 0.4) + force("c", "right", 0.6));
  EXPECT_LT(shape_error(simulation, "body", exact.deformation), settled);
}

TEST(Force, IsSharedEvenlyWhereNoEdgeIsSelected) {
  const Simulation simulation = settle(drawing(R"(["##", "##"])", 2, 2), R"(
    {"name": "load", "type": "force", "body": "body", "nodes": {"indices": [0, 4, 7]}, "force": [3, -6]},
    {"name": "middle", "type": "hold", "body": "body", "nodes": {"indices": [4]}},
    {"name": "outline", "type": "hold", "body": "body", "nodes": {"indices": [0, 1, 2, 3, 5, 6, 7, 8]}})",
                                       R"({"name": "support", "type": "reaction", "actuator": "middle"})");
  EXPECT_TRUE(is_close(vector(simulation, "support"), {-1, 2}, settled));
}

TEST(Magnet, AFieldAlongTheMagnetizationStretchesABody) {
  const Uniaxial exact(1.1);
  const Simulation simulation = settle(
      drawing(R"(["###", "###"])", 3, 2),
      fill_in(R"({"name": "magnet", "type": "magnet", "body": "body", "magnetization": [1e5, 0], "field": [$, 0]})",
              {exact.nominal_stress / 1e5}));
  EXPECT_LT(shape_error(simulation, "body", exact.deformation), settled);
}

TEST(Magnet, ItsCoupleHoldsANeedleAgainstGravity) {
  const Vector magnetization(1e5, 0);
  const Vector field(2e-3, 1.5e-3);
  const Simulation simulation = run(static_scene(R"(
    "gravity": [0, -9.81], "bodies": [$], "probes": [{"name": "angle", "type": "angle", "body": "needle"}],
    "actuators": [{"name": "pivot", "type": "pin", "body": "needle", "at": [0, 0]},
                  {"name": "magnet", "type": "magnet", "body": "needle", "elements": {"box": [[0, -1], ["3 mm", 1]]},
                   "magnetization": $, "field": $}])",
                                                 {block("needle", "rigid", 8, 2, {2 * mm, 0}), magnetization, field}));
  const Vector pull = 3 * mm * mm * magnetization.x() * field - Vector(0, block_mass(8, 2) * g * 2 * mm);
  EXPECT_NEAR(number(simulation, "angle"), std::atan2(pull.y(), pull.x()), settled);
}

}  // namespace
}  // namespace pliant::validation
