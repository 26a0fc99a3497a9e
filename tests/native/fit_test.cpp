#include "native/program.hpp"

namespace pliant::testing {
namespace {

using ::testing::HasSubstr;

class FitCommand : public Program {
 protected:
  /// The block falls for 20 ms under its parameter g.
  void SetUp() override {
    Program::SetUp();
    write_scene(R"({"parameters": {"g": {"value": 3, "min": 1, "max": 4, "unit": "m/s^2"}, "share": 1},
                    "gravity": [0, "-g * share"], "dt": "2 ms", "duration": "20 ms",
                    "probes": [{"name": "fall", "type": "displacement", "body": "block"}]})");
    pliant({"run", "scene.json", "--set", "g=9.81", "--csv", "trace.csv"});
  }
};

TEST_F(FitCommand, RecoversAParameterFromItsOwnTraceAndSavesIt) {
  const Outcome outcome =
      pliant({"fit", "scene.json", "--data", "trace.csv", "--vary", "g", "-o", "fit.json", "-o", "fit.svg", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  EXPECT_NEAR(outcome.json().at("parameters").at("g"), 9.81, 1e-3);
  EXPECT_LT(outcome.json().at("errors").at("g").get<double>(), 1e-3);
  EXPECT_LT(outcome.json().at("rms").get<double>(), 1e-7);
  EXPECT_THAT(read_file(folder_ / "fit.svg"), HasSubstr("measured"));
  EXPECT_EQ(pliant({"fit", "fit.json", "--data", "trace.csv", "--json"}).json().at("rms"), outcome.json().at("rms"));
}

TEST_F(FitCommand, TakesABatchsResultsAndSettingsForEachFile) {
  pliant({"batch", "scene.json", "--set", "g=9.81", "--sweep", "share=1:3:3", "--out", "rows.csv"});
  pliant({"run", "scene.json", "--set", "g=9.81", "--set", "share=0.5", "--csv", "half.csv"});
  const Outcome outcome = pliant({"fit", "scene.json", "--data", "trace.csv", "half.csv", "--with", "share=0.5",
                                  "--data", "rows.csv", "--vary", "g", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NEAR(outcome.json().at("parameters").at("g"), 9.81, 1e-3);
  EXPECT_LT(outcome.json().at("rms").get<double>(), 1e-7);
}

TEST_F(FitCommand, SaysWhatItCannotTellApart) {
  const Arguments arguments = {"fit", "scene.json", "--data", "trace.csv", "--vary", "g,share"};
  EXPECT_THAT(pliant(arguments).out, HasSubstr(R"(cannot tell "g" and "share" apart)"));
}

TEST_F(FitCommand, OverwritesNothingUnasked) {
  write("old.json", "{}");
  expect_refusal({"fit", "scene.json", "--data", "trace.csv", "-o", "old.json"}, "Add --overwrite");
  expect_refusal({"fit", "scene.json", "--data", "trace.csv", "-o", "scene.json", "--overwrite"}, "reads this file");
  expect_refusal({"fit", "scene.json", "--data", "trace.csv", "-o", "trace.csv", "--overwrite"}, "reads this file");
  EXPECT_EQ(pliant({"fit", "scene.json", "--data", "trace.csv", "-o", "old.json", "--overwrite"}).status, 0);
}

TEST_F(FitCommand, RefusesMistakenOptions) {
  expect_refusal({"fit", "scene.json", "--data", "missing.csv"}, "missing.csv: ");
  expect_refusal({"fit", "scene.json", "--data", "trace.csv", "--vary", "shar"}, R"(Did you mean "share"?)");
  expect_refusal({"fit", "scene.json", "--with", "share=2", "--data", "trace.csv"}, "put it after the --data");
  expect_refusal({"fit", "scene.json", "--data", "trace.csv", "--from", "1s"}, "Hardly a row");
}

}  // namespace
}  // namespace pliant::testing
