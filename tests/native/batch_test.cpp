#include <algorithm>
#include <csignal>
#include <set>
#include <thread>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

Arguments operator+(Arguments a, const Arguments& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

class BatchCommand : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    write_scene();
  }

  std::string saved() { return read_file(folder_ / "out.csv"); }
  std::ptrdiff_t saved_rows() {
    const std::string text = saved();
    return std::count(text.begin(), text.end(), '\n') - 1;
  }

  /// Starts a batch of two quick designs and one that would take hours, and waits until the two are in the file.
  pid_t start_endless_batch() {
    write_scene(R"({"parameters": {"length": 1}, "duration": "length", "gravity": [0, 0]})");
    write("table.csv", "length\n0.1\n0.2\n1e6\n");
    const pid_t process = start(Arguments{PLIANT_PROGRAM} + endless_, "stderr");
    for (int waited = 0; saved_rows() < 2 && waited < 20000; ++waited) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return process;
  }

  const Arguments sweep_ = {"batch", "scene.json", "--sweep", "g=1:4:4", "--out", "out.csv", "--json"};
  const Arguments endless_ = {"batch",   "scene.json", "--table", "table.csv", "--out",
                              "out.csv", "--threads",  "3",       "--json"};
};

TEST_F(BatchCommand, AGridComesInOrderWithTheBitsOfSingleRuns) {
  const Arguments grid = {"batch", "scene.json", "--sweep", "g=0.1:0.5:3", "--sweep", "wind=0:20mm/s^2:2", "--json"};
  const Outcome outcome = pliant(grid + Arguments{"--threads", "3"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, ::testing::MatchesRegex("Running 6 designs on the CPU \\(3 threads\\)[^\n\r]*\n"));
  const json all = outcome.json();
  EXPECT_EQ(all.at("backend"), "cpu");
  EXPECT_GT(all.at("solve_seconds"), 0);
  ASSERT_EQ(all.at("results").size(), 6U);

  const json& fourth = all.at("results").at(3);
  const json alone = pliant({"run", "scene.json", "--set", "g=0.3", "--set", "wind=20mm/s^2", "--json"}).json();
  EXPECT_EQ(fourth.at("parameters"), json({{"g", 0.3}, {"wind", 0.02}}));
  EXPECT_EQ(fourth.at("status"), "ok");
  for (const char* key : {"probes", "steps", "unconverged_steps", "state_hash"})
    EXPECT_EQ(fourth.at(key), alone.at(key));
  EXPECT_EQ(pliant(grid + Arguments{"--threads", "1"}).json().at("results"), all.at("results"));
}

TEST_F(BatchCommand, PrintsATableWithLabelsAndUnits) {
  write("table.csv", "Trials\r\n\r\nName;G;wnd\r\n=moon;1,62;\x1b[2J\r\n");
  const Outcome outcome = pliant({"batch", "scene.json", "--table", "table.csv", "--out", "out.csv"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, ContainsRegex("warning: table.csv: column C .* Did you mean \"wind\""));
  EXPECT_THAT(outcome.out, AllOf(ContainsRegex("index +Name +wnd +g +speed.x +speed.y +status\n.* mm/s\n"),
                                 ContainsRegex("0 +=moon .* 1.62 .* -162 +ok\n"), HasSubstr("1 design: 1 ok"),
                                 Not(HasSubstr("\x1b"))));
  EXPECT_THAT(saved(), AllOf(StartsWith("index,scene,Name,wnd,g,wind,speed.x,speed.y,steps,"), HasSubstr(",'=moon,")));
}

TEST_F(BatchCommand, ALabelMayResembleAParameterThatAnOptionSets) {
  write("table.csv", "g,wind measured\n1,2.5\n");
  const Arguments batch = {"batch", "scene.json", "--json", "--table", "table.csv"};
  EXPECT_THAT(pliant(batch).err, HasSubstr("meant for \"wind\""));
  for (const Arguments& option : {Arguments{"--set", "wind=2"}, Arguments{"--sweep", "wind=2:3:2"}}) {
    EXPECT_EQ(pliant(batch + option).json().at("results").at(0).at("labels").at("wind measured"), "2.5");
  }
}

TEST_F(BatchCommand, ADesignThatGoesWrongChangesNoOther) {
  write_scene(R"j({"parameters": {"w": 0.02, "end": 1}, "gravity": [0, "sqrt(end - t)"], "duration": "5 * w"})j");
  write("table.csv", "w,end\n0.02,1\n-1,1\n0.02,0.055\n0.02,1\n");
  const Outcome outcome = pliant({"batch", "scene.json", "--table", "table.csv", "--json"});
  EXPECT_EQ(outcome.status, 3);
  const json results = outcome.json().at("results");
  EXPECT_THAT(results.at(1).at("status").get<std::string>(), StartsWith("invalid: duration"));
  EXPECT_EQ(results.at(1).at("state_hash"), nullptr);
  EXPECT_THAT(results.at(2).at("status").get<std::string>(), StartsWith("failed: "));
  EXPECT_EQ(results.at(2).at("steps"), 5);
  const json alone = pliant({"run", "scene.json", "--json"}).json().at("state_hash");
  for (const int sound : {0, 3}) EXPECT_EQ(results.at(sound).at("state_hash"), alone);
  EXPECT_THAT(outcome.err, HasSubstr("error: design 1 (end = 1, w = -1) is invalid: duration"));
}

TEST_F(BatchCommand, ScenesMayDifferInEverythingOrBeBroken) {
  write("broken.json", "{");
  const Arguments mixed = {"batch", "scene.json", "broken.json", "muscle_arm",
                           "--out", "out.csv",    "--resume",    "--json"};
  const Outcome outcome = pliant(mixed);
  EXPECT_EQ(outcome.status, 3);
  const json results = outcome.json().at("results");
  EXPECT_TRUE(results.at(0).at("probes").contains("speed"));
  EXPECT_THAT(results.at(1).at("status").get<std::string>(), StartsWith("invalid: line 1"));
  EXPECT_TRUE(results.at(2).at("probes").at("angle").is_number());
  EXPECT_THAT(saved(), HasSubstr(",speed.x,speed.y,angle,pull,"));

  const Outcome again = pliant(mixed);
  EXPECT_EQ(again.status, 3);
  EXPECT_EQ(again.json().at("results"), results);
  EXPECT_EQ(again.json().at("resumed"), 3);
}

TEST_F(BatchCommand, MistakesAreRefusedBeforeAnythingRuns) {
  write("table.csv", "g\n1\n");
  write("typo.json", R"({"pliant": 2, "bodys": []})");
  const Arguments batch = {"batch", "scene.json"};
  expect_refusal(batch + Arguments{"--sweep", "wnd=0:1:2"},
                 R"(--sweep wnd=0:1:2: there is no parameter "wnd". Did you mean "wind"?)");
  expect_refusal(batch + Arguments{"--sweep", "g=0:1:2", "--table", "table.csv"}, "varied twice");
  expect_refusal(batch + Arguments{"--sweep", "g=0:1:2", "--set", "g=3"}, "--set g=3: ");
  expect_refusal(batch + Arguments{"ring", "--sweep", "wind=0:1:2"}, R"(ring has no parameter "wind")");
  expect_refusal(batch + Arguments{"--sweep", "g=0:1:2", "wind=0:1:2"}, "Put --sweep or --set before each");
  expect_refusal(batch + Arguments{"--dt", "-1"}, "--dt -1: ");
  expect_refusal(batch + Arguments{"absent.json"}, "absent.json: no such file");
  expect_refusal(batch + Arguments{"--table", "absent.csv"}, "absent.csv: cannot read");
  expect_refusal(batch + Arguments{"--resume"}, "--out");
  expect_refusal(batch + Arguments{"--out", "absent/out.csv"}, "folder does not exist");
  expect_refusal(batch + Arguments{"--table", "table.csv", "--out", "./table.csv", "--overwrite"}, "reads this file");
  expect_refusal({"batch", "typo.json"}, R"(Did you mean "bodies"?)");
}

TEST_F(BatchCommand, CudaRunsOrSaysWhyNot) {
  for (const Arguments& command : {Arguments{"run"}, Arguments{"batch", "--out", "out.csv"}}) {
    const Outcome outcome = pliant(command + Arguments{"scene.json", "--backend", "cuda", "--json"});
    if (outcome.status == 0) {
      EXPECT_EQ(outcome.json().at("backend"), "cuda");
      continue;
    }
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ContainsRegex("error: --backend cuda: .*(GPU|CUDA)"));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "out.csv"));
  }
}

TEST_F(BatchCommand, ResultsAreNeverOverwrittenUnasked) {
  ASSERT_EQ(pliant(sweep_).status, 0);
  const std::string before = saved();
  const Arguments same = {"batch", "scene.json", "--sweep", "g=1:4:4", "--out", "out.csv"};
  expect_refusal(same, "Add --resume");
  expect_refusal(same + Arguments{"--resume", "--dt", "5ms"}, "another batch");
  expect_refusal({"batch", "scene.json", "--sweep", "g=1:5:5", "--out", "out.csv", "--resume"}, "another batch");
  write_scene(R"({"damping": 1})");
  expect_refusal(same + Arguments{"--resume"}, "has changed");
  EXPECT_EQ(saved(), before);

  write_scene();
  write("out.csv", std::string(before).replace(before.find(",ok,"), 4, ",no,"));
  expect_refusal(same + Arguments{"--resume"}, "row 2 has been changed");
  write("out.csv", "my notes");
  expect_refusal(same + Arguments{"--resume"}, "not a file of results");
  EXPECT_EQ(saved(), "my notes");
  EXPECT_EQ(pliant(same + Arguments{"--overwrite"}).status, 0);
  EXPECT_EQ(saved(), before);
}

TEST_F(BatchCommand, ResumesATornFileAndPutsItInOrder) {
  const json results = pliant(sweep_).json().at("results");
  const std::string whole = saved();
  const auto row = [&](int index) {
    const std::size_t start = whole.find("\n" + std::to_string(index) + ",") + 1;
    return whole.substr(start, whole.find('\n', start) + 1 - start);
  };
  const std::string shuffled = whole.substr(0, whole.find('\n') + 1) + row(3) + row(1);
  const std::pair<std::size_t, int> cuts[] = {{0, 0}, {9, 0}, {shuffled.size() - 2, 1}, {shuffled.size() - 1, 2}};
  for (const auto& [length, kept] : cuts) {
    write("out.csv", shuffled.substr(0, length));
    const Outcome outcome = pliant(sweep_ + Arguments{"--resume"});
    EXPECT_THAT(outcome.err, HasSubstr("Running " + std::to_string(4 - kept) + " designs"));
    EXPECT_EQ(outcome.json().at("results"), results);
    EXPECT_EQ(saved(), whole);
  }
}

TEST_F(BatchCommand, ABatchThatIsKilledAgainAndAgainEndsAsIfItNeverWas) {
  const Arguments batch = {"batch", "scene.json", "--sweep", "g=1:2:120", "--duration",
                           "1",     "--out",      "out.csv", "--resume",  "--json"};
  const json results = pliant(batch).json().at("results");
  const std::string whole = saved();
  std::filesystem::remove(folder_ / "out.csv");
  for (const int rows : {1, 30, 60}) {
    const pid_t process = start(Arguments{PLIANT_PROGRAM} + batch, "stderr");
    for (int waited = 0; saved_rows() < rows && waited < 100000; ++waited) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    kill(process, SIGKILL);
    finish(process);
  }
  const std::ptrdiff_t kept = saved_rows();
  const json resumed = pliant(batch).json();
  EXPECT_GE(resumed.at("resumed"), std::max<std::ptrdiff_t>(kept, 60));
  EXPECT_EQ(resumed.at("results"), results);
  EXPECT_EQ(saved(), whole);
}

TEST_F(BatchCommand, RowsAreSavedAsTheyFinishAndTheFileHasOneWriter) {
  const pid_t process = start_endless_batch();
  const Outcome second = pliant(endless_ + Arguments{"--resume"});
  kill(process, SIGKILL);
  EXPECT_EQ(finish(process).status, 128 + SIGKILL);
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another batch is writing"));
  EXPECT_EQ(saved_rows(), 2);

  const Outcome third = interrupt_on_terminal(endless_ + Arguments{"--resume"}, "2 of 3 done");
  EXPECT_EQ(third.status, 130);
  EXPECT_THAT(third.err, AllOf(HasSubstr("Running 1 design "), HasSubstr(" left"), HasSubstr("with --resume")));
  EXPECT_EQ(third.json().at("results").size(), 2U);
  EXPECT_EQ(saved_rows(), 2);
}

TEST_F(BatchCommand, AFullDiskLosesNoRow) {
  const Outcome full =
      shell(R"(trap '' XFSZ; ulimit -f 2; "$0" batch scene.json --sweep g=1:2:40 --out out.csv >/dev/null)");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("out.csv could not be written"));
  const std::ptrdiff_t kept = saved_rows();
  EXPECT_GT(kept, 0);
  const Outcome outcome =
      pliant({"batch", "scene.json", "--sweep", "g=1:2:40", "--out", "out.csv", "--resume", "--json"});
  EXPECT_GE(outcome.json().at("resumed"), kept);
  EXPECT_EQ(saved_rows(), 40);
}

TEST_F(BatchCommand, TheTenDesignsBendAloneAsTheyDoSideBySide) {
  const Outcome outcome = pliant({"batch", "ten_designs", "--dt", "0.2", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
  const json results = outcome.json().at("results");
  const json together = pliant({"run", "ten_designs", "--dt", "0.2", "--json"}).json().at("probes");
  std::set<double> deflections;
  for (const json& result : results) {
    const std::string shape = std::filesystem::path(result.at("scene").get<std::string>()).filename();
    const double deflection = result.at("probes").at("tip").at(1);
    EXPECT_NEAR(together.at(shape + "_tip").at(1).get<double>(), deflection, -1e-3 * deflection) << shape;
    deflections.insert(deflection);
  }
  EXPECT_EQ(deflections.size(), 10U);
}

}  // namespace
}  // namespace pliant::testing
