// Gent's and Ogden's rubbers against the closed forms of an incompressible sheet.

#include <gmock/gmock.h>

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

/// The Cauchy stress along the first of three stretches, with none along the third.
using SheetStress = std::function<double(double, double, double)>;

const char* const gent_rubber = R"({"model": "gent", "shear_modulus": "30 kPa", "Jm": 40})";
double gent_stress(double a, double b, double c) {
  return 3e4 * (a * a - c * c) / (1 - (a * a + b * b + c * c - 3) / 40);
}

// Ogden's own constants for Treloar's rubber.
const char* const ogden_rubber =
    R"({"model": "ogden", "moduli": ["630 kPa", "1.2 kPa", "-10 kPa"], "exponents": [1.3, 5, -2]})";
double ogden_stress(double a, double /*b*/, double c) {
  const auto term = [&](double modulus, double alpha) { return modulus * (std::pow(a, alpha) - std::pow(c, alpha)); };
  return term(630e3, 1.3) + term(1.2e3, 5) + term(-10e3, -2);
}

/// A square of one pixel, 1 m wide, with a force on each side.
Simulation loaded_square(const std::string& material, const std::string& plane) {
  return Simulation(scene_of(R"(
    "integrator": "static", "plane": "$", "contact": {"bodies": "off"}, "solver": {"tolerance": 1e-7},
    "bodies": [{"name": "sheet", "material": "own", "pixels": {"grid": [1, 1], "size": [1, 1]}}],
    "actuators": [{"name": "left", "type": "force", "body": "sheet", "nodes": {"side": "left"}, "force": [0, 0]},
                  {"name": "right", "type": "force", "body": "sheet", "nodes": {"side": "right"}, "force": [0, 0]},
                  {"name": "bottom", "type": "force", "body": "sheet", "nodes": {"side": "bottom"}, "force": [0, 0]},
                  {"name": "top", "type": "force", "body": "sheet", "nodes": {"side": "top"}, "force": [0, 0]},
                  {"name": "keep", "type": "hold", "body": "sheet", "nodes": {"indices": [0]}}])",
                             {plane}, material));
}

/// Takes one step to these nominal stresses, and returns the stretches.
Vector stretches_under(Simulation& square, double along, double across) {
  square.command("left", "force", {-along, 0});
  square.command("right", "force", {along, 0});
  square.command("bottom", "force", {0, -across});
  square.command("top", "force", {0, across});
  advance(square);
  const Points x = square.positions("sheet");
  return {(x.row(2) - x.row(0)).norm(), (x.row(1) - x.row(0)).norm()};
}

/// The worst error in the stretches λ and λ^power, under the stresses that should give them.
double sheet_error(const std::string& material, const SheetStress& stress, double power, double furthest) {
  Simulation square = loaded_square(material, "stress");
  double worst = 0;
  for (const double share : {0.001, 0.01, 0.1, 0.3, 0.6, 0.8, 0.9, 1.0}) {
    const double a = 1 + share * (furthest - 1);
    const double b = std::pow(a, power);
    const double c = 1 / (a * b);
    const Vector found = stretches_under(square, stress(a, b, c) / a, stress(b, a, c) / b);
    worst = std::max({worst, std::abs((found.x() - 1) / (a - 1) - 1), std::abs(found.y() / b - 1)});
  }
  return worst;
}

TEST(Rubber, GentsFollowsItsThreeCurvesNearlyToItsLimit) {
  EXPECT_LT(record_error("gent_uniaxial", sheet_error(gent_rubber, gent_stress, -0.5, 6)), 2e-3);
  EXPECT_LT(record_error("gent_shear", sheet_error(gent_rubber, gent_stress, 0, 6)), 2e-3);
  EXPECT_LT(record_error("gent_biaxial", sheet_error(gent_rubber, gent_stress, 1, 4.2)), 2e-3);
}

TEST(Rubber, OgdensFollowsItsThreeCurves) {
  EXPECT_LT(record_error("ogden_uniaxial", sheet_error(ogden_rubber, ogden_stress, -0.5, 7)), 2e-3);
  EXPECT_LT(record_error("ogden_shear", sheet_error(ogden_rubber, ogden_stress, 0, 5)), 2e-3);
  EXPECT_LT(record_error("ogden_biaxial", sheet_error(ogden_rubber, ogden_stress, 1, 4)), 2e-3);
}

TEST(Rubber, OgdensWithExponentsOfTwoIsMooneyAndRivlins) {
  for (const char* plane : {"strain", "stress"}) {
    Simulation ogden = loaded_square(R"({"model": "ogden", "moduli": [8e4, -2e4], "exponents": [2, -2]})", plane);
    Simulation mooney = loaded_square(R"({"model": "mooney_rivlin", "C": [4e4, 1e4]})", plane);
    for (const double load : {1e2, 1e4, 3e5})
      EXPECT_TRUE(is_close(stretches_under(ogden, load, load / 5), stretches_under(mooney, load, load / 5), 1e-8));
  }
}

const char* const strip_of_pixels = R"("pixels": {"grid": [8, 2], "size": [0.02, 0.005]})";

/// Of Gent's rubber, 20 mm long and 5 mm wide.
Scene pulled_strip(const std::string& plane, const std::string& drive, const std::string& form = strip_of_pixels) {
  return scene_of(R"(
    "integrator": "static", "plane": "$", "contact": {"bodies": "off"},
    "bodies": [{"name": "strip", "material": "own", $}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "strip", "nodes": {"side": "left"}},
                  {"name": "pull", "body": "strip", "nodes": {"side": "right"}, $}],
    "probes": [{"name": "end", "type": "displacement", "body": "strip", "nodes": {"side": "right"}}])",
                  {plane, form, drive}, gent_rubber);
}

double stretch_of(const Simulation& strip) { return 1 + vector(strip, "end").x() / 0.02; }

// The first guess, from the stiffness at rest, is far past the limit. The clamp takes a little from the stretch.
TEST(Rubber, GentsTakesALoadNearItsLimitInOneStep) {
  const auto stretch_under = [](const char* plane, double nominal, const char* form) {
    Scene scene = pulled_strip(plane, fill_in(R"("type": "force", "force": ["$ * t", 0])", {nominal * 0.005}), form);
    scene.set("dt", 1.0);
    return stretch_of(run(scene));
  };
  const double side = 1 / std::sqrt(6.3);
  EXPECT_NEAR(stretch_under("stress", gent_stress(6.3, side, side) / 6.3, strip_of_pixels), 6.3, 0.01 * 6.3);
  const char* shape = R"("shape": {"type": "rectangle", "size": [0.02, 0.005]})";
  EXPECT_NEAR(stretch_under("strain", gent_stress(5.8, 1, 1 / 5.8) / 5.8, shape), 5.8, 0.03 * 5.8);
}

TEST(Rubber, GentsFailsTheRunIfItIsForcedPastItsLimit) {
  for (const char* plane : {"strain", "stress"}) {
    for (const char* drive :
         {R"("type": "hold", "translation": ["0.2 * t", 0])", R"("type": "force", "force": ["1e7 * t^8", 0])"}) {
      SCOPED_TRACE(std::string(plane) + drive);
      Simulation simulation(pulled_strip(plane, drive));
      EXPECT_THAT(
          [&] { advance(simulation, 20); },
          testing::ThrowsMessage<SolveError>(testing::HasSubstr(R"("strip" is stretched to the limit of its rubber)")));
      EXPECT_GT(stretch_of(simulation), 5);
      EXPECT_LT(stretch_of(simulation), std::sqrt(43));
    }
  }
}

// A short tube is in uniaxial tension round its axis.
TEST(Rubber, GentsLocksUpRoundAnAxisToo) {
  Simulation ring(scene_of(R"(
    "integrator": "static", "plane": "axisymmetric", "contact": {"bodies": "off"},
    "bodies": [{"name": "ring", "material": "own", "pixels": {"grid": [2, 2], "size": [0.001, 0.001], "center": [0.1, 0]}}],
    "actuators": [{"name": "cone", "type": "hold", "body": "ring", "nodes": {"near": [0.1, 0]}, "translation": ["t", 0]}])",
                           {}, gent_rubber));
  EXPECT_THROW(advance(ring, 20), SolveError);
  EXPECT_NEAR(1 + ring.time() / 0.1, std::sqrt(43), 0.6);  // within a step
}

TEST(Rubber, TheGallerysBandsPartAsTheyStiffen) {
  const Simulation simulation = run(example("locking_bands"));
  const auto stretch = [&](const char* probe) { return 1 + vector(simulation, probe).x() / (20 * mm); };
  // A free strip's, at 200 kPa. The clamps hold the ends wide, which makes little difference at so large a stretch.
  EXPECT_NEAR(stretch("neo_hookean"), 6.69, 0.02 * 6.69);
  EXPECT_NEAR(stretch("ogden"), 3.28, 0.02 * 3.28);
  EXPECT_NEAR(stretch("gent"), 2.68, 0.02 * 2.68);
}

}  // namespace
}  // namespace pliant::validation
