// The situations in which contact solvers are known to fail. Pixels are 1 mm wide.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "pliant/definitions.hpp"
#include "properties/watch.hpp"

namespace pliant::test {
namespace {

constexpr double mm = 1e-3;
constexpr double pi = std::numbers::pi;

class HardCase : public testing::TestWithParam<const char*> {
 protected:
  static Scene scene_with(const std::string& members) {
    Scene scene = scene_of(members);
    scene.set("solver.method", GetParam());
    return scene;
  }
};

INSTANTIATE_TEST_SUITE_P(, HardCase, testing::Values("auto", "newton"), [](const auto& test) { return test.param; });

const char* const bullet = R"(
  "dt": "1 ms", "duration": "8 ms",
  "bodies": [{"name": "bullet", "mu": 0.3, "velocity": [20, 0], "pose": {"angle": 0.3},
              "pixels": {"grid": [4, 4], "size": ["4 mm", "4 mm"], "center": ["-10 mm", 0]}}])";

TEST_P(HardCase, AnImpactAtTwentyPixelsAStepStopsAtAThinCollider) {
  for (const char* kind : {"soft", "rigid"}) {
    SCOPED_TRACE(kind);
    Scene scene = scene_with(bullet);
    scene.set("bodies[0].kind", kind);
    scene.add(parts::Collider{.name = "foil", .shape = "box", .rx = 0.05 * mm, .ry = 1});
    watch(scene, [](const Simulation& now) { EXPECT_LT(now.positions("bullet").col(0).maxCoeff(), 0); });
  }
}

TEST_P(HardCase, AnImpactAtTwentyPixelsAStepStopsAtABodyOnePixelThick) {
  for (const char* kind : {"soft", "rigid"}) {
    for (const char* sheet_kind : {"soft", "rigid", "kinematic"}) {
      SCOPED_TRACE(std::string(kind) + " on " + sheet_kind);
      Scene scene = scene_with(bullet);
      scene.set("bodies[0].kind", kind);
      scene.add(parts::Body{
          .name = "sheet", .kind = sheet_kind, .mu = 0.3, .pixels = {.size = {mm, 24 * mm}, .grid = {1, 24}}});
      scene.add(parts::Hold{"frame", "sheet", {.indices = {{0, 24, 25, 49}}}});
      watch(scene, [](const Simulation& now) {
        EXPECT_LT(now.positions("bullet").col(0).maxCoeff(), now.positions("sheet").col(0).maxCoeff());
      });
    }
  }
}

TEST_P(HardCase, AColliderAtTwentyPixelsAStepCarriesABodyAlong) {
  Scene scene = scene_with(bullet);
  scene.set("bodies[0].velocity[0]", 0.0);
  scene.add(parts::Collider{.name = "bat", .shape = "box", .center = {"-20 * t", 0}, .rx = 0.05 * mm, .ry = 1});
  watch(scene, [](const Simulation& now) {
    EXPECT_NEAR(now.collider_position("bat").x(), -20 * now.time(), 1e-12);
    EXPECT_LT(now.positions("bullet").col(0).maxCoeff(), -20 * now.time());
  });
}

TEST_P(HardCase, CornerMeetsCornerHeadOn) {
  for (const double speed : {0.2, 2.0, 20.0}) {
    for (const char* kind : {"soft", "rigid"}) {
      SCOPED_TRACE(std::string(kind) + " at " + std::to_string(speed) + " m/s");
      Scene scene = scene_with(R"("dt": "1 ms", "duration": "12 ms")");
      for (const double side : {-1, 1}) {
        const std::string name = side < 0 ? "low" : "high";
        const double centre = side * 2.5 * mm;
        scene.add(parts::Body{.name = name,
                              .kind = kind,
                              .pixels = {.size = {4 * mm, 4 * mm}, .center = {centre, centre}, .grid = {4, 4}},
                              .velocity = {-side * speed / 2, -side * speed / 2}});
        scene.add(parts::Probe{name, "velocity", name});
      }
      const Simulation after = watch(scene);
      EXPECT_LT((after.probe("low") + after.probe("high")).norm(), 1e-3 * speed) << "momentum is kept";
      // Within a step that is longer than they are, they can slip round each other and lose no speed.
      if (speed * 1e-3 > 4 * mm) continue;
      EXPECT_LT(after.probe("low").norm(), 0.99 * speed / std::numbers::sqrt2) << "they have met";
    }
  }
}

TEST_P(HardCase, ACornerLandsOnTheApexOfATriangle) {
  Scene scene = scene_with(R"(
    "dt": "1 ms", "duration": "10 ms",
    "bodies": [{"name": "diamond", "velocity": [0, -2], "pose": {"angle": "45 deg"},
                "pixels": {"grid": [4, 4], "size": ["4 mm", "4 mm"], "center": [0, "8 mm"]}}],
    "colliders": [{"name": "spike", "shape": "triangle", "radius": 0.004, "center": [0, 0]}],
    "probes": [{"name": "speed", "type": "velocity", "body": "diamond"}])");
  EXPECT_GT(watch(scene).probe("speed").y(), -1.9) << "they have met";
}

/// The height of the band's lower surface where it passes x.
double height_at(const Points& band, double x) {
  for (int i = 0; i + 2 < band.rows(); i += 2) {
    if (band(i, 0) <= x && x <= band(i + 2, 0)) return band(i, 1);
  }
  return std::numeric_limits<double>::quiet_NaN();
}

TEST_P(HardCase, AThinBandIsWovenBetweenPegsAndPulledThrough) {
  for (const double mu : {0.0, 0.5}) {
    SCOPED_TRACE("mu = " + std::to_string(mu));
    Scene scene = scene_with(R"json(
      "dt": "2 ms", "duration": "80 ms", "damping": 50,
      "bodies": [{"name": "band", "pixels": {"grid": [48, 1], "size": ["48 mm", "0.5 mm"], "center": ["-4 mm", 0]}}],
      "actuators": [{"name": "grip", "type": "hold", "body": "band", "nodes": {"side": "right"},
                     "translation": ["6 mm * ramp(t, 0.04, 0.08)", 0]}])json");
    for (const int peg : {-1, 0, 1}) {
      const parts::Signal height = peg == 0 ? "2 mm - 5 mm * ramp(t, 0, 0.04)" : "-2 mm";
      scene.add(parts::Collider{.name = "peg" + std::to_string(peg + 1),
                                .shape = "disc",
                                .center = {6 * mm * peg, height},
                                .radius = 1.5 * mm,
                                .mu = mu});
    }
    watch(scene, [](const Simulation& now) {
      const Points band = now.positions("band");
      EXPECT_GT(height_at(band, -6 * mm), -2 * mm);
      EXPECT_LT(height_at(band, 0), now.collider_position("peg1").y());
      EXPECT_GT(height_at(band, 6 * mm), -2 * mm);
    });
  }
}

TEST_P(HardCase, WithoutFrictionABlockSlidesOnForEver) {
  for (const bool is_on_a_body : {false, true}) {
    SCOPED_TRACE(is_on_a_body ? "on a body" : "on the ground");
    Scene scene = scene_with(R"(
      "dt": "2 ms", "duration": 0.1, "gravity": [0, -9.81],
      "bodies": [{"name": "block", "mu": 1, "velocity": [0.1, 0],
                  "pixels": {"grid": [4, 3], "size": ["4 mm", "3 mm"], "center": ["-5 mm", "1.7 mm"]}}],
      "probes": [{"name": "speed", "type": "velocity", "body": "block"},
                 {"name": "friction", "type": "contact_force", "body": "block", "part": "friction"}])");
    if (is_on_a_body) {
      scene.add(parts::Body{.name = "floor",
                            .kind = "kinematic",
                            .mu = 0,
                            .pixels = {.size = {20 * mm, mm}, .center = {0, -mm / 2}, .grid = {20, 1}}});
    } else {
      scene.add(parts::Collider{.name = "floor", .shape = "ground", .height = 0, .mu = 0});
    }
    const Simulation after = watch(scene, [](const Simulation& now) {
      EXPECT_NEAR(now.probe("speed").x(), 0.1, 1e-4);
      EXPECT_EQ(now.probe("friction").norm(), 0);
    });
    const double weight = 1000 * 12 * mm * mm * 9.81;
    EXPECT_NEAR(after.contact_forces("block").col(1).sum(), weight, 0.01 * weight);
  }
}

const char* const bar = R"(
  "dt": "1 ms", "duration": 0.2,
  "bodies": [{"name": "bar", "pixels": {"grid": [8, 2], "size": ["8 mm", "2 mm"]}}],
  "probes": [{"name": "angle", "type": "angle", "body": "bar"}])";

TEST_P(HardCase, AFreeBodyTurnsPastHalfATurn) {
  for (const char* kind : {"soft", "rigid"}) {
    SCOPED_TRACE(kind);
    Scene scene = scene_with(bar);
    scene.set("bodies[0].kind", kind);
    scene.set("bodies[0].omega", 50);
    watch(scene, [](const Simulation& now) { EXPECT_NEAR(now.probe("angle")[0] / (50 * now.time()), 1, 0.002); });
  }
}

TEST_P(HardCase, AHeldBodyIsTurnedPastHalfATurn) {
  for (const char* kind : {"soft", "rigid", "kinematic"}) {
    for (const double per_step : {0.1, 1.0, -3.0}) {
      SCOPED_TRACE(std::string(kind) + " by " + std::to_string(per_step) + " a step");
      Scene scene = scene_with(bar);
      scene.set("bodies[0].kind", kind);
      scene.set(parts::Settings{.dt = 0.05, .duration = 2, .integrator = "euler"});
      scene.add(parts::Hold{"axle", "bar", {.side = "left"}, {}, std::to_string(per_step) + " * t / 0.05"});
      watch(scene,
            [&](const Simulation& now) { EXPECT_NEAR(now.probe("angle")[0], per_step * now.time() / 0.05, 0.01); });
    }
  }
}

TEST_P(HardCase, AOnePixelChamberUnderSuctionClosesWithoutFolding) {
  for (const char* suction : {"-5 MPa * ramp(t, 0, 0.04)", "-5 MPa"}) {
    SCOPED_TRACE(suction);
    Scene scene = scene_with(R"(
      "dt": "2 ms", "duration": 0.05,
      "bodies": [{"name": "cell", "pixels": {"rows": ["#####", "#####", "##.##", "#####", "#####"], "size": ["5 mm", "5 mm"]}}],
      "probes": [{"name": "area", "type": "chamber_area", "actuator": "pump"}])");
    scene.add(parts::Pressure{"pump", "cell", suction});
    const Simulation after = watch(scene, [](const Simulation& now) { EXPECT_GT(now.probe("area")[0], 0); });
    EXPECT_LT(after.probe("area")[0], 0.05 * mm * mm);
  }
}

TEST_P(HardCase, AHingeCannotFoldThroughItself) {
  for (const char* rows : {R"([".#", "#."])", R"(["..##", "..##", "##..", "##.."])"}) {
    for (const double sense : {-1, 1}) {
      SCOPED_TRACE(std::string(rows) + (sense < 0 ? " clockwise" : " counter-clockwise"));
      Scene scene = scene_with(R"("dt": "2 ms", "duration": 0.04,
        "bodies": [{"name": "hinge", "pixels": {"size": ["4 mm", "4 mm"], "rows": )" +
                               std::string(rows) + "}}]");
      scene.add(parts::Hold{"clamp", "hinge", {.box = {{-2 * mm, -2 * mm}, {0, 0}}}});
      // The field would turn the flap through 170°; it lies flat on the other half at 90°.
      const parts::Corners flap{{0, 0}, {2 * mm, 2 * mm}};
      scene.add(parts::Magnet{"motor", "hinge", {.box = flap}, {1e5, 0}, {-0.1, sense * 0.0176}});
      scene.add(parts::Probe{"angle", "angle", "hinge", {.box = flap}});
      EXPECT_NEAR(watch(scene).probe("angle")[0], sense * pi / 2, 0.15);
    }
  }
}

// The ram starts 1 mm from the wall, is sent 8 mm, and is called back.
const char* const ram = R"(
  "dt": "2 ms", "duration": 0.06,
  "bodies": [{"name": "ram", "pixels": {"grid": [4, 4], "size": ["4 mm", "4 mm"], "center": ["-3 mm", 0]}}],
  "colliders": [{"name": "wall", "shape": "plane", "normal": [-1, 0], "origin": [0, 0]}],
  "signals": {"stroke": {"keyframes": [[0, 0], [0.02, "8 mm"], [0.03, "8 mm"], [0.05, 0]]}},
  "probes": [{"name": "lag", "type": "lag", "actuator": "drive"}])";

bool is_at_full_stroke(const Simulation& now) { return now.time() > 0.021 && now.time() < 0.031; }

TEST_P(HardCase, ADriveStallsAtAQuarterOfDhatAndLags) {
  for (const char* kind : {"soft", "rigid", "kinematic"}) {
    SCOPED_TRACE(kind);
    Scene scene = scene_with(ram);
    scene.set("bodies[0].kind", kind);
    scene.add(parts::Hold{"drive", "ram", {}, {"stroke", 0}});
    const Simulation after = watch(scene, [](const Simulation& now) {
      if (!is_at_full_stroke(now)) return;
      const double dhat = now.layout().dhat;
      EXPECT_NEAR(-now.positions("ram").col(0).maxCoeff(), dhat / 4, 0.01 * dhat);
      EXPECT_NEAR(now.probe("lag")[0], 7 * mm + dhat / 4, 0.01 * dhat);
    });
    EXPECT_THAT(after.probe_warnings(),
                testing::ElementsAre(testing::StartsWith(R"(hold "drive" stalled at t = 0.004 s)")));
    EXPECT_LT(after.probe("lag")[0], 1e-9 * mm);
  }
}

TEST_P(HardCase, ADriveCrushesItsOwnBodyAgainstAWall) {
  Scene scene = scene_with(ram);
  scene.add(parts::Hold{"drive", "ram", {.side = "left"}, {"stroke", 0}});
  const Simulation after = watch(scene, [](const Simulation& now) {
    if (!is_at_full_stroke(now)) return;
    EXPECT_NEAR(now.probe("lag")[0], 3 * mm, now.layout().dhat) << "only the held face cannot give way";
  });
  EXPECT_LT(after.probe("lag")[0], 1e-9 * mm);
}

TEST_P(HardCase, APressCrushesAnotherBodyAgainstAWall) {
  Scene scene = scene_with(ram);
  scene.add(parts::Body{.name = "press",
                        .kind = "kinematic",
                        .pixels = {.size = {mm, 24 * mm}, .center = {-6 * mm, 0}, .grid = {1, 24}}});
  scene.add(parts::Hold{"drive", "press", {}, {"5 / 8 * stroke", 0}});
  const Simulation after = watch(scene, [](const Simulation& now) { EXPECT_EQ(now.probe("lag")[0], 0); });
  EXPECT_THAT(after.probe_warnings(), testing::IsEmpty()) << "it has left an eighth of the body's height";
}

TEST_P(HardCase, AChamberThatInflatesWithoutBoundIsNamedAndTheStateIsKept) {
  const Scene scene = scene_with(R"json(
    "dt": "5 ms", "damping": 500,
    "bodies": [{"name": "balloon", "pixels": {"rows": ["#####", "#...#", "#...#", "#...#", "#####"], "size": ["5 mm", "5 mm"]}}],
    "actuators": [{"name": "pump", "type": "pressure", "body": "balloon", "pressure": "2 MPa * ramp(t, 0, 0.2)"}])json");
  const Referee referee(scene);
  Simulation simulation(scene);
  std::string hash;
  double time = 0;
  try {
    while (time < 0.5) {
      simulation.step();
      ASSERT_EQ(referee.fault(simulation), "");
      hash = simulation.state_hash();
      time = simulation.time();
    }
    FAIL() << "it held twice its modulus";
  } catch (const SolveError& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("pump")", error.what());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "inflates without bound at t = ", error.what());
  }
  EXPECT_EQ(simulation.state_hash(), hash);
  EXPECT_EQ(simulation.time(), time);

  simulation.command("pump", "pressure", 0);
  for (int i = 0; i < 20; ++i) simulation.step();
  EXPECT_EQ(referee.fault(simulation), "");
  EXPECT_LT(simulation.field("balloon", Field::strain).maxCoeff(), 1e-3) << "it can be let down again";
}

TEST_P(HardCase, AFreeBodyAtRestConvergesThoughRoundingMovesItByMoreThanTheTolerance) {
  const Simulation simulation = watch(scene_with(R"(
    "dt": 0.5, "duration": 4, "damping": 1000, "integrator": "euler", "solver": {"tolerance": 1e-6},
    "bodies": [{"name": "body", "pixels": {"rows": ["##..", "####", "####"], "size": ["4 mm", "3 mm"]}}],
    "actuators": [{"name": "sea", "type": "pressure", "body": "body", "pressure": "1.2 MPa", "ambient": true}])"));
  EXPECT_LT(simulation.velocities("body").cwiseAbs().maxCoeff(), 1e-9);
}

TEST_P(HardCase, AStiffBodyTurnsFarInOneLongStepInFewIterations) {
  for (const char* kind : {"soft", "rigid"}) {
    Scene scene = scene_with(R"(
      "gravity": [0, -9.81], "dt": 0.5, "duration": 4, "integrator": "euler",
      "bodies": [{"name": "plate", "pixels": {"grid": [8, 6], "size": ["8 mm", "6 mm"]}}],
      "actuators": [{"name": "nail", "type": "pin", "body": "plate", "at": ["-4 mm", "3 mm"]}],
      "probes": [{"name": "angle", "type": "angle", "body": "plate"}])");
    scene.set("bodies[0].kind", kind);
    const Simulation simulation = watch(scene);
    EXPECT_NEAR(simulation.probe("angle")[0], -std::atan2(4, 3), 1e-3) << kind;
    EXPECT_LT(simulation.statistics().iterations, 100) << kind;
  }
}

}  // namespace
}  // namespace pliant::test
