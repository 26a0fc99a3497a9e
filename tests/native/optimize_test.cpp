// `pliant optimize`, the library behind it, and the short forms of the design examples.

#include "pliant/optimize.hpp"

#include <algorithm>
#include <csignal>
#include <numeric>
#include <thread>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

/// A block in free fall, whose `drop` is exactly (a, b) / 2 at the end. With `a` above 0.9 it fails in mid-run.
constexpr auto falling_block = R"scene({"pliant": 2, "dt": 0.25, "duration": 1, "integrator": "euler",
  "parameters": {"a": {"value": 0.1, "min": -1, "max": 1}, "b": {"value": 0.5, "min": 0, "max": 2}, "free": 1,
                 "n": {"value": 2, "min": 1, "max": 4}},
  "gravity": ["0.8 * a + 0 * sqrt(1.9 - t - a)", "0.8 * b * free"],
  "bodies": [{"name": "block", "pixels": {"grid": ["floor(n)", 2], "size": [1, 1]}}],
  "probes": [{"name": "drop", "type": "displacement", "body": "block"}]})scene";

/// Least at a = 0.8, beside the designs that fail, and b = 2, the end of its range.
constexpr auto miss = "(drop.x - 0.4)^2 + (drop.y - 1.5)^2 / 50";

class Optimize : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    write("block.json", falling_block);
  }

  static Arguments search(const Arguments& more) {
    Arguments all = {"optimize", "block.json", "--json", "--minimize", miss, "--vary", "a", "b"};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  json succeed(const Arguments& arguments) {
    const Outcome outcome = pliant(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.json();
  }

  std::string file(const std::string& name) { return read_file(folder_ / name); }
  long lines(const std::string& name) { return std::ranges::count(file(name), '\n'); }
};

TEST_F(Optimize, EveryMethodFindsTheKnownBestAndSavesIt) {
  for (const std::string method : {"lbfgs", "mma", "cmaes", "genetic"}) {
    SCOPED_TRACE(method);
    const json result = succeed(search({"--method", method, "--out", method + ".json"}));
    const json& best = result.at("best");
    EXPECT_NEAR(best.at("parameters").at("a"), 0.8, 2e-3);
    EXPECT_NEAR(best.at("parameters").at("b"), 2, 2e-3);
    EXPECT_NEAR(best.at("value"), 0.005, 3e-5);
    EXPECT_NEAR(result.at("start_value"), 0.35 * 0.35 + 1.25 * 1.25 / 50, 1e-6);
    EXPECT_EQ(lines(method + ".history.csv"), result.at("evaluations").get<int>() + 1);
    if (method == "genetic") {
      EXPECT_GT(result.at("failures"), 0);
    }
    const json drop = succeed({"run", method + ".json", "--json"}).at("probes").at("drop");
    const double x = drop[0].get<double>() - 0.4;
    const double y = drop[1].get<double>() - 1.5;
    EXPECT_DOUBLE_EQ(x * x + y * y / 50, best.at("value"));
  }
}

TEST_F(Optimize, GradientMethodsBackAwayFromDesignsThatFailAndLeaveAStartThatDoes) {
  for (const std::string method : {"lbfgs", "mma"}) {
    const json result = succeed({"optimize", "block.json", "--json", "--maximize", "mean(drop.x)", "--vary", "a",
                                 "--set", "a=0.95", "--method", method});
    EXPECT_TRUE(result.at("start_value").is_null());
    EXPECT_NEAR(result.at("best").at("parameters").at("a"), 0.895, 0.005) << method;
  }
}

TEST_F(Optimize, TakesTheGradientWhereThereIsOne) {
  EXPECT_EQ(succeed(search({})).at("method"), "lbfgs");
  EXPECT_EQ(succeed(search({"n", "--evaluations", "9"})).at("method"), "cmaes");
  EXPECT_THAT(pliant(search({"n", "--method", "lbfgs"})).err, HasSubstr("no derivative by \"n\""));
}

TEST_F(Optimize, ASeedRepeatsOnAnyNumberOfThreads) {
  const auto history = [&](const std::string& seed, const std::string& threads) {
    succeed(search({"--method", "cmaes", "--evaluations", "40", "--seed", seed, "--threads", threads, "--history",
                    "h.csv", "--overwrite"}));
    return file("h.csv");
  };
  EXPECT_EQ(history("5", "1"), history("5", "3"));
  EXPECT_NE(history("5", "1"), history("6", "1"));
}

TEST_F(Optimize, ResumesFromWhereverItsHistoryWasCutOff) {
  const Arguments fill = {"optimize", "shelf", "--json",        "--maximize", "tip.y",
                          "--fill",   "shelf", "--evaluations", "8"};
  for (Arguments arguments :
       {search({"--method", "lbfgs"}), search({"--method", "genetic", "--evaluations", "120"}), fill}) {
    arguments.insert(arguments.end(), {"--out", "best.json", "--overwrite"});
    const json whole = succeed(arguments);
    const std::string history = file("best.history.csv");
    const std::string best = file("best.json");
    arguments.back() = "--resume";
    for (const std::size_t length : {std::size_t{9}, history.size() / 2, history.size() - 1, history.size()}) {
      write("best.history.csv", history.substr(0, length));
      write("best.json", "");
      const long rows = std::max(0L, lines("best.history.csv") - 1);
      const json resumed = succeed(arguments);
      EXPECT_EQ(resumed.at("resumed"), rows);
      EXPECT_EQ(resumed.at("best"), whole.at("best"));
      EXPECT_EQ(file("best.history.csv"), history);
      EXPECT_EQ(file("best.json"), best);
    }
  }
}

TEST_F(Optimize, ResumingWithFewerEvaluationsKeepsTheBest) {
  for (const std::string method : {"lbfgs", "cmaes", "genetic"}) {
    SCOPED_TRACE(method);
    const Arguments files = {"--method", method, "--out", "best.json"};
    const auto with = [&](Arguments more) {
      more.insert(more.end(), files.begin(), files.end());
      return succeed(search(more));
    };
    const json whole = with({"--overwrite", "--evaluations", "60"});
    const std::string history = file("best.history.csv");
    const std::string best = file("best.json");
    const json resumed = with({"--resume", "--evaluations", "2"});
    EXPECT_EQ(resumed.at("best"), whole.at("best"));
    EXPECT_EQ(resumed.at("resumed"), whole.at("evaluations"));
    EXPECT_EQ(file("best.history.csv") + file("best.json"), history + best);

    write("best.history.csv", history.substr(0, history.find("\n1,") + 1));  // It has lost the best design's row.
    EXPECT_GT(with({"--resume", "--evaluations", "2"}).at("best").at("value"), whole.at("best").at("value"));
    EXPECT_EQ(file("best.json"), best);
  }

  Arguments fill = {"optimize", "block.json", "--json",    "--minimize",    "drop.x", "--fill",
                    "block",    "--out",      "fill.json", "--evaluations", "8",      "--resume"};
  succeed(fill);
  const std::string best = file("fill.json");
  fill.insert(fill.end(), {"--evaluations", "1"});
  EXPECT_THAT(pliant(fill).err, HasSubstr("it has 8 evaluations, and this search ends after 1"));
  EXPECT_EQ(file("fill.json"), best);
}

TEST_F(Optimize, AResumedFillReplacesOnlyADesignThatItHasPassed) {
  const auto fill = [&](const std::string& volume, const std::string& out, const std::string& history) {
    return pliant({"optimize", "shelf", "--maximize", "tip.y", "--fill", "shelf", "--evaluations", "8", "--resume",
                   "--volume", volume, "--out", out, "--history", history});
  };
  const auto keep_rows = [&](const std::string& history, const std::string& first_to_go) {
    write(history, file(history).substr(0, file(history).find("\n" + first_to_go + ",") + 1));
  };
  ASSERT_EQ(fill("50%", "stiff.json", "stiff.csv").status, 0);
  const std::string stiff = file("stiff.json");
  ASSERT_EQ(fill("20%", "light.json", "light.csv").status, 0);
  keep_rows("light.csv", "2");
  EXPECT_THAT(fill("20%", "stiff.json", "light.csv").err, HasSubstr("stiff.json stays as it was"));
  EXPECT_EQ(file("stiff.json"), stiff);

  // The start is grey, and scores better than the crisp design that follows from it.
  Scene start = Scene::load(folder_ / "light.json");
  const std::size_t elements = Simulation(start).layout().bodies[0].fill.size();
  start.set("bodies[0].fill", std::vector<double>(elements, 0.2));
  const std::string light = file("light.json");
  start.save(folder_ / "light.json");
  ASSERT_EQ(fill("20%", "light.json", "light.csv").status, 0);
  EXPECT_EQ(file("light.json"), light);
}

TEST_F(Optimize, SaysThatItHasConvergedOnlyAtAnOptimum) {
  const auto outcome_of = [&](const std::string& objective, const std::string& method) {
    return pliant({"optimize", "block.json", "--json", "--minimize=" + objective, "--vary", "a", "b", "--method",
                   method, "--evaluations", "1000"});
  };
  for (const std::string method : {"lbfgs", "mma"}) {
    // A smooth optimum, a kink, a corner of the ranges, and the start itself.
    for (const char* objective : {miss, "abs(a - 0.4) + abs(b - 1.2)", "a + b", "(a - 0.1)^2 + (b - 0.5)^2"}) {
      EXPECT_EQ(outcome_of(objective, method).json().at("ending"), "converged") << method << ' ' << objective;
    }
    for (const auto& [objective, cause] :
         {std::pair("-drop.x - drop.y", "designs that fail"), {"a - 2 * floor(1000 * a) / 1000", "does not improve"}}) {
      const Outcome outcome = outcome_of(objective, method);
      EXPECT_EQ(outcome.json().at("ending"), "stalled") << method << ' ' << objective;
      EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
  }
  EXPECT_THAT(outcome_of("1e-320 * a", "lbfgs").err, HasSubstr("NLopt ended with FAILURE"));
}

TEST_F(Optimize, ResumesAfterAKillAndKeepsOthersOutMeanwhile) {
  Arguments arguments = {PLIANT_PROGRAM,        "optimize",     "crawler", "--maximize",    "advance.x", "--vary",
                         "amplitude,period,mu", "--population", "4",       "--evaluations", "100000",    "--out",
                         "best.json",           "--resume",     "--json"};
  const pid_t process = start(arguments, "killed.txt");
  while (!std::filesystem::exists(folder_ / "best.json")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  kill(process, SIGSTOP);
  arguments.erase(arguments.begin());
  EXPECT_THAT(pliant(arguments).err, HasSubstr("another search is writing"));
  kill(process, SIGKILL);
  finish(process);
  const long rows = lines("best.history.csv") - 1;
  arguments.insert(arguments.end(), {"--evaluations", std::to_string(rows + 2)});
  const json result = succeed(arguments);
  EXPECT_EQ(result.at("resumed"), rows);
  EXPECT_EQ(lines("best.history.csv"), rows + 3);
}

TEST_F(Optimize, LeavesFilesAloneThatAreNotItsToChange) {
  succeed(search({"--method", "cmaes", "--evaluations", "20", "--out", "best.json"}));
  const std::string before = file("best.history.csv") + file("best.json");
  const auto refuses = [&](const Arguments& more, const std::string& text) {
    Arguments arguments = search({"--method", "cmaes", "--out", "best.json"});
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = pliant(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(text));
    EXPECT_EQ(file("best.history.csv") + file("best.json"), before);
  };
  refuses({}, "Add --resume");
  refuses({"--resume", "--seed", "2"}, "evaluation 1 is not that of this search");
  refuses({"--resume", "--set", "free=2"}, "its scene is not that of this search");
  refuses({"--resume", "--set", "a=0.2"}, "evaluation 0 is not that of this search");
  refuses({"--resume", "--method", "mma"}, "its columns");
  refuses({"--overwrite", "--minimize", "drip.x"}, "drop");
  refuses({"--overwrite", "--out", "./block.json"}, "reads this file");
  refuses({"--overwrite", "--history", "block.json"}, "reads this file");

  std::string from_windows = "\xef\xbb\xbf";
  for (const char letter : file("best.history.csv")) from_windows += letter == '\n' ? "\r\n" : std::string{letter};
  write("saved.csv", from_windows);
  EXPECT_EQ(succeed(search({"--method", "cmaes", "--history", "saved.csv", "--resume"})).at("resumed"), 20);
}

TEST_F(Optimize, NamesMistakes) {
  const auto refuses = [&](Arguments more, const std::string& text) {
    more.insert(more.begin(), {"optimize", "block.json", "--minimize", "drop.x"});
    expect_refusal(more, text);
  };
  expect_refusal({"optimize", "block.json", "--vary", "a"}, "--minimize EXPRESSION");
  refuses({}, "--vary NAME");
  refuses({"--vary", "fre"}, R"(Did you mean "free"?)");
  refuses({"--vary", "free"}, "free=MIN:MAX");
  refuses({"--vary", "a=1:0"}, "leaves nothing to vary");
  refuses({"--vary", "a", "a"}, "twice");
  refuses({"--vary", "a", "--population", "2"}, "from 4");
  refuses({"--vary", "fill"}, "--fill BODY");
  refuses({"--fill", "blob"}, "no body named");
  refuses({"--fill", "block", "--volume", "30"}, "at most 1");
  refuses({"--fill", "block", "--method", "cmaes"}, "mma");
  refuses({"--vary", "a", "--resume"}, "need --out");
  const Outcome hopeless = pliant({"optimize", "block.json", "--minimize", "drop.x", "--vary", "a=1:2"});
  EXPECT_EQ(hopeless.status, 3);
  EXPECT_THAT(hopeless.err, HasSubstr("no design could be run"));
}

TEST_F(Optimize, LaysOutMaterialWithinItsVolume) {
  const json result = succeed({"optimize", "shelf", "--json", "--maximize", "tip.y", "--fill", "shelf", "--volume",
                               "40%", "--evaluations", "40", "--out", "truss.json"});
  const std::vector<double> fill = json::parse(file("truss.json")).at("bodies")[0].at("fill");
  EXPECT_EQ(json(fill), result.at("best").at("fill"));
  EXPECT_LE(std::accumulate(fill.begin(), fill.end(), 0.0) / fill.size(), 0.4);
  EXPECT_LT(std::ranges::count_if(fill, [](double share) { return share > 0.1 && share < 0.9; }), fill.size() / 15);
  // Both are negative: it sags less than with the same material spread evenly.
  EXPECT_GT(result.at("best").at("value"), 0.8 * result.at("start_value").get<double>());
}

TEST(OptimizeLibrary, SearchesAnyFunctionToAScene) {
  const auto scene_of = [](const Values& genes) {
    if (genes[0] < 0) throw InputError("no such design");
    Scene scene = Scene::parse(falling_block);
    scene.set_parameter("a", genes[0] * genes[0]);
    return scene;
  };
  const SearchResult result = optimize(scene_of, minimize("(drop.x - 0.125)^2"), {{"root", -1, 0.9, -0.1}});
  EXPECT_NEAR(result.best.variables[0], 0.5, 1e-3);
  EXPECT_EQ(result.first_failure, "no such design");
  EXPECT_EQ(result.best.scene.to_json(), scene_of(result.best.variables).to_json());
  EXPECT_THROW(optimize(scene_of, minimize("drop.x"), {{"root", 0, 1}}, {.method = SearchMethod::lbfgs}), InputError);

  int generations = 0;
  const SearchResult cancelled = optimize(scene_of, minimize("drop.x"), {{"root", 0, 0.9}},
                                          {.progress = [&](const SearchResult&) { ++generations; },
                                           .carry_on = [&](const BatchProgress&) { return generations < 2; }});
  EXPECT_EQ(cancelled.ending, SearchResult::Ending::cancelled);
  EXPECT_EQ(cancelled.evaluations, 5);
}

class DesignExample : public Optimize {
 protected:
  void SetUp() override {
    Optimize::SetUp();
#ifdef PLIANT_SANITIZE
    GTEST_SKIP() << "too slow under the sanitizers";
#endif
  }

  std::string run(const std::string& name) {
    const Outcome outcome = shell("\"" PLIANT_SOURCE_DIR R"(/examples/design/run.sh" "${0%/*}" . --short )" + name);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  static double number_after(const std::string& label, const std::string& text) {
    return std::stod(text.substr(text.find(label) + label.size()));
  }

  /// The best value in the history, as a multiple of the start's.
  double gain(const std::string& name) {
    run(name);
    const std::string history = file(name + ".history.csv");
    std::size_t place = history.rfind('\n', history.size() - 2);
    for (int column = 0; column < 3; ++column) place = history.find(',', place) + 1;
    return std::stod(history.substr(place)) / number_after("\n0,0,", history);
  }
};

TEST_F(DesignExample, TheWalkerBeatsThePlainBlock) {
  const std::string out = run("walker");
  EXPECT_GT(number_after("evolved: ", out), number_after("plain block: ", out) + 5);
}

TEST_F(DesignExample, ThePneuNetNearsItsHookByEvolution) { EXPECT_LT(gain("hook_cmaes"), 0.5); }
TEST_F(DesignExample, ThePneuNetNearsItsHookByGradient) { EXPECT_LT(gain("hook_lbfgs"), 0.5); }
TEST_F(DesignExample, TheGripperPressesHarder) { EXPECT_GT(gain("gripper"), 1.3); }
TEST_F(DesignExample, TheCrawlerGoesFurther) { EXPECT_GT(gain("gait"), 1.3); }
TEST_F(DesignExample, TheFillGradientMatchesDifferences) {
  EXPECT_GT(number_after("cosine: ", run("density")), 0.9999);
}

}  // namespace
}  // namespace pliant::testing
