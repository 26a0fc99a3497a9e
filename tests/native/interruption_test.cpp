// The program and the server stop within a step.

#include <unistd.h>

#include <csignal>
#include <sstream>

#include "native/client.hpp"

namespace pliant::testing {
namespace {

using ::testing::HasSubstr;

class Stuck : public Serve {
 protected:
  void SetUp() override {
    Serve::SetUp();
    write("stuck.json", read_file(PLIANT_SOURCE_DIR "/tests/core/simulation/endless_step.json"));
  }

  std::string post_stuck() { return post(R"({"scene":)" + read_file(folder_ / "stuck.json") + "}"); }

  /// Until it has computed for so long that it must be in the step.
  static void let_work(pid_t process) {
    const auto ticks = [&] {
      std::istringstream fields(read_file("/proc/" + std::to_string(process) + "/stat"));
      std::string user_time = "0";
      for (int i = 0; i < 14; ++i) fields >> user_time;
      return std::stol(user_time);
    };
    const long before = ticks();
    EXPECT_TRUE(eventually([&] { return ticks() > before + sysconf(_SC_CLK_TCK) / 4; }));
  }

  Outcome signalled(Arguments arguments, int signal) {
    arguments.insert(arguments.begin(), PLIANT_PROGRAM);
    const pid_t process = start(arguments, "stderr");
    let_work(process);
    kill(process, signal);
    Outcome outcome = finish(process);
    EXPECT_EQ(outcome.status, 128 + signal) << arguments[1] << ": " << outcome.err;
    return outcome;
  }

  [[nodiscard]] bool server_is_idle() const {
    const std::filesystem::directory_iterator tasks("/proc/" + std::to_string(server_) + "/task");
    return std::none_of(begin(tasks), end(tasks), [](const auto& task) {
      return read_file(task.path() / "stat").find(") R ") != std::string::npos;
    });
  }
};

TEST_F(Stuck, EachCommandEndsAtCtrlCAndAtSigterm) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const nlohmann::json run = signalled({"run", "stuck.json", "--json", "--vtk", "frames"}, signal).json();
    EXPECT_EQ(run.at("steps"), 0);
    EXPECT_THAT(signalled({"batch", "stuck.json", "--sweep", "k=1:2:2"}, signal).err, HasSubstr("interrupted"));
    for (const char* method : {"lbfgs", "cmaes"}) {
      const Arguments search = {"optimize", "stuck.json", "--minimize", "a", "--vary", "k=0:2", "--method", method};
      EXPECT_THAT(signalled(search, signal).err, HasSubstr("interrupted"));
    }
    EXPECT_EQ(signalled({"grad", "stuck.json", "--of", "a", "--json"}, signal).json().at("error"), "interrupted.");
    EXPECT_THAT(signalled({"converge", "stuck.json"}, signal).err, HasSubstr("interrupted"));
    signalled({"render", "stuck.json", "-o", "frames.png"}, signal);
  }
  for (const auto& file : std::filesystem::directory_iterator(folder_)) {
    EXPECT_THAT(file.path().filename().string(), ::testing::Not(::testing::ContainsRegex("frames|part")));
  }
}

TEST_F(Stuck, AJobEndsWhenItIsCancelledOrRemoved) {
  serve();
  for (const bool cancels : {true, false}) {
    const std::string path = post_stuck();
    let_work(server_);
    EXPECT_EQ(cancels ? ask("POST", path + "/cancel").status : ask("DELETE", path).status, cancels ? 200 : 204);
    EXPECT_TRUE(eventually([&] { return server_is_idle(); }));
  }
}

TEST_F(Stuck, AJobHoldsUpNeitherALargerOneNorTheServersEnd) {
  serve();
  const std::string stuck = post_stuck();
  EXPECT_EQ(results_of(post(counting_job(4, 1))).size(), 4U);
  EXPECT_EQ(status_of(stuck), "running");
  stop(SIGTERM);
  serve();
  EXPECT_TRUE(eventually([&] { return status_of(stuck) == "running"; })) << "it has not failed";
}

}  // namespace
}  // namespace pliant::testing
