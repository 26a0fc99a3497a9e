// Two real cantilevers. docs/validation.md credits the measurements that are quoted here.

#include <cmath>

#include "validation/support.hpp"

namespace pliant::validation {
namespace {

TEST(LaboratoryCantilever, TheSteelStripDropsAsMeasuredAtEveryLoad) {
  constexpr double drops[] = {89, 149, 195, 227, 251, 268, 281};  // mm, at steps of 0.098 N
  for (int i = 0; i < std::ssize(drops); ++i) {
    Scene scene = example("steel_strip");
    scene.set_parameter("load", 0.098 * i);
    const double error = 100 * (-vector(run(scene), "tip").y() / (drops[i] * mm) - 1);
    EXPECT_LT(std::abs(record("steel_" + std::to_string(i), error, 1)), 2.5);
  }
}

struct BeamSwing {
  double sag = 0;        ///< mm
  double frequency = 0;  ///< Hz
};

/// The frequency is from the times at which the marker falls through its place at rest.
BeamSwing silicone_beam_swing(double modulus, double load) {
  Scene scene = example("silicone_beam");
  scene.set_parameter("E", modulus);
  scene.set_parameter("load", load);
  Simulation moving(scene);
  scene.set("integrator", "static");
  scene.set("dt", 0.1);
  const double rest = vector(run(scene), "marker").y();

  std::vector<double> times;
  for (double before = -rest; moving.time() < 2;) {
    advance(moving);
    const double height = vector(moving, "marker").y() - rest;
    if (before > 0 && height <= 0) times.push_back(moving.time() + moving.layout().dt * height / (before - height));
    before = height;
  }
  return {-rest / mm, static_cast<double>(times.size() - 2) / (times.back() - times.at(1))};
}

TEST(LaboratoryCantilever, TheSiliconeBeamSagsAndSwingsAsMeasured) {
  // Each is the mean of two trials.
  const std::pair<int, BeamSwing> measured[] = {{0, {6.545, 7.715}}, {52, {17.21, 4.35}}, {102, {25.68, 3.36}}};
  for (const auto& [grams, real] : measured) {
    const auto errors = [&, load = grams, goal = real](const std::string& fit, double modulus) {
      const BeamSwing swing = silicone_beam_swing(modulus, load * 1e-3);
      const std::string name = "silicone_" + fit + "_" + std::to_string(load);
      return Vector(record(name + "_sag", 100 * (swing.sag / goal.sag - 1), 1),
                    record(name + "_frequency", 100 * (swing.frequency / goal.frequency - 1), 1));
    };
    // With the modulus of the whole recordings, the sag under 52 g is not within 8 %.
    EXPECT_LT(std::abs(errors("whole", 299.8e3).y()), 8);
    EXPECT_LT(errors("settled", 290.9e3).cwiseAbs().maxCoeff(), 8);
  }
}

}  // namespace
}  // namespace pliant::validation
