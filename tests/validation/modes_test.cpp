// Natural frequencies and buckling loads, against closed forms.

#include <gmock/gmock.h>

#include <cmath>

#include "support.hpp"

namespace pliant::validation {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr double plate_modulus = young / (1 - poisson * poisson);
constexpr double beam_length = 0.1;
constexpr double beam_thickness = 1 * mm;
constexpr double beam_rigidity = plate_modulus * beam_thickness * beam_thickness * beam_thickness / 12;
constexpr double euler_load = pi * pi * beam_rigidity / (4 * beam_length * beam_length);
/// βL of a cantilever's first modes.
constexpr std::array cantilever_roots = {1.875104, 4.694091, 7.854757};

const std::string beam_of_pixels = R"("pixels": {"grid": [100, 2], "size": [0.1, 0.001]})";
const std::string beam_of_shape = R"("shape": {"type": "rectangle", "size": [0.1, 0.001]})";
const std::string beam_clamp = R"({"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}})";
const std::string settled_keys = R"("integrator": "static")";

double beam_frequency(double root) {
  return root * root / (2 * pi * beam_length * beam_length) * std::sqrt(beam_rigidity / (density * beam_thickness));
}

std::string end_force(double x, double y = 0) {
  return fill_in(R"(, {"name": "push", "type": "force", "body": "beam", "nodes": {"side": "right"}, "force": $})",
                 {Vector(x, y)});
}

Simulation slender_beam(const std::string& actuators, const std::string& form = beam_of_pixels,
                        const std::string& settings = settled_keys) {
  return run(scene_of(R"($, "bodies": [{"name": "beam", "material": "silicone", $}], "actuators": [$])",
                      {settings, form, actuators}));
}

/// A rigid bar, 100 mm by 2 mm, on a pin at one end.
Simulation pinned_bar(double gravity, const std::string& more = "") {
  return run(scene_of(R"("duration": 0.002, "gravity": [$, 0], "bodies": [{"name": "bar", "kind": "rigid",
    "material": "silicone", "pixels": {"grid": [50, 1], "size": [0.1, 0.002]}}],
    "actuators": [{"name": "pin", "type": "pin", "body": "bar", "at": [-0.05, 0]} $])",
                      {gravity, more}));
}

/// Its middle is 20 mm from its centre, and it is 1 mm thick.
Simulation free_ring(const std::string& pressure) {
  return run(scene_of(R"("integrator": "static", "duration": 0.004, "bodies": [{"name": "ring", "material": "silicone",
    "shape": {"type": "disc", "radius": 0.0205, "holes": [{"type": "disc", "radius": 0.0195}]}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "ring", $}])",
                      {pressure}));
}

double worst_cantilever_error(const Simulation& beam, double scale = 1) {
  const Modes found = vibration_modes(beam, 3);
  EXPECT_THAT(found.warnings, IsEmpty());
  double worst = 0;
  for (int k = 0; k < 3; ++k) {
    const double error = percent_off(found.modes.at(k).frequency, scale * beam_frequency(cantilever_roots[k]));
    worst = std::max(worst, std::abs(error));
  }
  return worst;
}

TEST(Modes, ACantileverHasBernoullisFrequencies) {
  EXPECT_LT(record("modes_pixels", worst_cantilever_error(slender_beam(beam_clamp)), 2), 1);
  EXPECT_LT(record("modes_shape", worst_cantilever_error(slender_beam(beam_clamp, beam_of_shape)), 2), 1);
}

TEST(Modes, ASteelStripAThousandTimesAsLongAsThickKeepsItsDigits) {
  const Simulation strip(scene_of(R"("bodies": [{"name": "beam", "material": "own",
    "pixels": {"grid": [400, 4], "size": [0.1, 0.0001]}}], "actuators": [$])",
                                  {beam_clamp}, R"({"E": 2e11, "nu": 0.4, "density": 7800})"));
  EXPECT_LT(record("modes_strip", worst_cantilever_error(strip, 0.1 * std::sqrt(2e11 / young * density / 7800)), 2),
            0.2);
}

TEST(Modes, NeitherDampingNorTheSolverChangesAFrequency) {
  const Simulation viscous = run(scene_of(R"("damping": 50, "duration": 0.004, "solver": {"method": "pncg"},
    "bodies": [{"name": "beam", "material": "own", $}], "actuators": [$])",
                                          {beam_of_pixels, beam_clamp}, R"({"density": 1100, "viscosity": 1000})"));
  const double plain = vibration_modes(slender_beam(beam_clamp), 1).modes.at(0).frequency;
  EXPECT_NEAR(vibration_modes(viscous, 1).modes.at(0).frequency, plain, 1e-6 * plain);
}

TEST(Modes, AShapeIsThatOfTheBeamAndTheStateIsLeftAlone) {
  const Simulation beam = slender_beam(beam_clamp);
  const std::string hash = beam.state_hash();
  const Modes found = vibration_modes(beam, 1);
  const Points& shape = found.modes.at(0).shape.at("beam");
  EXPECT_NEAR(shape(301, 1), 1, 1e-3);
  EXPECT_NEAR(shape(151, 1), 0.3395, 2e-3);  // half way along
  EXPECT_EQ(shape.row(0).norm(), 0);
  EXPECT_EQ(found.positions.at("beam"), beam.positions("beam"));
  EXPECT_EQ(beam.state_hash(), hash);
}

TEST(Modes, AFreeBeamHasThreeRigidOnes) {
  const Modes found = vibration_modes(slender_beam(""), 4);
  for (int k = 0; k < 3; ++k) EXPECT_TRUE(found.modes.at(k).rigid && found.modes[k].frequency == 0);
  EXPECT_NEAR(percent_off(found.modes.at(3).frequency, beam_frequency(4.730041)), 0, 1);
  EXPECT_THAT(found.warnings, Contains(HasSubstr("3 rigid motions")));
}

TEST(Modes, ATautStringHasHarmonics) {
  constexpr double tension = 0.1;
  const Simulation string = run(scene_of(R"("integrator": "static", "bodies": [{"name": "beam", "material": "silicone",
    "pixels": {"grid": [200, 1], "size": [0.1, 0.00005]}}], "actuators": [$ $])",
                                         {beam_clamp, end_force(tension)}));
  const Modes found = vibration_modes(string, 2);
  // Its far end is free to move across.
  const double first = std::sqrt(tension / (density * 0.00005)) / (4 * beam_length);
  EXPECT_NEAR(percent_off(found.modes.at(0).frequency, first), 0, 1);
  EXPECT_NEAR(percent_off(found.modes.at(1).frequency, 3 * first), 0, 1);
  EXPECT_THAT(buckling_modes(string, 1).warnings, Contains(HasSubstr("nothing buckles")));
}

TEST(Modes, APendulumSwingsOrFalls) {
  const double rate = std::sqrt(1.5 * g / 0.1);
  const Modes hanging = vibration_modes(pinned_bar(g), 1000);
  ASSERT_EQ(hanging.modes.size(), 1);
  EXPECT_NEAR(2 * pi * hanging.modes[0].frequency, rate, 0.005 * rate);
  EXPECT_THAT(hanging.warnings, Contains(HasSubstr("only 1 mode")));
  const Modes upright = vibration_modes(pinned_bar(-g), 1);
  EXPECT_NEAR(upright.modes.at(0).growth_rate, rate, 0.005 * rate);
  EXPECT_THAT(upright.warnings, Contains(HasSubstr("unstable")));
  EXPECT_TRUE(vibration_modes(pinned_bar(0), 1).modes.at(0).rigid);
}

TEST(Modes, AnInflatedRingIsStifferInPairs) {
  constexpr double pressure = 100;
  const Modes found = vibration_modes(free_ring(fill_in(R"("pressure": $)", {pressure})), 5);
  const double critical = 3 * beam_rigidity / std::pow(0.02, 3);
  const double slack = std::sqrt(7.2 * beam_rigidity / (density * beam_thickness * std::pow(0.02, 4))) / (2 * pi);
  EXPECT_TRUE(found.modes.at(2).rigid);
  for (const int k : {3, 4})
    EXPECT_NEAR(percent_off(found.modes.at(k).frequency, slack * std::sqrt(1 + pressure / critical)), 0, 2);
}

TEST(Modes, AStiffCableHoldsWhatItRunsAlong) {
  const Simulation cart = run(scene_of(R"("integrator": "static", "gravity": [10, 0], "bodies": [{"name": "beam",
    "material": "own", "pixels": {"rows": ["RssR"], "size": [0.04, 0.01]},
    "regions": [{"elements": {"paint": "R"}, "rigid": true}]}],
    "actuators": [$, {"name": "cable", "type": "tendon", "body": "beam", "stiffness": 1e6,
    "through": [[-0.015, 0], [0.015, 0]]}])",
                                       {beam_clamp}, R"({"nu": 0, "E": 1e7})"));
  const Modes found = vibration_modes(cart, 3);
  // Two springs k, in a row, hold the masses m and 1.5 m. The cable adds to the second.
  const double k = 1e7;
  const double a = 2 * k / 0.1;
  const double d = (k + 1e6) / 0.15;
  const double squared = 0.5 * (a + d - std::sqrt((a - d) * (a - d) + 4 * k * k / (0.1 * 0.15)));
  const auto is_axial = [&](const Mode& mode) { return std::abs(mode.shape.at("beam")(9, 0)) > 0.95; };
  const auto axial = std::find_if(found.modes.begin(), found.modes.end(), is_axial);
  ASSERT_NE(axial, found.modes.end());
  EXPECT_NEAR(percent_off(2 * pi * axial->frequency, std::sqrt(squared)), 0, 1);
}

TEST(Modes, ARaftHeavesWithItsAddedMass) {
  const auto heave = [](double added) {
    const Simulation raft(scene_of(
        R"("integrator": "static", "gravity": [0, -9.81], "fluid": {"density": 2200, "level": 0, "added_mass": $},
      "bodies": [{"name": "raft", "kind": "rigid", "material": "silicone", "pixels": {"grid": [10, 2], "size": [0.1, 0.02]}}])",
        {added}));
    const Modes found = vibration_modes(raft, 3);
    EXPECT_TRUE(found.modes.at(0).rigid);
    return 2 * pi * found.modes.at(2).frequency;
  };
  EXPECT_NEAR(percent_off(heave(0), std::sqrt(g / 0.01)), 0, 0.1);
  EXPECT_LT(heave(1), 0.8 * heave(0));
}

TEST(Modes, SayWhatTheyRestOn) {
  const Simulation swinging = slender_beam(beam_clamp, beam_of_pixels, R"("gravity": [0, -0.1], "duration": 0.02)");
  EXPECT_THAT(vibration_modes(swinging, 1).warnings, Contains(HasSubstr("not at rest")));
  const Simulation resting = run(scene_of(R"("integrator": "static", "gravity": [0, -9.81], "bodies": [$],
    "colliders": [{"name": "floor", "shape": "ground"}])",
                                          {block("block", "soft", 8, 8, {0, 2 * mm})}));
  const Modes found = vibration_modes(resting, 1);
  EXPECT_GT(found.modes.at(0).frequency, 10);
  EXPECT_THAT(found.warnings, Contains(HasSubstr("contacts")));
}

TEST(Modes, AreNoMoreThanTheUnknowns) {
  const Simulation pixel_alone(scene_of(R"("bodies": [$])", {block("block", "soft", 1, 1, {0, 0})}));
  const Modes found = vibration_modes(pixel_alone, 1000);
  EXPECT_EQ(found.modes.size(), 8);
  EXPECT_THAT(found.warnings, Contains(HasSubstr("only 8 modes")));
  EXPECT_THROW((void)vibration_modes(pixel_alone, 0), InputError);
  EXPECT_THROW((void)vibration_modes(slender_beam(beam_clamp), max_modes + 1), InputError);
}

double euler_error(const Simulation& column, double share) {
  const Modes found = buckling_modes(column, 2);
  EXPECT_NEAR(found.modes.at(1).load_factor / found.modes.at(0).load_factor, 9, 0.05);
  return percent_off(share * found.modes[0].load_factor, 1);
}

TEST(Buckling, AColumnHasEulersLoad) {
  const std::string loaded = beam_clamp + end_force(-0.1 * euler_load);
  EXPECT_NEAR(record("euler_pixels", euler_error(slender_beam(loaded), 0.1), 2), 0, 1);
  EXPECT_NEAR(record("euler_shape", euler_error(slender_beam(loaded, beam_of_shape), 0.1), 2), 0, 1);
  // It still rings along its length.
  EXPECT_NEAR(euler_error(slender_beam(loaded, beam_of_pixels, R"("dt": 1e-4, "duration": 0.005)"), 0.1), 0, 1);
}

TEST(Buckling, ASideLoadMakesNoModeOfItsOwn) {
  const Simulation column = slender_beam(beam_clamp + end_force(-0.1 * euler_load, 0.01 * euler_load));
  EXPECT_NEAR(percent_off(buckling_modes(column, 1).modes.at(0).load_factor, 10), 0, 1);
}

TEST(Buckling, AColumnThatHasBuckledTellsWhenItDid) {
  const Simulation column = slender_beam(beam_clamp + end_force(-1.25 * euler_load));
  EXPECT_NEAR(euler_error(column, 1.25), 0, 1);
  EXPECT_THAT(buckling_modes(column, 1).warnings, Contains(HasSubstr("already buckled")));
}

TEST(Buckling, CountsWeightAndPrescribedMotion) {
  const Simulation heavy = slender_beam(beam_clamp, beam_of_pixels, settled_keys + R"(, "gravity": [-0.1, 0])");
  const double greenhill = 7.8373 * beam_rigidity / (density * beam_thickness * std::pow(beam_length, 3));
  EXPECT_NEAR(percent_off(0.1 * buckling_modes(heavy, 1).modes.at(0).load_factor, greenhill), 0, 1);
  const double shortening = 16 * euler_load * beam_length / (plate_modulus * beam_thickness);
  for (const double share : {0.5, 2.0}) {
    const std::string press = R"(, {"name": "press", "type": "hold", "body": "beam", "nodes": {"side": "right"},
      "translation": [$, 0]})";
    const Simulation column = slender_beam(beam_clamp + fill_in(press, {-share * shortening}));
    EXPECT_NEAR(percent_off(share * buckling_modes(column, 1).modes.at(0).load_factor, 1), 0, 1);
  }
}

TEST(Buckling, APressureFollowsARing) {
  const Modes found = buckling_modes(free_ring(R"("pressure": 10, "ambient": true)"), 2);
  const double critical = 3 * beam_rigidity / std::pow(0.02, 3);
  EXPECT_NEAR(record("ring_load_factor", percent_off(10 * found.modes.at(0).load_factor, critical), 2), 0, 1);
  EXPECT_NEAR(percent_off(10 * found.modes.at(1).load_factor, critical), 0, 1);
}

TEST(Buckling, ASpringsPullTurnsWithIt) {
  // Aimed at the column's foot, it makes that act as a hinge.
  const std::string guy = R"(, {"name": "guy", "type": "spring", "body": "beam", "at": [0.05, 0],
    "to": {"at": [-0.05, 0]}, "stiffness": $, "length": 0.05})";
  const Simulation mast = slender_beam(beam_clamp + fill_in(guy, {euler_load / 0.05}));
  EXPECT_NEAR(percent_off(buckling_modes(mast, 1).modes.at(0).load_factor, 4), 0, 1);
}

TEST(Buckling, ARigidBarTopplesAgainstItsSpring) {
  const Simulation bar = pinned_bar(-g, R"(, {"name": "stay", "type": "spring", "body": "bar", "at": [0.05, 0],
    "to": {"at": [0.05, 1]}, "stiffness": 100})");
  const Modes found = buckling_modes(bar, 3);
  ASSERT_EQ(found.modes.size(), 1);
  EXPECT_NEAR(percent_off(found.modes[0].load_factor, 100 * 0.1 / (0.5 * density * 0.1 * 0.002 * g)), 0, 1);
}

TEST(Buckling, ARoundPlateHasItsOwnFrequencyAndLoad) {
  const Simulation plate =
      run(scene_of(R"("integrator": "static", "duration": 0.002, "plane": "axisymmetric", "bodies": [{"name": "plate",
    "material": "silicone", "pixels": {"grid": [100, 2], "size": [0.1, 0.001], "center": [0.05, 0]}}],
    "actuators": [{"name": "rim", "type": "hold", "body": "plate", "nodes": {"side": "right"},
    "translation": [-1e-9, 0]}])"));
  EXPECT_NEAR(percent_off(vibration_modes(plate, 1).modes.at(0).frequency, beam_frequency(3.19622)), 0, 1);
  const double force = young / (1 - poisson) * beam_thickness * 1e-9 / beam_length;
  const double critical = 14.682 * beam_rigidity / (beam_length * beam_length);
  EXPECT_NEAR(percent_off(force * buckling_modes(plate, 1).modes.at(0).load_factor, critical), 0, 1);
}

TEST(Buckling, ARollerPropsAColumn) {
  const Simulation column = slender_beam(beam_clamp + end_force(-euler_load) + R"(, {"name": "prop", "type": "hold",
    "body": "beam", "nodes": {"near": [0.05, 0]}, "along": [0, 1]})");
  EXPECT_NEAR(percent_off(buckling_modes(column, 1).modes.at(0).load_factor, 8.183), 0, 1);
}

TEST(Buckling, DeepWaterDoesNotSqueezeAColumnIntoIt) {
  const Simulation column =
      slender_beam(beam_clamp + end_force(-0.1 * euler_load), beam_of_pixels,
                   settled_keys + R"(, "gravity": [0, -0.1], "fluid": {"density": 1100, "level": 1})");
  EXPECT_NEAR(percent_off(buckling_modes(column, 1).modes.at(0).load_factor, 10), 0, 1);
}

TEST(Buckling, NeedsALoad) { EXPECT_THROW((void)buckling_modes(slender_beam(beam_clamp), 1), InputError); }

}  // namespace
}  // namespace pliant::validation
