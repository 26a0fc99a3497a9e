// Quadratic elements, rubber laws, viscosity, plane stress and statics, against closed forms and published benchmarks.

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

/// A clamped beam of quadratic elements, 1 mm thick, under a force at its end.
Scene cantilever(int length, int columns, int rows, double nu, const std::string& force) {
  return scene_of(R"(
    "integrator": "static", "contact": {"bodies": "off"},
    "bodies": [{"name": "beam", "material": "own", "order": 2, "pixels": {"grid": [$, $], "size": [$, 0.001]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "beam", "nodes": {"side": "left"}},
                  {"name": "load", "type": "force", "body": "beam", "nodes": {"side": "right"}, "force": [0, "$"]}],
    "probes": [{"name": "tip", "type": "displacement", "body": "beam", "nodes": {"side": "right"}}])",
                  {columns, rows, length * mm, force}, fill_in(R"({"E": 1e6, "nu": $})", {nu}));
}

double rigidity(double nu) { return young / (1 - nu * nu) * mm * mm * mm / 12; }

/// Of the tip's deflection against beam theory, in %.
double bending_error(int length, int columns, int rows, double nu) {
  Scene scene = cantilever(length, columns, rows, nu, "1e-5 * t");
  scene.set("dt", 1.0);
  return percent_off(vector(run(scene), "tip").y(), 1e-5 * std::pow(length * mm, 3) / (3 * rigidity(nu)));
}

TEST(Quadratic, TwoElementsThroughTheThicknessBendAsTheoryHasIt) {
  for (const auto& [length, columns] : {std::pair{50, 100}, {10, 40}}) {
    for (const auto& [nu, digits] : {std::pair{0.4, "4"}, {0.49, "49"}, {0.4999, "4999"}}) {
      const std::string name = "quadratic_beam_" + std::to_string(length) + "_" + digits;
      EXPECT_LT(std::abs(record(name, bending_error(length, columns, 2, nu), 2)), 1) << name;
    }
  }
}

TEST(Quadratic, AShortBeamConvergesAtItsClampWithoutLocking) {
  // Without their bubbles the first two would be 10 % and 3 % too stiff.
  for (const auto& [rows, most] : {std::pair{1, 2.0}, {2, 2.0}, {4, 1.0}, {8, 0.5}}) {
    const double error = bending_error(10, 10 * rows, rows, 0.49);
    EXPECT_LT(std::abs(record("short_beam_" + std::to_string(rows), error, 2)), most) << rows;
  }
}

Scene free_tube(const Json& integrator, double dt, double element_size, const std::string& material) {
  return scene_of(R"(
    "integrator": "$", "dt": $, "contact": {"bodies": "off"}, "solver": {"max_iterations": 200},
    "bodies": [{"name": "tube", "material": "own", "order": 2, "shape": {
      "type": "disc", "radius": 0.015, "element_size": $, "holes": [{"type": "disc", "radius": 0.01}]}}],
    "actuators": [{"name": "syringe", "type": "pressure", "body": "tube", "area": "(1 + 3 * t) * pi * 1e-4"}],
    "probes": [{"name": "pressure", "type": "pressure", "actuator": "syringe"}])",
                  {integrator, dt, element_size}, material);
}

// Nothing stops it from turning, and a straight move along a turn swells the stiff fluid.
TEST(Quadratic, AFreeTubeOnASyringeConvergesAtEveryStep) {
  for (const char* integrator : {"static", "euler"}) {
    for (const char* material : {R"({"E": 1e5, "nu": 0.45})", R"({"E": 7e5, "nu": 0.499})"}) {
      EXPECT_EQ(run(free_tube(integrator, 0.04, 0.003, material)).statistics().unconverged_steps, 0);
    }
  }
}

TEST(Quadratic, ATubeOfIncompressibleRubberInflatesToTwiceItsBore) {
  const Simulation simulation = run(free_tube("static", 0.1, 0.002, R"({"E": 3e5, "nu": 0.499})"));
  const double outer = std::sqrt(1 + 3 / (1.5 * 1.5));  // the stretch there
  const double expected = 1e5 * (std::log(2 / outer) + (1 / (outer * outer) - 0.25) / 2);
  EXPECT_LT(std::abs(record("tube", percent_off(number(simulation, "pressure"), expected), 2)), 1);
}

TEST(Quadratic, ANodePushedDeepIntoABlockDoesNotJamTheSolver) {
  for (const char* material : {R"({"E": 1e5, "nu": 0.3})", R"({"preset": "ecoflex_00_30", "nu": 0.499})"}) {
    const Simulation simulation = run(scene_of(R"(
      "integrator": "static", "dt": 0.05,
      "bodies": [{"name": "block", "material": "own", "order": 2, "pixels": {"grid": [6, 6], "size": [0.01, 0.01]}}],
      "actuators": [{"name": "floor", "type": "hold", "body": "block", "nodes": {"side": "bottom"}},
                    {"name": "needle", "type": "hold", "body": "block", "nodes": {"near": [0, 0.005]},
                     "translation": [0, "-0.003 * t"]}],
      "probes": [{"name": "below", "type": "reaction", "actuator": "floor"},
                 {"name": "above", "type": "reaction", "actuator": "needle"},
                 {"name": "behind", "type": "lag", "actuator": "needle"}])",
                                               {}, material));
    EXPECT_LT(number(simulation, "behind"), 1e-9);
    EXPECT_TRUE(is_close(vector(simulation, "below"), -vector(simulation, "above"), 1e-3));
  }
}

TEST(Statics, FollowsTheElasticaWhateverTheStep) {
  const double length = 100 * mm;
  const std::string load = fill_in("$ * t", {rigidity(0.3) / (length * length)});
  Scene scene = cantilever(100, 100, 1, 0.3, load);
  scene.set("duration", 10.0);
  Simulation simulation(scene);
  for (const auto& [at, expected] : {std::pair{1, 0.30172}, {2, 0.49346}, {5, 0.71379}, {10, 0.81061}}) {
    while (simulation.time() < at - 0.1) advance(simulation);
    const double error = percent_off(vector(simulation, "tip").y() / length, expected);
    EXPECT_LT(std::abs(record("elastica_" + std::to_string(at), error, 2)), 0.5);
  }
  scene.set("dt", 10.0);
  EXPECT_TRUE(is_close(vector(run(scene), "tip"), vector(simulation, "tip"), 1e-4));
}

TEST(Statics, ABodyComesToRestOnWhatHoldsItOrIsNamed) {
  const char* keys = R"("integrator": "static", "gravity": [0, -9.81], "bodies": [$], "colliders": [$],
                        "probes": [{"name": "support", "type": "contact_force", "body": "block"}])";
  const std::string body = block("block", "soft", 8, 4, {0, 3 * mm});
  const Simulation resting = run(scene_of(keys, {body, R"({"name": "floor", "shape": "ground", "height": 0})"}));
  EXPECT_TRUE(is_close(vector(resting, "support"), {0, block_mass(8, 4) * g}, 1e-4));
  try {
    run(scene_of(keys, {body, ""}));
    FAIL() << "it has nothing to rest on";
  } catch (const SolveError& error) {
    EXPECT_NE(std::string(error.what()).find(R"(body "block" has no equilibrium)"), std::string::npos) << error.what();
  }
}

/// A mesh of columns × rows cells, mapped from the unit square.
std::string mapped_mesh(int columns, int rows, const std::function<Vector(double, double)>& place) {
  std::string vertices;
  std::string triangles;
  for (int i = 0; i <= columns; ++i) {
    for (int j = 0; j <= rows; ++j) {
      vertices += (vertices.empty() ? "" : ",") + Json(place(1.0 * i / columns, 1.0 * j / rows)).text;
      if (i == columns || j == rows) continue;
      const int a = i * (rows + 1) + j;
      const int b = a + rows + 1;
      triangles += (triangles.empty() ? "" : ",") + fill_in("[$, $, $], [$, $, $]", {a, b, a + 1, b, b + 1, a + 1});
    }
  }
  return fill_in(R"({"vertices": [$], "triangles": [$]})", {vertices, triangles});
}

TEST(PlaneStress, CooksMembraneInNewtons) {
  const double force = 1e-5;  // small enough to be linear
  const double depth = 0.5;
  const std::string mesh = mapped_mesh(16, 16, [](double u, double v) {
    return Vector{48 * u, 44 * u + v * (44 - 28 * u)};
  });
  const Simulation simulation = run(scene_of(R"(
    "integrator": "static", "dt": 1, "plane": "stress", "depth": $, "contact": {"bodies": "off"},
    "bodies": [{"name": "panel", "material": "own", "order": 2, "mesh": $}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "panel", "nodes": {"side": "left"}},
                  {"name": "shear", "type": "force", "body": "panel", "nodes": {"side": "right"}, "force": [0, $]}],
    "probes": [{"name": "middle", "type": "displacement", "body": "panel", "nodes": {"near": [48, 52]}},
               {"name": "wall", "type": "reaction", "actuator": "clamp"}])",
                                             {depth, mesh, force}, R"({"E": 1, "nu": "1 / 3"})"));
  EXPECT_NEAR(record("cook", vector(simulation, "middle").y() * depth / force, 2), 23.96, 0.05);
  EXPECT_TRUE(is_close(vector(simulation, "wall"), {0, -force}, 1e-4));
  EXPECT_EQ(simulation.layout().probes[1].unit, "N");
}

TEST(Benchmarks, TurekHronCsm1) {
  // The flag starts on the cylinder of radius 50 mm, and ends 400 mm from its centre.
  const std::string mesh = mapped_mesh(70, 4, [](double u, double v) {
    const double y = 0.02 * v - 0.01;
    return Vector{(1 - u) * std::sqrt(0.0025 - y * y) + 0.4 * u, y};
  });
  const Simulation simulation = run(scene_of(R"(
    "integrator": "static", "dt": 1, "gravity": [0, -2], "contact": {"bodies": "off"},
    "bodies": [{"name": "flag", "material": "own", "order": 2, "mesh": $}],
    "actuators": [{"name": "cylinder", "type": "hold", "body": "flag", "nodes": {"box": [[0, -1], [0.05, 1]]}}],
    "probes": [{"name": "tip", "type": "displacement", "body": "flag", "nodes": {"near": [0.4, 0]}}])",
                                             {mesh}, R"({"E": 1.4e6, "nu": 0.4, "density": 1000})"));
  const Vector tip = vector(simulation, "tip") / mm;
  EXPECT_NEAR(record("csm1_x", tip.x(), 3), -7.187, 0.01 * 7.187);
  EXPECT_NEAR(record("csm1_y", tip.y(), 2), -66.10, 0.01 * 66.10);
}

/// The worst error, to 300 % strain, of a strip's nominal stress against 2 (λ − λ⁻²) (W₁ + W₂ / λ).
double uniaxial_error(const std::string& material, const std::function<double(double)>& w1, double w2) {
  // One pixel, pulled by its corners, stretches evenly. The curves are known for a material that keeps its volume.
  Simulation simulation(scene_of(R"(
    "integrator": "static", "plane": "stress", "depth": "2 mm", "contact": {"bodies": "off"},
    "bodies": [{"name": "strip", "material": "own", "pixels": {"grid": [1, 1], "size": ["10 mm", "5 mm"]}}],
    "actuators": [{"name": "left", "type": "force", "body": "strip", "nodes": {"side": "left"}, "force": [0, 0]},
                  {"name": "right", "type": "force", "body": "strip", "nodes": {"side": "right"}, "force": [0, 0]},
                  {"name": "keep", "type": "hold", "body": "strip", "nodes": {"indices": [0]}}],
    "probes": [{"name": "stress", "type": "max_stress", "body": "strip"}])",
                                 {}, material));
  double worst = 0;
  for (int step = 1; step <= 12; ++step) {
    const double stretch = 1 + 0.25 * step;
    const double nominal =
        2 * (stretch - 1 / (stretch * stretch)) * (w1(stretch * stretch + 2 / stretch - 3) + w2 / stretch);
    simulation.command("left", "force", {-nominal * 10 * mm * mm, 0});
    simulation.command("right", "force", {nominal * 10 * mm * mm, 0});
    advance(simulation);
    const Points x = simulation.positions("strip");
    worst = std::max({worst, std::abs((x.row(2) - x.row(0)).norm() / (10 * mm) / stretch - 1),
                      std::abs(number(simulation, "stress") / (nominal * stretch) - 1)});
  }
  return worst;
}

TEST(Rubber, FollowsItsUniaxialCurveTo300Percent) {
  const auto ecoflex = [](double e) { return 17000 - 2 * 200 * e + 3 * 23 * e * e; };
  EXPECT_LT(record_error("yeoh", uniaxial_error(R"({"preset": "ecoflex_00_30"})", ecoflex, 0)), 1e-3);
  const char* mooney = R"({"model": "mooney_rivlin", "C": ["80 kPa", "20 kPa"]})";
  EXPECT_LT(record_error("mooney", uniaxial_error(
                                       mooney, [](double) { return 8e4; }, 2e4)),
            1e-3);
}

/// A bar that rings along its length, in its first mode.
Simulation ringing_bar(double viscosity, int steps_a_period) {
  const double period = 4 * 0.1 / std::sqrt(young / 1000);
  Simulation simulation(scene_of(R"(
    "integrator": "bdf2", "dt": $, "contact": {"bodies": "off"}, "solver": {"tolerance": 1e-8},
    "bodies": [{"name": "bar", "material": "own", "pixels": {"grid": [20, 1], "size": [0.1, 0.005], "center": [0.05, 0]}}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "bar", "nodes": {"side": "left"}}],
    "probes": [{"name": "end", "type": "displacement", "body": "bar", "nodes": {"side": "right"}}])",
                                 {period / steps_a_period},
                                 fill_in(R"({"E": 1e6, "nu": 0, "viscosity": $})", {viscosity})));
  const Points rest = rest_positions(simulation, "bar");
  Points velocities = Points::Zero(rest.rows(), 2);
  velocities.col(0) = 1e-3 * (rest.col(0).array() * (pi / 0.2)).sin();
  simulation.set_nodes("bar", rest, velocities);
  return simulation;
}

TEST(Viscosity, DampsAFreeVibrationAtItsRate) {
  const double viscosity = 30;
  Simulation simulation = ringing_bar(viscosity, 400);
  const auto next_peak = [&] {
    double peak = 0;
    for (int step = 0; step < 400; ++step) {
      advance(simulation);
      peak = std::max(peak, vector(simulation, "end").x());
    }
    return peak;
  };
  const double first = next_peak();
  const double rate = std::log(first / next_peak()) / (simulation.time() / 2);
  // σ = E ε + 2 η ε̇, so a mode decays at η ω² / E.
  const double omega = 4 * pi / simulation.time();
  EXPECT_LT(std::abs(record("viscous_decay", percent_off(rate, viscosity * omega * omega / young), 2)), 0.5);
}

TEST(Bdf2, ConvergesAtSecondOrder) {
  const auto end_with = [](int steps) {
    Simulation simulation = ringing_bar(30, steps);
    advance(simulation, steps);
    return vector(simulation, "end").x();
  };
  const double coarse = end_with(80);
  const double middle = end_with(160);
  EXPECT_NEAR(record("bdf2_order", std::log2((coarse - middle) / (middle - end_with(320))), 2), 2, 0.1);
}

}  // namespace
}  // namespace pliant::validation
