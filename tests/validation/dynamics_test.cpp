// Motion against backward Euler worked by hand, and the example robots against what is known of them.

#include <complex>

#include "validation/closed_forms.hpp"

namespace pliant::validation {
namespace {

// Errors of velocity add up where nothing damps them: at worst, to the tolerance times the number of steps. So three
// of these rows are measured with this setting too.
const std::string tight = R"("tolerance": 1e-8)";

/// The error of the distance that a free block falls in 100 steps.
double fall_error(const std::string& kind, const std::string& solver, bool may_be_unconverged = false) {
  const Scene scene = classic_scene(R"(
    "gravity": [0, -9.81], "dt": "1 ms", "duration": 0.1, "solver": {$}, "bodies": [$],
    "probes": [{"name": "moved", "type": "displacement", "body": "block"}])",
                                    {solver, block("block", kind, 16, 12, {0, 0.05})});
  // What a starved solver reaches depends on the elements, so those figures are taken on Diff_2D_FEM's.
  Simulation simulation(may_be_unconverged ? on_linear_triangles(scene, "alternate") : scene);
  may_be_unconverged ? simulation.run() : advance(simulation, 100);
  return -vector(simulation, "moved").y() / (g * 1e-6 * 100 * 101 / 2) - 1;
}

TEST(FreeBodies, FallAsBackwardEulerSays) {
  EXPECT_LT(record_error("fall_rigid_tight", fall_error("rigid", tight)), rounding);
  EXPECT_LT(record_error("fall_rigid", fall_error("rigid", "")), 1e-9);
  EXPECT_LT(record_error("fall_soft", fall_error("soft", "")), 1e-9);
}

TEST(FreeBodies, FallUnderConjugateGradientsOnlyWithRigidModesOrManyIterations) {
  for (const int count : {5, 20, 150}) {
    const std::string solver = fill_in(R"("method": "pncg", "max_iterations": $)", {count});
    const auto name = [&](const char* row) { return fill_in("pncg_fall_$_$", {row, count}); };
    EXPECT_LT(record_error(name("rigid"), fall_error("rigid", solver)), 1e-9);
    EXPECT_LT(record_error(name("soft"), fall_error("soft", solver, true)), 3e-9);
    const double nodal = fall_error("soft", solver + R"(, "rigid_modes": false)", true);
    record(name("nodal"), 100 * nodal, 1);
    EXPECT_EQ(std::abs(nodal) < 0.003, count == 150);
  }
}

/// How far the nodes of a block that spins and drifts are from their places after 200 steps.
double spin_error(const std::string& solver) {
  const double dt = 1e-3;
  const Vector center(0, 0.05);
  const Simulation simulation = run(classic_scene(R"(
    "dt": $, "duration": 0.2, "solver": {$},
    "bodies": [{"name": "block", "kind": "rigid", "material": "silicone", "velocity": [0.1, 0], "omega": 20,
                "pixels": {"grid": [16, 12], "size": ["8 mm", "6 mm"], "center": $}}],
    "probes": [{"name": "angle", "type": "angle", "body": "block"}])",
                                                  {dt, solver, center}));
  // Each step carries the nodes on in straight lines, and then takes the nearest rigid motion.
  double angle = 0;
  double turn = std::atan(20 * dt);
  for (int step = 0; step < 200; ++step) {
    angle += turn;
    turn = std::atan2(std::sin(turn), 2 - std::cos(turn));
  }
  const auto motion = [&](const Vector& rest) -> Vector {
    return center + Vector(0.1 * 0.2, 0) + rotation(angle) * (rest - center);
  };
  EXPECT_NEAR(number(simulation, "angle"), angle, 0.01);  // past half a turn, so the probe has unwrapped it
  return distance_from(simulation, "block", motion);
}

TEST(FreeBodies, ARigidOneSpinsAndDriftsAsBackwardEulerSays) {
  EXPECT_LT(record_error("spin_tight", spin_error(tight)), 3e-8);
  const double motion = 0.2 * mm;  // of a corner, in a step
  EXPECT_LT(record_error("spin", spin_error("")), 200 * default_tolerance * motion);
}

TEST(FreeBodies, DampingSlowsThemExponentially) {
  for (const char* kind : {"rigid", "soft"}) {
    Simulation simulation(classic_scene(R"("dt": "5 ms", "damping": 30, "bodies": [$],
                                      "probes": [{"name": "velocity", "type": "velocity", "body": "block"}])",
                                        {block("block", kind, 4, 3, {0, 0})}));
    simulation.set_pose("block", {.velocity = {0.3, -0.1}});
    advance(simulation, 20);
    EXPECT_TRUE(is_close(vector(simulation, "velocity"), std::exp(-30 * 0.1) * Vector(0.3, -0.1), default_tolerance))
        << kind;
  }
}

/// A rigid bar of 24 × 4 pixels, hung from the middle of one end and let go 10° from the direction of gravity.
struct Pendulum {
  static constexpr double dt = 0.5e-3;
  static constexpr double amplitude = 10 * degree;
  static constexpr double length = 24 * pixel;
  static constexpr double width = 4 * pixel;
  /// g M d / I. Lumping the mass at the nodes adds pixel² / 6 along each axis to the square of the radius of gyration.
  static constexpr double rate_squared =
      g * length / 2 / (length * length / 3 + width * width / 12 + pixel * pixel / 3);

  Pendulum(const std::string& support, const std::string& solver) {
    Simulation simulation(classic_scene(
        R"(
      "gravity": $, "dt": $, "solver": {$}, "bodies": [$], "actuators": [{"name": "support", "body": "bar", $}],
      "probes": [{"name": "angle", "type": "angle", "body": "bar"}])",
        {Vector(g * direction(-amplitude)), dt, solver, block("bar", "rigid", 24, 4, {length / 2, 0}), support}));
    for (int step = 0; step < 300; ++step) {
      advance(simulation);
      angles.push_back(number(simulation, "angle") + amplitude);
      opening = std::max(opening, simulation.positions("bar").row(simulation.layout().actuators[0].nodes[0]).norm());
    }
  }

  /// Twice the time between the first two passes through the lowest point.
  [[nodiscard]] double period() const {
    std::vector<double> passes;
    for (int k = 0; k + 1 < std::ssize(angles); ++k) {
      if (angles[k] * angles[k + 1] < 0) passes.push_back(dt * (k + angles[k] / (angles[k] - angles[k + 1])));
    }
    return 2 * (passes.at(1) - passes.at(0));
  }

  /// The largest difference from backward Euler on the bar's direction alone, over the amplitude.
  [[nodiscard]] double swing_error() const {
    std::complex<double> now = std::polar(1.0, amplitude);
    std::complex<double> before = now;
    double worst = 0;
    for (const double angle : angles) {
      const double next = std::arg(2.0 * now - before + dt * dt * rate_squared);
      before = std::exchange(now, std::polar(1.0, next));
      worst = std::max(worst, std::abs(angle - next));
    }
    return worst / amplitude;
  }

  std::vector<double> angles;  ///< from the direction of gravity
  double opening = 0;
};

TEST(Pendulum, OnAPinHasThePeriodOfAPhysicalPendulum) {
  const std::string pin = R"("type": "pin", "at": [0, 0])";
  const Pendulum pendulum(pin, tight);
  const double period = 2 * pi / std::sqrt(Pendulum::rate_squared) * (1 + std::pow(Pendulum::amplitude, 2) / 16);
  EXPECT_LT(record_error("pendulum_tight", pendulum.period() / period - 1), 5.5e-7);
  EXPECT_LT(record_error("pendulum", Pendulum(pin, "").period() / period - 1), 300 * default_tolerance);
  EXPECT_LT(record_error("pendulum_swing", pendulum.swing_error()), 1e-6);
  EXPECT_LT(record_error("pin_opening", pendulum.opening), 3e-10);
}

TEST(Pendulum, OnOneHeldNodeSwingsTheSame) {
  const Pendulum pendulum(R"("type": "hold", "nodes": {"near": [0, 0]})", tight);
  EXPECT_LT(pendulum.swing_error(), 1e-6);
  EXPECT_LT(pendulum.opening, 1e-15);
}

TEST(Robots, TheForearmSettlesWhereItsMomentsBalance) {
  const Simulation simulation = run(example("muscle_arm"));
  const Vector insertion(10 * mm, 2 * mm);
  const Vector anchor(0, 30 * mm);
  const auto muscle = [&](double angle) -> Vector {
    const Vector span = anchor - rotation(angle) * insertion;
    return 2000 * (span.norm() - 0.8 * (anchor - insertion).norm()) * span.normalized();
  };
  const auto moment = [&](double angle) {
    const double weight = density * 40 * mm * 4 * mm * g;
    return (rotation(angle + pi / 2) * insertion).dot(muscle(angle)) - weight * 20 * mm * std::cos(angle);
  };
  const double angle = root_of(moment, 0, 1);
  EXPECT_LT(record_error("forearm", (number(simulation, "angle") - angle) / degree), 0.01);
  EXPECT_NEAR(number(simulation, "pull") / muscle(angle).norm(), 1, 1e-3);
}

/// The error in percent of the tip's rise, against a beam under a uniformly distributed couple.
double magnetic_beam_error(Scene scene) {
  const double field = 0.5e-3;
  scene.set_parameter("B", field);
  scene.set("integrator", "static");
  scene.set("dt", 0.5);
  scene.set("duration", 2);
  const double rise = 1e5 * field * 2 * mm * std::pow(30 * mm, 3) / (3 * plane_modulus * std::pow(2 * mm, 3) / 12);
  return 100 * (vector(run(scene), "tip").y() / rise - 1);
}

TEST(Robots, TheMagneticBeamFollowsBeamTheoryInAWeakField) {
  EXPECT_LT(std::abs(record("magnetic", magnetic_beam_error(example("magnetic_beam")), 1)), 1);
  // Linear triangles are no stiffer than under a tendon.
  EXPECT_LT(std::abs(record("magnetic_rising", magnetic_beam_error(diff2dfem_example("magnetic_beam")), 1)), 8.85);
}

/// Millimetres in one cycle, with the barrier's reach at this fraction of a pixel.
double crawler_advance(int fraction) {
  const double reach = 0.75 * mm / fraction;
  Scene scene = diff2dfem_example("crawler");
  scene.set("contact.dhat", reach);
  scene.set("colliders[0].height", -0.9 * reach);
  return vector(run(scene), "advance").x() / mm;
}

TEST(Robots, TheCrawlersStrideConvergesAsTheBarrierNarrows) {
  std::vector<double> strides;
  for (const int fraction : {1, 2, 4, 8, 16}) {
    strides.push_back(record(fill_in("crawler_$", {fraction}), crawler_advance(fraction), 2));
  }
  // There is no closed form, but the error is in proportion to dhat, and tests/expected.json has the stride at 1/8.
  for (int k = 2; k < std::ssize(strides); ++k) {
    EXPECT_NEAR((strides[k] - strides[k - 1]) / (strides[k - 1] - strides[k - 2]), 0.5, 0.1) << k;
  }
  EXPECT_NEAR(strides[3], 1.130, 0.023);
  EXPECT_NEAR(record("crawler_excess", 100 * (strides[0] / strides[4] - 1), 0), 60, 10);
}

/// How far the block comes up, in percent of the pads' lift.
double block_lift(const std::string& contact, double friction) {
  Scene scene = diff2dfem_example("pinch_and_lift");
  scene.set("contact.bodies", contact);
  scene.set_parameter("mu", friction);
  return 100 * vector(run(scene), "lift").y() / (4 * mm);
}

TEST(Robots, TheGripperLiftsWithFrictionAndNotWithout) {
  EXPECT_NEAR(record("pinch_ipc_rough", block_lift("ipc", 0.8), 1), 100, 0.45);
  EXPECT_NEAR(record("pinch_ipc_smooth", block_lift("ipc", 0), 1), 0, 0.35);
}

TEST(Robots, TheGripperLiftsWithNodeContactToo) {
  EXPECT_NEAR(record("pinch_node_rough", block_lift("node", 0.8), 1), 100, 3.55);
  EXPECT_NEAR(record("pinch_node_smooth", block_lift("node", 0), 1), 0, 1.5);
}

}  // namespace
}  // namespace pliant::validation
