// Axisymmetric scenes and cords, against closed forms.

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

constexpr double shear_modulus = 1e5;
const std::string incompressible = R"({"model": "yeoh", "C": [5e4]})";

/// A hollow sphere, whose bore a syringe takes to `stretch` times its radius.
Scene hollow_sphere(double inner, double outer, double stretch, int steps) {
  constexpr int sides = 40;
  std::string vertices;
  for (int i = 0; i < 2 * sides + 2; ++i) {
    const double angle = pi * (i <= sides ? i : 2 * sides + 1 - i) / sides;
    const Vector vertex = (i <= sides ? outer : inner) * Vector(std::sin(angle), -std::cos(angle));
    vertices += (i > 0 ? ", " : "") + Json(vertex).text;
  }
  const double built = 4 * pi / 3 * std::pow(inner, 3) * std::pow(std::cos(pi / (2 * sides)), 2);
  return scene_of(R"x(
    "plane": "axisymmetric", "integrator": "static", "dt": $,
    "bodies": [{"name": "ball", "material": "own", "shape": {"type": "polygon", "vertices": [$]}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "ball", "volume": "$ * (1 + $ * t)^3"}],
    "probes": [{"name": "p", "type": "pressure", "actuator": "air"}])x",
                  {1.0 / steps, vertices, built, stretch - 1}, incompressible);
}

TEST(Axisymmetry, AThickSphereTakesItsPressure) {
  Simulation simulation(hollow_sphere(10 * mm, 20 * mm, 2.5, 6));
  double worst = 0;
  for (int step = 1; step <= 6; ++step) {
    advance(simulation);
    const double inside = 1 + 0.25 * step;
    const double outside = std::cbrt(1 + (std::pow(inside, 3) - 1) / 8);
    const auto primitive = [](double stretch) { return 2 / stretch + 0.5 / std::pow(stretch, 4); };
    const double expected = shear_modulus * (primitive(outside) - primitive(inside));
    worst = std::max(worst, std::abs(percent_off(number(simulation, "p"), expected)));
  }
  EXPECT_LT(record("thick_sphere", worst, 2), 1);
}

TEST(Axisymmetry, AThinBalloonPeaksAtTheSixthRootOfSeven) {
  const double inner = 20 * mm;
  const double outer = 20.2 * mm;
  Simulation simulation(hollow_sphere(inner, outer, 1.5, 25));
  std::vector<double> pressures{0};
  for (int step = 0; step < 25; ++step) {
    advance(simulation);
    pressures.push_back(number(simulation, "p"));
  }
  const auto top = std::max_element(pressures.begin(), pressures.end() - 1);
  const double vertex = 0.5 * (top[-1] - top[1]) / (top[-1] - 2 * top[0] + top[1]);
  const double bore = 1 + 0.02 * (static_cast<double>(top - pressures.begin()) + vertex);
  const double middle = std::cbrt(1 + (std::pow(bore, 3) - 1) * std::pow(2 * inner / (inner + outer), 3));
  const double peak = std::pow(7, 1.0 / 6);
  EXPECT_NEAR(record("balloon_stretch", middle, 3), peak, 0.002);
  const double expected = 4 * shear_modulus * (outer - inner) / (outer + inner) * (1 / peak - std::pow(peak, -7));
  EXPECT_NEAR(record("balloon_pressure", percent_off(*top, expected), 2), 0, 1);
}

TEST(Axisymmetry, AClampedPlateOfOnePixelSagsUnderItsWeight) {
  const double radius = 50 * mm;
  const Simulation simulation = run(scene_of(R"(
    "plane": "axisymmetric", "integrator": "static", "dt": 1, "gravity": [0, -0.01],
    "bodies": [{"name": "plate", "material": "silicone", "pixels": {"grid": [50, 1], "size": [0.05, 0.001], "center": [0.025, 0]}}],
    "actuators": [{"name": "rim", "type": "hold", "body": "plate", "nodes": {"side": "right"}}],
    "probes": [{"name": "sag", "type": "displacement", "body": "plate", "nodes": {"side": "left"}},
               {"name": "weight", "type": "reaction", "actuator": "rim"}])"));
  const double load = density * 0.01 * mm;
  const double rigidity = young * std::pow(mm, 3) / (12 * (1 - poisson * poisson));
  const double expected = -load * std::pow(radius, 4) / (64 * rigidity);
  EXPECT_NEAR(record("round_plate", percent_off(vector(simulation, "sag").y(), expected), 2), 0, 1);
  EXPECT_NEAR(vector(simulation, "sag").x(), 0, 1e-9);
  EXPECT_NEAR(vector(simulation, "weight").y() / (load * pi * radius * radius), 1, 1e-6);
  EXPECT_EQ(simulation.layout().probes[1].unit, "N");
}

TEST(Axisymmetry, ARodUnderEndForcesHasAUniformStress) {
  for (const char* form : {R"("pixels": {"grid": [3, 4], "size": [0.005, 0.01], "center": [0.0025, 0]})",
                           R"("order": 1, "pixels": {"grid": [3, 4], "size": [0.005, 0.01], "center": [0.0025, 0]})",
                           R"("shape": {"type": "rectangle", "size": [0.005, 0.01], "center": [0.0025, 0]})"}) {
    const Simulation simulation = run(scene_of(R"(
      "plane": "axisymmetric", "integrator": "static", "dt": 0.5, "solver": {"tolerance": 1e-8},
      "bodies": [{"name": "rod", "material": "own", $}],
      "actuators": [{"name": "up", "type": "force", "body": "rod", "nodes": {"side": "top"}, "force": [0, "10 N * t"]},
                    {"name": "down", "type": "force", "body": "rod", "nodes": {"side": "bottom"}, "force": [0, "-10 N * t"]}],
      "probes": [{"name": "skin", "type": "position", "body": "rod", "nodes": {"side": "right"}}])",
                                               {form}, incompressible));
    const double radius = vector(simulation, "skin").x();
    EXPECT_LT(radius, 4 * mm);
    const Values stress = simulation.field("rod", Field::stress) / (10 / (pi * radius * radius));
    EXPECT_NEAR(stress.minCoeff(), 1, 1e-5) << form;
    EXPECT_NEAR(stress.maxCoeff(), 1, 1e-5) << form;
  }
}

TEST(Axisymmetry, AThinRingBreathesAndViscosityDampsIt) {
  // With ν = 0 its section keeps its shape.
  const double radius = 0.1;
  const double viscosity = 100;
  Simulation simulation(scene_of(R"(
    "plane": "axisymmetric", "dt": 5e-5, "duration": 0.05,
    "bodies": [{"name": "ring", "material": "own", "velocity": [0.01, 0], "pixels": {"grid": [1, 1], "size": [0.001, 0.001], "center": [0.1, 0]}}],
    "probes": [{"name": "out", "type": "displacement", "body": "ring"}])",
                                 {}, R"({"E": 1e6, "nu": 0, "viscosity": 100})"));
  const double decay = viscosity / (1000 * radius * radius);
  const double omega = std::sqrt(young / (1000 * radius * radius) - decay * decay);
  for (int step = 0; step < 1000; ++step) {
    advance(simulation);
    const double t = simulation.time();
    ASSERT_NEAR(vector(simulation, "out").x() * omega / 0.01, std::exp(-decay * t) * std::sin(omega * t), 0.005) << t;
  }
}

TEST(Axisymmetry, ARigidRingOnlySlidesAlongTheAxis) {
  const Simulation simulation = run(scene_of(R"(
    "plane": "axisymmetric", "integrator": "static", "dt": 1, "gravity": [0, -9.81],
    "bodies": [{"name": "ring", "kind": "rigid", "material": "silicone", "pixels": {"grid": [2, 2], "size": [0.01, 0.01], "center": [0.03, 0]}}],
    "actuators": [{"name": "hanger", "type": "spring", "body": "ring", "at": [0.035, 0.005], "to": {"at": [0.035, 0.1]}, "stiffness": "100 N/m"},
                  {"name": "push", "type": "force", "body": "ring", "force": ["1 N", 0]}],
    "probes": [{"name": "moved", "type": "displacement", "body": "ring"}])"));
  const double weight = density * g * 2 * pi * 0.03 * 1e-4;
  EXPECT_TRUE(is_close(vector(simulation, "moved"), {0, -weight / 100}, 1e-4));
}

TEST(Axisymmetry, ActiveMaterialSwellsFreelyInAllThreeDirections) {
  const Simulation simulation = run(scene_of(R"(
    "plane": "axisymmetric", "integrator": "static", "dt": 0.25,
    "bodies": [{"name": "gel", "material": "silicone", "pixels": {"grid": [2, 2], "size": [0.01, 0.01], "center": [0.02, 0]}}],
    "actuators": [{"name": "swell", "type": "active", "body": "gel", "stretch": "1 + 0.3 * t"}])"));
  EXPECT_LT(distance_from(simulation, "gel", [](const Vector& rest) { return Vector(1.3 * rest); }), 1e-6);
  EXPECT_LT(simulation.field("gel", Field::stress).maxCoeff(), 1e-4 * young);
}

TEST(Axisymmetry, ABallIndentsAsHertzHasIt) {
  const Simulation simulation = run(scene_of(R"(
    "plane": "axisymmetric", "integrator": "static", "dt": 0.5,
    "contact": {"dhat": 1e-6},
    "bodies": [{"name": "block", "material": "silicone",
                "shape": {"type": "polygon", "vertices": [[0, 0], [0, -0.2], [0.2, -0.2], [0.2, 0], [0.004, 0], [0.0035, 0],
                          [0.003, 0], [0.0026, 0], [0.0023, 0], [0.002, 0], [0.0017, 0], [0.0014, 0], [0.001, 0], [0.0005, 0]]}}],
    "colliders": [{"name": "ball", "shape": "disc", "radius": 0.04, "center": [0, "0.04 - 1e-4 * t"], "mu": 0}],
    "actuators": [{"name": "base", "type": "hold", "body": "block", "nodes": {"side": "bottom"}}],
    "probes": [{"name": "load", "type": "collider_force"}])"));
  const double expected = 4.0 / 3 * young / (1 - poisson * poisson) * std::sqrt(0.04) * std::pow(1e-4, 1.5);
  EXPECT_NEAR(record("round_hertz", percent_off(vector(simulation, "load").y(), expected), 1), 0, 3);
}

// The medians that Campbell and others measured (arXiv:2504.01156), at lifts of 10, 30 and 50 mm.
TEST(Laboratory, AnEcoflexMembraneLiftsItsLoadsAtTheMeasuredPressures) {
  const std::array<std::array<double, 4>, 3> loads_and_pressures{
      {{14.715, 2203, 2693, 2969}, {24.525, 3338, 3446, 3554}, {39.24, 4417, 4147, 4163}}};
  for (const auto& measured : loads_and_pressures) {
    Scene scene = example("membrane");
    scene.set_parameter("load", measured[0]);
    Simulation simulation(scene);
    const auto state = [&] { return Vector(vector(simulation, "lift").y(), number(simulation, "pressure")); };
    advance(simulation, 4);  // until the load is on
    Vector before = state();
    for (int k = 1; k <= 3; ++k) {
      const int lift = 20 * k - 10;
      while (state().x() < lift * mm) {
        before = state();
        advance(simulation);
      }
      const Vector change = state() - before;
      const double pressure = before.y() + (lift * mm - before.x()) / change.x() * change.y();
      const std::string name = "membrane_" + std::to_string(static_cast<int>(measured[0])) + "_" + std::to_string(lift);
      EXPECT_NEAR(record(name, percent_off(pressure, measured[k]), 1), 0, 8);
    }
  }
}

TEST(Axisymmetry, RefusesWhatIsNotRound) {
  const auto error_of = [](const std::string& keys, double centre) {
    try {
      const Simulation simulation(scene_of(R"("plane": "axisymmetric", $
        "bodies": [{"name": "ball", "shape": {"type": "disc", "radius": 0.01, "center": [$, 0], "holes": [{"type": "disc", "radius": 0.005}]}}])",
                                           {keys, centre}));
    } catch (const InputError& error) {
      return std::string(error.what());
    }
    return std::string();
  };
  const auto mentions = [](const std::string& text, const char* words) { return text.find(words) != text.npos; };
  EXPECT_EQ(error_of("", 0.02), "");
  EXPECT_PRED2(mentions, error_of("", 0), "crosses the axis");
  EXPECT_PRED2(
      mentions,
      error_of(R"("colliders": [{"name": "c", "shape": "disc", "radius": 0.001, "center": [-0.05, 0]}],)", 0.02),
      "far side");
  EXPECT_PRED2(
      mentions,
      error_of(
          R"("actuators": [{"name": "a", "type": "magnet", "body": "ball", "magnetization": [0, 1], "field": [1, 0]}],)",
          0.02),
      "along the axis");
  EXPECT_PRED2(mentions, error_of(R"("depth": 0.01,)", 0.02), "no meaning");
  EXPECT_PRED2(mentions, error_of(R"("gravity": [1, 0],)", 0.02), "along the axis");
  EXPECT_PRED2(mentions,
               error_of(R"("actuators": [{"name": "a", "type": "pressure", "body": "ball", "area": 1e-4}],)", 0.02),
               R"(Give a "volume")");
}

/// The force with which a braided tube pulls on its two held ends, over p π r².
double blocked_force(double angle) {
  const Simulation simulation =
      run(scene_of(R"(
    "plane": "axisymmetric", "integrator": "static", "dt": 0.5,
    "bodies": [{"name": "tube", "material": "own",
                "shape": {"type": "polygon", "vertices": [[0, -0.052], [0.0051, -0.052], [0.0051, 0.052], [0, 0.052],
                          [0, 0.05], [0.0049, 0.05], [0.0049, -0.05], [0, -0.05]]}}],
    "actuators": [{"name": "top", "type": "hold", "body": "tube", "nodes": {"box": [[-1, 0.05], [1, 1]]}},
                  {"name": "bottom", "type": "hold", "body": "tube", "nodes": {"box": [[-1, -1], [1, -0.05]]}},
                  {"name": "air", "type": "pressure", "body": "tube", "pressure": "10 kPa * t"}],
    "probes": [{"name": "pull", "type": "reaction", "actuator": "top"}])",
                   {}, fill_in(R"({"E": 1e4, "fibers": [{"angle": $, "E": 1e9}]})", {angle})));
  return vector(simulation, "pull").y() / (1e4 * pi * 0.0049 * 0.0049);
}

TEST(Fibers, AMcKibbenTubeChangesSignAtTheMagicAngle) {
  const auto ideal = [](double angle) { return 2 / std::pow(std::tan(angle), 2) - 1; };
  EXPECT_NEAR(blocked_force(30 * degree) / ideal(30 * degree), 1, 0.05);
  const double below = blocked_force(54 * degree);
  const double above = blocked_force(56 * degree);
  ASSERT_GT(below, 0);
  ASSERT_LT(above, 0);
  EXPECT_NEAR(record("magic_angle", 54 + 2 * below / (below - above), 1), 54.74, 0.5);
}

TEST(Fibers, PullAndDoNotPush) {
  const auto force = [](const char* form, const std::string& fibers, double stretch) {
    return vector(run(scene_of(R"(
      "integrator": "static", "dt": 0.5, "plane": "stress", "solver": {"tolerance": 1e-8},
      "bodies": [{"name": "strip", "material": "own", $}],
      "actuators": [{"name": "left", "type": "hold", "body": "strip", "nodes": {"side": "left"}},
                    {"name": "right", "type": "hold", "body": "strip", "nodes": {"side": "right"}, "translation": ["$ * t", 0]}],
      "probes": [{"name": "pull", "type": "reaction", "actuator": "right"}])",
                               {form, 0.01 * (stretch - 1)}, R"({"E": 1e5, "nu": 0, "fibers": [)" + fibers + "]}")),
                  "pull")
        .x();
  };
  for (const char* form : {R"("pixels": {"grid": [2, 2], "size": [0.01, 0.01]})",
                           R"("order": 1, "pixels": {"grid": [2, 2], "size": [0.01, 0.01]})",
                           R"("shape": {"type": "rectangle", "size": [0.01, 0.01]})"}) {
    const std::string along = R"({"angle": 0, "E": 2e6})";
    EXPECT_NEAR(force(form, along, 1.2) - force(form, "", 1.2), 2e6 * 0.2 * 0.01, 1e-3) << form;
    EXPECT_NEAR(force(form, along, 0.95), force(form, "", 0.95), 1e-5) << form;
    EXPECT_NEAR(force(form, R"({"angle": "90 deg", "E": 2e6})", 1.2), force(form, "", 1.2), 1e-3) << form;
  }
}

}  // namespace
}  // namespace pliant::validation
