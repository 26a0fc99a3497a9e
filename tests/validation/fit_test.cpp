// Fits against closed forms: a mass on a spring, whose data are made here.

#include "fitting/fit.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include "pliant/error.hpp"
#include "search/random.hpp"

namespace pliant::fitting {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

/// A block of 100 g hangs from a spring, and is let go at t = 0.
Scene hanging_block(bool is_static) {
  Scene scene = Scene::parse(R"json({
    "pliant": 2, "depth": "10 mm", "dt": "1 ms", "duration": 1, "integrator": "bdf2",
    "parameters": {"k": {"value": 100, "min": 90, "max": 110, "unit": "N/m"}, "drag": 2, "pull": "1 N", "gain": 1,
                   "bias": "0 N", "idle": 1, "cells": 1},
    "damping": "drag",
    "materials": {"lead": {"density": 1e5}},
    "bodies": [{"name": "block", "kind": "rigid", "material": "lead", "pixels": {"grid": [2, 2], "size": [0.01, 0.01], "refine": "cells"}}],
    "actuators": [
      {"name": "coil", "type": "spring", "body": "block", "at": [0, 0], "to": {"at": [0, 0.1]}, "stiffness": "k"},
      {"name": "load", "type": "force", "body": "block", "force": [0, "-gain * pull - bias"]}],
    "probes": [{"name": "at", "type": "displacement", "body": "block"}, {"name": "force", "type": "tension", "actuator": "coil"}]
  })json");
  if (is_static) {
    scene.set("integrator", "static");
    scene.set("dt", 0.5);
  }
  return scene;
}

/// The step response at k = 100 N/m and a drag of 2 / s, with the half step by which the load's onset lags.
double swing_at(double time) {
  const double omega = std::sqrt(1000.0 - 1), t = time - 0.0005;
  return -0.01 * (1 - std::exp(-t) * (std::cos(omega * t) + std::sin(omega * t) / omega));
}

class Fit : public ::testing::Test {
 protected:
  Result fitted(const Scene& scene, std::vector<Data> data, std::vector<Varied> varied) {
    warnings_.clear();
    return fit(scene, {.data = std::move(data), .varied = std::move(varied), .warn = [&](const std::string& warning) {
                         warnings_.push_back(warning);
                       }});
  }
  Result at_rest(const std::string& table, std::vector<Varied> varied, Texts maps = {}) {
    return fitted(hanging_block(true), {{"a.csv", table, std::move(maps)}}, std::move(varied));
  }
  void expect_refusal(const std::string& table, const std::string& text, const Texts& maps = {}) {
    EXPECT_THAT([&] { at_rest(table, {{"k"}}, maps); }, ThrowsMessage<InputError>(HasSubstr(text))) << table;
  }

  Texts warnings_;
};

TEST_F(Fit, FindsARingingRecordFromThreeTimesOff) {
  search::Random random(1);
  std::ostringstream table;
  table << "Time (ms),at.y (mm)\n";
  for (double t = 0; t < 1; t += 0.0037 + 0.004 * random.uniform()) {
    table << 1000 * t << ',';
    if (t < 0.4 || t > 0.5) table << 1000 * swing_at(t) + 0.1 * random.normal();
    table << '\n';
  }
  for (const double start : {33.0, 300.0}) {
    Scene scene = hanging_block(false);
    scene.set_parameter("k", start);
    scene.set_parameter("drag", 6);
    const Result result = fitted(scene, {{"a.csv", table.str()}}, {{"k"}, {"drag"}});
    EXPECT_NEAR(result.estimates[0].value, 100, 0.2);
    EXPECT_NEAR(result.estimates[1].value, 2, 0.03);
    EXPECT_NEAR(result.rms, 1e-4, 2e-5);
    EXPECT_TRUE(result.used_adjoint && result.has_converged);
    EXPECT_THAT(warnings_, IsEmpty());
  }
}

TEST_F(Fit, GivesTheErrorOfALineThroughTheOrigin) {
  const Vector pulls = {1, 2, 3, 4}, drops = {0.0051, 0.0098, 0.0153, 0.0199};
  const double compliance = search::inner(pulls, drops) / search::inner(pulls, pulls);
  const double left = search::inner(drops, drops) - compliance * search::inner(pulls, drops);
  const Result result = at_rest("pull (N);at_y [mm]\n1;-5,1\n2;-9,8\n2,5;NaN\n3;-15,3\n4;-19,9\n", {{"k"}});
  // It has left its slider far behind.
  EXPECT_NEAR(result.estimates[0].value * compliance, 1, 1e-3);
  EXPECT_NEAR(result.estimates[0].error / (std::sqrt(left / 3 / 30) / compliance / compliance), 1, 0.02);
  EXPECT_NEAR(result.rms / std::sqrt(left / 4), 1, 0.01);
  EXPECT_THAT(result.verdict, ElementsAre("The data determine \"k\"."));
}

TEST_F(Fit, KeepsToAGivenRange) {
  const Result result = at_rest("pull,at.y\n1,-0.005\n2,-0.01\n", {{"k", 50, 150}});
  EXPECT_EQ(result.estimates[0].value, 150);
  EXPECT_THAT(result.verdict, Contains(HasSubstr("at the end of its range")));
}

TEST_F(Fit, SaysWhatTheDataCannotTellApart) {
  const Result result = at_rest("pull,at.y\n1,-0.0051\n2,-0.0098\n3,-0.0153\n4,-0.02\n", {{"k"}, {"gain"}, {"idle"}});
  EXPECT_THAT(result.indistinguishable, ::testing::UnorderedElementsAre(Texts{"k", "gain"}, Texts{"idle"}));
  for (const Estimate& estimate : result.estimates) EXPECT_EQ(estimate.error, core::infinity);
  EXPECT_NEAR(result.estimates[0].value / result.estimates[1].value, 200, 2);
  EXPECT_NEAR(result.estimates[2].value, 1, 1e-9);

  const Result both = at_rest("pull,at.y,force\n1,-0.005,1.5\n2,-0.01,3\n", {{"k"}, {"gain"}});
  EXPECT_THAT(both.indistinguishable, IsEmpty());
  EXPECT_NEAR(both.estimates[0].value, 300, 0.1);
  EXPECT_NEAR(both.estimates[1].value, 1.5, 1e-3);
}

TEST_F(Fit, TrustsAPreciseColumnOverANoisyOne) {
  const std::string table =
      "pull,at.y (mm),force (N)\n1,-20.01,1\n2,-39.99,5\n3,-60,5\n4,-80.01,10\n5,-99.99,9\n6,-120,15\n";
  EXPECT_NEAR(at_rest(table, {{"gain"}}).estimates[0].value, 2, 1e-3);
}

TEST_F(Fit, MapsColumnsAndGivesEachFileItsOwn) {
  const Texts maps = {"pull = mass * 10 m/s^2", "at.y = 'Height #2' - 30 mm"};
  const Result result = fitted(hanging_block(true),
                               {{"a.csv", "mass_g,Height #2 (mm),note\n100,24,ok\n300,14,\n", maps},
                                {"b.csv", "pull (N),z_mm\n1,4\n3,14\n", {"at.y=-z_mm"}}},
                               {{"k"}, {.name = "bias", .is_per_file = true}});
  EXPECT_NEAR(result.estimates[0].value, 200, 0.05);
  EXPECT_EQ(result.estimates[2].name, "bias[2]");
  EXPECT_NEAR(result.estimates[1].value, 0.2, 1e-3);
  EXPECT_NEAR(result.estimates[2].value, -0.2, 1e-3);
}

TEST_F(Fit, WarnsOfDataThatAreProbablyMisread) {
  at_rest("pull,at.y\n1,-10\n2,-20\n", {});
  EXPECT_THAT(warnings_, Contains(HasSubstr("Does its heading lack a unit?")));
  at_rest("pull,at.y\n1,0.01\n2,0.02\n", {{"k"}});
  EXPECT_THAT(warnings_, Contains(HasSubstr("Check the column's sign")));
  at_rest("t,at.y\n1,-0.01\n2,-0.01\n", {});
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("The later rows are left out.")));
}

TEST_F(Fit, RefusesDataThatDoNotSuitTheScene) {
  expect_refusal("a,b\n1,2\n", "a.csv: no column is headed by t, a probe or a parameter");
  expect_refusal("t,forse\n1,2\n", R"(Did you mean "force"?)");
  expect_refusal("t,at.y (N)\n1,2\n", R"("N" is a unit of a force (N), but "at.y" is a length (m))");
  expect_refusal("mass,at.y\n1,2\n2,3\n", "no column tells the rows apart");
  expect_refusal("t,at.y\n100,2\n200,3\n", "the data go on to t = 200 s, and the scene's duration is 1 s");
  expect_refusal("t,at.y\n1,broken\n", R"(row 2, column B ("at.y"): "broken" is not a number)");
  expect_refusal("t,at.y\n1,\n", "no row has a measured value");
  expect_refusal("k,at.y\n1,2\n2,3\n", "cannot also be fitted");
  expect_refusal("t,height\n1,2\n", R"(uses "hieght", which is no column. Did you mean "height"?)", {"at.y=hieght"});
  expect_refusal("t,load_N\n1,2\n", "is a force (N), but this takes a length", {"at.y=load"});
  expect_refusal("t,z\n1,2\n", R"("at.z" is not t, a probe or a parameter)", {"at.z=z"});
  expect_refusal("drag,at.y\n1,2\n-1,3\n", "a.csv: row 3: damping");
  EXPECT_THAT([&] { at_rest("t,at.y\n1,-0.005\n", {{"cells"}}); },
              ThrowsMessage<InputError>(HasSubstr("gives a whole number")));
}

}  // namespace
}  // namespace pliant::fitting
