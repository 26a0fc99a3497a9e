// Contact and friction at the default settings.

#include <gmock/gmock.h>

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

const char* const the_ground = R"({"name": "ground", "shape": "ground"})";

/// The furthest that a displacement probe gets from 0 in a run.
double furthest(const Scene& scene, const std::string& probe) {
  Simulation simulation(scene);
  double most = 0;
  for (int step = 0; step < simulation.layout().steps; ++step) {
    advance(simulation);
    most = std::max(most, vector(simulation, probe).norm());
  }
  return most;
}

TEST(Touching, BodiesThatStartSoFeelNoKick) {
  for (const char* kind : {"soft", "rigid"}) {
    for (const double gap : {0.0, 1e-6}) {
      // Without gravity nothing should move at all.
      const Scene scene = scene_of(
          R"("duration": 0.02, "contact": {"body_friction": 0.5}, "bodies": [$, $, $],
        "colliders": [$, {"name": "peg", "shape": "disc", "radius": 0.001, "center": [$, 0.0012]}],
        "probes": [{"name": "low", "type": "displacement", "body": "low"}, {"name": "high", "type": "displacement", "body": "high"}])",
          {block("low", kind, 8, 4, {0, 2 * pixel + gap}), block("high", kind, 8, 4, {0, 6 * pixel + 2 * gap}),
           block("wall", "kinematic", 2, 12, {-5 * pixel - gap, 6 * pixel}), the_ground, 4 * pixel + mm + gap});
      for (const char* probe : {"low", "high"})
        EXPECT_LT(furthest(scene, probe), 1e-8) << kind << " " << gap << " " << probe;
    }
  }
}

TEST(Touching, ABlockFallsFreelyDownASlotThatFitsIt) {
  const Simulation simulation = run(scene_of(R"("gravity": [0, -9.81], "duration": 0.1, "bodies": [$],
    "colliders": [{"name": "left", "shape": "plane", "normal": [1, 0], "origin": [-0.002, 0]},
                  {"name": "right", "shape": "plane", "normal": [-1, 0], "origin": [0.002, 0]}],
    "probes": [{"name": "fall", "type": "displacement", "body": "block"}])",
                                             {block("block", "soft", 8, 8, {0, 0})}));
  EXPECT_TRUE(is_close(vector(simulation, "fall"), {0, -g * 0.01 / 2}, 1e-3));
}

TEST(Touching, EdgesFeelEveryCollider) {
  for (const char* shape : {R"("shape": "disc", "radius": 0.002)", R"("shape": "ellipse", "rx": 0.004, "ry": 0.002)",
                            R"("shape": "box", "rx": 0.001, "ry": 0.002)", R"("shape": "triangle", "radius": 0.002)"}) {
    const Simulation simulation = run(scene_of(R"("gravity": [0, -9.81], "duration": 0.06, "damping": 200,
      "bodies": [{"name": "plank", "kind": "rigid", "pixels": {"grid": [1, 1], "size": [0.04, 0.002], "center": [0, 0.0035]}}],
      "colliders": [{"name": "left", "center": [-0.01, 0], $}, {"name": "right", "center": [0.01, 0], $}],
      "probes": [{"name": "at", "type": "position", "body": "plank"}, {"name": "load", "type": "collider_force"}])",
                                               {shape, shape}));
    EXPECT_NEAR(vector(simulation, "at").y(), 3 * mm, 0.01 * mm) << shape;
    EXPECT_TRUE(is_close(vector(simulation, "load"), {0, -1000 * 80e-6 * g}, 0.01)) << shape;
  }
}

/// The force of a frictionless platen that squeezes a block by a fifth, between it and the ground.
double platen_force(int platen_pixels, const std::string& bystander) {
  const Simulation simulation =
      run(scene_of(R"("integrator": "static", "colliders": [{"name": "ground", "shape": "ground", "mu": 0}],
    "bodies": [$, {"name": "platen", "kind": "kinematic", "pixels": {"grid": [$, 1], "size": [0.02, 0.002], "center": [0, 0.005]}}$],
    "actuators": [{"name": "press", "type": "hold", "body": "platen", "translation": [0, "-0.8 mm * t"]}],
    "probes": [{"name": "force", "type": "reaction", "actuator": "press"}, {"name": "lag", "type": "lag", "actuator": "press"}])",
                   {block("block", "soft", 8, 8, {0, 4 * pixel}), platen_pixels, bystander}, R"({"E": 1000})"));
  EXPECT_EQ(number(simulation, "lag"), 0);
  return -vector(simulation, "force").y();
}

TEST(Touching, APlatenReachesItsTargetHoweverItIsDrawnAndWhateverElseThereIs) {
  // The sides are free: μ (s² − 1) + λ ln(0.8 s) = 0 for the stretch s across.
  const double mu = young / (2 * (1 + poisson));
  const double lambda = 2 * mu * poisson / (1 - 2 * poisson);
  double across = 1;
  for (int i = 0; i < 20; ++i)
    across -= (mu * (across * across - 1) + lambda * std::log(0.8 * across)) / (2 * mu * across + lambda / across);
  const double expected = 8 * pixel * mu * (across * across - 0.64) / 0.8;
  const double force = platen_force(40, "");
  EXPECT_LT(std::abs(record("platen", 100 * (force / expected - 1), 1)), 1.5);
  EXPECT_NEAR(platen_force(1, "") / force, 1, 1e-4);
  const char* const gel =
      R"(, {"name": "gel", "material": "own", "pixels": {"grid": [1, 1], "size": [0.1, 0.1], "center": [1, 1]}})";
  EXPECT_NEAR(platen_force(40, gel) / force, 1, 1e-4);
}

// A rigid cylinder on a half plane, which here is ten half widths deep (Johnson, 1985, section 4.2).
TEST(Touching, HasHertzsWidthAndPeak) {
  constexpr double radius = 0.03;
  constexpr double step = 0.125 * mm;
  const Simulation simulation = run(scene_of(R"("integrator": "static", "dt": 0.25,
    "bodies": [{"name": "bed", "material": "silicone", "pixels": {"grid": [256, 48], "size": [0.032, 0.024], "center": [0, -0.012]}}],
    "colliders": [{"name": "roller", "shape": "disc", "radius": $, "mu": 0, "center": [0, "$ - 0.25 mm * t"]}],
    "actuators": [{"name": "base", "type": "hold", "body": "bed", "nodes": {"side": "bottom"}}],
    "probes": [{"name": "load", "type": "collider_force"}, {"name": "width", "type": "contact_length", "body": "bed"}])",
                                             {radius, radius}));
  const double load = vector(simulation, "load").y();
  const double half_width = std::sqrt(4 * load * radius * (1 - poisson * poisson) / (pi * young));
  const Points x = simulation.positions("bed");
  Eigen::Index middle = 0;
  const double most = -simulation.contact_forces("bed").col(1).minCoeff(&middle);
  const double spacing = x(middle + 49, 0) - x(middle, 0);
  EXPECT_NEAR(spacing, step, 0.1 * step);
  EXPECT_LT(std::abs(record("hertz_width", 100 * (number(simulation, "width") / (2 * half_width) - 1), 1)), 5);
  EXPECT_LT(std::abs(record("hertz_peak", 100 * (most / spacing / (2 * load / (pi * half_width)) - 1), 1)), 5);
}

// Johnson's diametral compression of a cylinder, on the default mesh.
TEST(Touching, ADiscBetweenPlatesHasItsStiffness) {
  constexpr double radius = 0.01;
  const Simulation simulation = run(scene_of(R"("integrator": "static", "dt": 0.25,
    "bodies": [{"name": "disc", "material": "silicone", "shape": {"type": "disc", "radius": 0.01}}],
    "colliders": [{"name": "ground", "shape": "ground", "mu": 0, "height": -0.01},
                  {"name": "plate", "shape": "plane", "mu": 0, "normal": [0, -1], "origin": [0, "0.01 - 0.4 mm * t"]}],
    "probes": [{"name": "load", "type": "collider_force", "collider": "plate"}])",
                                             {}));
  const double length = vector(simulation, "load").y() * (1 - poisson * poisson) / (pi * young);
  const double half_width = std::sqrt(4 * radius * length);
  EXPECT_NEAR(2 * length * (2 * std::log(4 * radius / half_width) - 1) / (0.4 * mm), 1, 0.04);
}

TEST(Touching, ASlightSqueezeIsNotLostInTheGaps) {
  for (const double modulus : {1e6, 2e11}) {
    const Simulation simulation = run(scene_of(R"(
      "integrator": "static", "colliders": [{"name": "ground", "shape": "ground", "mu": 0}],
      "bodies": [{"name": "cube", "material": "own", "pixels": {"grid": [4, 4], "size": [0.01, 0.01], "center": [0, 0.005]}},
                 {"name": "platen", "kind": "kinematic", "pixels": {"grid": [1, 1], "size": [0.02, 0.004], "center": [0, 0.012]}}],
      "actuators": [{"name": "ram", "type": "hold", "body": "platen", "translation": [0, "-0.0001 * t"]}],
      "probes": [{"name": "force", "type": "collider_force"}])",
                                               {}, fill_in(R"({"E": $, "nu": 0})", {modulus})));
    EXPECT_NEAR(-vector(simulation, "force").y() / (modulus * 0.01 * 0.01), 1, 0.025) << modulus;
  }
}

TEST(Touching, AFlatFaceCountsWholeAndItsSidesNot) {
  for (const char* kind : {"soft", "rigid"}) {
    const Simulation simulation =
        run(scene_of(R"("integrator": "static", "gravity": [0, -9.81], "colliders": [$], "bodies": [$],
      "probes": [{"name": "width", "type": "contact_length", "body": "block"}])",
                     {the_ground, block("block", kind, 8, 4, {0, 2 * pixel})}));
    EXPECT_NEAR(number(simulation, "width"), 8 * pixel, 0.1 * pixel) << kind;
  }
}

TEST(Touching, AFrictionlessStackStaysPut) {
  const Scene scene = scene_of(R"("gravity": [0, -9.81], "dt": 0.01, "duration": 3, "bodies": [$, $, $],
    "colliders": [{"name": "ground", "shape": "ground", "mu": 0}], "probes": [{"name": "top", "type": "displacement", "body": "c"}])",
                               {block("a", "soft", 40, 2, {0, pixel}), block("b", "soft", 40, 2, {0, 3 * pixel}),
                                block("c", "soft", 40, 2, {0, 5 * pixel})});
  EXPECT_LT(furthest(scene, "top"), 5e-6);
}

TEST(Sticking, LastsOnTheGroundAndOnABodyInTimeAndAtRest) {
  for (const char* keys : {R"("damping": 50)", R"("integrator": "static")"}) {
    for (const char* kind : {"soft", "rigid"}) {
      for (const double floor : {0.0, 2 * pixel}) {
        Simulation simulation(
            scene_of(R"js($, "dt": 0.05, "duration": 100, "contact": {"body_friction": 0.5}, "colliders": [$],
          "gravity": ["9.81 * sin(24 deg * ramp(t, 0, 1))", "-9.81 * cos(24 deg * ramp(t, 0, 1))"], "bodies": [$, $],
          "probes": [{"name": "moved", "type": "displacement", "body": "block"}])js",
                     {keys, the_ground, block("block", kind, 12, 4, {0, 2 * pixel + floor}),
                      block("slab", "kinematic", 30, 2, {floor > 0 ? 0 : -1.0, pixel})}));
        advance(simulation, 40);
        const double early = vector(simulation, "moved").x();
        simulation.run();
        EXPECT_LT(early, 2e-6) << keys << kind << floor;
        EXPECT_NEAR(vector(simulation, "moved").x(), early, 2e-8) << keys << kind << floor;
      }
    }
  }
}

TEST(Sliding, StopsWhereCoulombSaysOnACoarseOrAFineFloor) {
  for (const int columns : {1, 120}) {
    const Simulation simulation =
        run(scene_of(R"("gravity": [0, -9.81], "duration": 0.15, "contact": {"body_friction": 0.4},
      "bodies": [{"name": "puck", "velocity": [0.3, 0], "pixels": {"grid": [10, 2], "size": [0.02, 0.004], "center": [0, 0.002]}},
                 {"name": "floor", "kind": "kinematic", "pixels": {"grid": [$, 1], "size": [0.12, 0.002], "center": [0, -0.001]}}],
      "probes": [{"name": "way", "type": "displacement", "body": "puck"}])",
                     {columns}));
    EXPECT_NEAR(vector(simulation, "way").x() / (0.09 / (2 * 0.4 * g)), 1, 0.01) << columns;
  }
}

TEST(Sliding, BetweenBodiesMakesNoTorque) {
  const auto turn_with = [](const char* law) {
    return number(
        run(scene_of(
            R"js("duration": 0.1, "contact": {"body_friction": 0.5, "law": "$", "dhat": 5e-5}, "bodies": [$, $],
      "actuators": [{"name": "tie", "type": "spring", "body": "a", "at": [0, -0.00105], "to": {"body": "b", "at": [0.0005, 0.00105]},
                     "stiffness": 2e4, "length": "2.15 mm * (1 - 2 * t)"}],
      "probes": [{"name": "turn", "type": "angle", "body": "b"}])js",
            {law, block("a", "soft", 10, 4, {0, -2.1 * pixel}), block("b", "soft", 10, 4, {pixel, 2.1 * pixel})})),
        "turn");
  };
  EXPECT_LT(std::abs(turn_with("auto")), 0.02);
  EXPECT_GT(std::abs(turn_with("diff2dfem")), 0.2) << "the scene should show a couple where there is one";
}

}  // namespace
}  // namespace pliant::validation
