#include "native/program.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

using Usage = Program;
using CheckCommand = Program;
using RunCommand = Program;

TEST_F(Usage, HelpShowsExamples) {
  for (const std::string command : {"run", "batch", "check", "examples"}) {
    const Outcome outcome = pliant({command, "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("Examples:\n  pliant " + command));
  }
  EXPECT_THAT(pliant({"--help"}).out, HasSubstr("pliant run pneunet"));
  EXPECT_THAT(pliant({"--version"}).out, MatchesRegex("pliant [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Usage, MistakesAreNamed) {
  expect_refusal({}, "Usage:");
  expect_refusal({"rnu", "strip"}, R"(Did you mean "run"?)");
  expect_refusal({"strip"}, "pliant run SCENE");
  expect_refusal({"run"}, "SCENE is required");
  expect_refusal({"run", "strip", "--duraton", "1"}, R"(Did you mean "--duration"?)");
  expect_refusal({"run", "pneunet", "--set", "P=12", "kPa"}, R"("kPa" is one word too many)");
  expect_refusal({"run", "strip", "--threads", "0"}, "--threads");
  expect_refusal({"run", "strip", "--backend", "tpu"}, "--backend");
}

TEST_F(Usage, ABadValueIsBlamedOnItsOption) {
  expect_refusal({"run", "pneunet", "--set", "P"}, "NAME=VALUE");
  expect_refusal({"run", "pneunet", "--set", "Q=1"}, "error: --set Q=1: ");
  expect_refusal({"run", "pneunet", "--set", "P="}, "error: --set P=: ");
  expect_refusal({"run", "pneunet", "--set", "P=1/0"}, "error: --set P=1/0: ");
  expect_refusal({"run", "strip", "--dt", "-1"}, "error: --dt -1: ");
  expect_refusal({"run", "strip", "--dt", ""}, "error: --dt : ");
  expect_refusal({"run", "strip", "--duration", "0"}, "error: --duration 0: ");
  expect_refusal({"run", "strip", "--solver", "magic"}, "error: --solver magic: ");
}

TEST_F(Usage, WithJsonAnErrorIsTheOneObject) {
  for (const Arguments& arguments : {Arguments{"run", "--bogus", "--json"}, Arguments{"check", "\xff", "--json"}}) {
    const Outcome outcome = pliant(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(outcome.json().at("error").is_string());
    EXPECT_THAT(outcome.err, HasSubstr("error: "));
  }
}

TEST_F(Usage, OutputThatIsLostIsAnError) {
  const Outcome outcome = shell(R"("$0" examples >&-)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("could not be written"));
}

TEST_F(Usage, TextCannotDriveTheTerminal) {
  write_scene(R"({"title": "a\u001b[2Jb\u009bc\u202ed\ré→", "description": "\u001b[2J"})");
  for (const std::string command : {"run", "check"}) {
    EXPECT_THAT(pliant({command, "scene.json"}).out,
                AllOf(HasSubstr(R"(a\x1b[2Jb\xc2\x9bc\xe2\x80\xaed\x0dé→)"), Not(HasSubstr("\x1b"))));
  }
  expect_refusal({"run", "\x1b[2J\x9b\xc0\x9b\n"}, R"(\x1b[2J\x9b\xc0\x9b\x0a)");
}

TEST_F(CheckCommand, CountsWhatABodyHolds) {
  write_scene();
  const json result = pliant({"check", "scene.json", "--json"}).json();
  const json& body = result.at("bodies").at(0);
  EXPECT_EQ(body.at("name"), "block");
  EXPECT_EQ(body.at("nodes"), 81);
  EXPECT_EQ(body.at("elements"), 128);
  EXPECT_NEAR(body.at("area").get<double>(), 4e-4, 1e-16);
  EXPECT_EQ(body.at("chambers"), 0);
  EXPECT_EQ(result.at("warnings"), json::array());
  EXPECT_THAT(pliant({"check", "pneunet_coarse"}).out,
              AllOf(ContainsRegex("finger +soft .* 8\n"), ContainsRegex("P +18 kPa"), HasSubstr("270 steps of 2 ms")));
}

TEST_F(CheckCommand, ReportsWarnings) {
  write_scene(R"({"bodies": [{"name": "block", "pixels": {"rows": ["#.", ".#"], "size": [1, 1], "center": [0, 0]}}]})");
  const Outcome outcome = pliant({"check", "scene.json", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: " + outcome.json().at("warnings").at(0).get<std::string>()));
}

TEST_F(CheckCommand, NamesTheFileAndThePlaceOfAMistake) {
  write("broken.json", "{\n\"pliant\": 2,\n\"dt\" 2\n}");
  expect_refusal({"check", "broken.json"}, "error: broken.json: line 3");
  write_scene(R"({"materials": {"rubber": {"nu": 0.5}}})");
  expect_refusal({"check", "scene.json"}, "materials.rubber.nu");
}

TEST_F(CheckCommand, SurvivesALackOfMemory) {
#ifdef PLIANT_SANITIZE
  GTEST_SKIP() << "AddressSanitizer cannot start under a limit on its address space.";
#endif
  write_scene(R"({"bodies": [{"name": "block", "pixels": {"grid": [900, 900], "size": [1, 1], "center": [0, 0]}}]})");
  const Outcome outcome = shell(R"(ulimit -v 60000 && "$0" check scene.json --json)");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.json().at("error").get<std::string>(), HasSubstr("out of memory"));
}

TEST_F(RunCommand, PrintsOneJsonObject) {
  write_scene();
  const Outcome outcome = pliant({"run", "scene.json", "--json", "--set", "g=pi"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  const json result = outcome.json();
  EXPECT_EQ(result.size(), 8U);
  EXPECT_EQ(result.at("steps"), 10);
  EXPECT_DOUBLE_EQ(result.at("time").get<double>(), 0.1);
  EXPECT_NEAR(result.at("probes").at("speed").at(1).get<double>(), -0.314159265, 1e-5);
  EXPECT_THAT(outcome.out, ContainsRegex("-0\\.[0-9]{13}")) << "numbers keep all their digits";
  EXPECT_EQ(result.at("unconverged_steps"), 0);
  EXPECT_GT(result.at("iterations"), 0);
  EXPECT_GT(result.at("solve_seconds"), 0);
  EXPECT_THAT(result.at("state_hash").get<std::string>(), MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(result.at("backend"), "cpu");
}

TEST_F(RunCommand, PrintsProbesWithUnits) {
  write_scene();
  EXPECT_THAT(pliant({"run", "scene.json", "--set", "g=2", "--set", "wind=1"}).out,
              AllOf(HasSubstr("Free fall\nwith g = 2, wind = 1\n"), HasSubstr("speed  (100, -200) mm/s\n"),
                    HasSubstr("10 steps to t = 100 ms"), HasSubstr("steps/s")));
  EXPECT_THAT(pliant({"run", "scene.json", "--set", "wind=1e-9"}).out, HasSubstr("(0, -"));
  EXPECT_THAT(pliant({"run", "muscle_arm"}).out, ContainsRegex("angle +0\\.4[0-9]+ rad \\(24\\.[0-9]+°\\)"));
}

TEST_F(RunCommand, OptionsOverrideTheScene) {
  write_scene();
  const json result = pliant({"run", "--set", "g=1", "--set", "wind = 300 mm/s²", "scene.json", "--set=g=max(2, 1)",
                              "--dt", "5ms", "--duration", "200 ms", "--solver", "newton", "--json"})
                          .json();
  EXPECT_EQ(result.at("steps"), 40);
  EXPECT_NEAR(result.at("probes").at("speed").at(0).get<double>(), 0.06, 1e-5);
  EXPECT_NEAR(result.at("probes").at("speed").at(1).get<double>(), -0.4, 1e-5);
}

TEST_F(RunCommand, ThreadsAndBackendChangeNoBit) {
  EXPECT_EQ(pliant({"run", "strip", "--json", "--threads", "4", "--backend", "cpu"}).json().at("state_hash"),
            pliant({"run", "strip", "--json"}).json().at("state_hash"));
}

TEST_F(RunCommand, WarnsOnceOfUnconvergedSteps) {
  json scene = json::parse(pliant({"examples", "tendon_beam"}).out);
  scene["solver"] = {{"max_iterations", 1}};
  write("hasty.json", scene.dump());
  const Outcome outcome = pliant({"run", "hasty.json", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_GT(outcome.json().at("unconverged_steps"), 1);
  EXPECT_THAT(outcome.err, MatchesRegex("warning: [^\n]*ran out of iterations[^\n]*\n"));
}

TEST_F(RunCommand, KeepsTheResultsOfAFailedSolve) {
  write_scene(R"j({
    "gravity": [0, 0], "duration": 1,
    "bodies": [{"name": "block", "pixels": {"rows": ["###", "#.#", "###"], "refine": 4, "size": [0.03, 0.03],
                                            "center": [0, 0]}}],
    "actuators": [{"name": "air", "type": "pressure", "body": "block", "pressure": "10 MPa * ramp(t, 0.05, 1)"}]
  })j");
  const Outcome outcome = pliant({"run", "scene.json", "--json"});
  EXPECT_EQ(outcome.status, 3);
  const json result = outcome.json();
  EXPECT_GE(result.at("steps"), 5);
  EXPECT_LT(result.at("steps"), 100);
  EXPECT_TRUE(result.at("probes").at("speed").at(0).is_number());
  EXPECT_THAT(result.at("error").get<std::string>(), HasSubstr("air"));
  EXPECT_THAT(outcome.err, HasSubstr(result.at("error").get<std::string>()));
}

TEST_F(RunCommand, KeepsTheResultsWhenASignalGoesBad) {
  write_scene(R"j({"gravity": [0, "sqrt(0.055 - t)"]})j");
  const Outcome outcome = pliant({"run", "scene.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("Stopped early, after 5 steps"));
  EXPECT_THAT(outcome.err, HasSubstr("gravity"));
}

TEST_F(RunCommand, ShowsProgressOnATerminalAndKeepsTheResultsAtCtrlC) {
  const Outcome outcome = interrupt_on_terminal({"run", "tendon_beam", "--duration", "1000", "--json"}, " left");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("░"), HasSubstr("\r\x1b[Kerror: interrupted")));
  EXPECT_GT(outcome.json().at("steps"), 0);
}

}  // namespace
}  // namespace pliant::testing
