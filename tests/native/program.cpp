#include "native/program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace pliant::testing {

nlohmann::json Outcome::json() const { return nlohmann::json::parse(out); }

std::string read_file(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

nlohmann::json diff2dfem_example(const std::string& example, const std::string& diagonals) {
  nlohmann::json scene = nlohmann::json::parse(read_file(PLIANT_SOURCE_DIR "/examples/" + example));
  for (nlohmann::json& body : scene.at("bodies")) {
    body["order"] = 1;
    if (body.contains("pixels")) body["pixels"]["diagonals"] = diagonals;
  }
  scene["integrator"] = "euler";
  scene["contact"]["law"] = "diff2dfem";
  const auto patches = nlohmann::json::parse(read_file(PLIANT_SOURCE_DIR "/tests/expected_scenes.json"));
  return scene.patch(patches.value(example, nlohmann::json::array()));
}

void Program::SetUp() {
  std::string pattern = std::filesystem::temp_directory_path() / "pliant-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
}

void Program::TearDown() { std::filesystem::remove_all(folder_); }

pid_t Program::start(Arguments command, const std::string& error_file) {
  std::vector<char*> argv;
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  const pid_t process = fork();
  if (process < 0) throw std::runtime_error("fork failed");
  if (process > 0) return process;

  std::filesystem::current_path(folder_);
  const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY;
  dup2(open("stdout", flags, 0600), STDOUT_FILENO);
  dup2(open(error_file.c_str(), flags, 0600), STDERR_FILENO);
  setenv("TERM", "xterm", 1);
  std::signal(SIGINT, SIG_DFL);
  alarm(500);  // a program that hangs does not outlive the test
  execvp(argv[0], argv.data());
  _exit(127);
}

Outcome Program::finish(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(folder_ / "stdout"),
          read_file(folder_ / "stderr")};
}

Outcome Program::pliant(Arguments arguments) {
  arguments.insert(arguments.begin(), PLIANT_PROGRAM);
  return finish(start(std::move(arguments), "stderr"));
}

Outcome Program::shell(const std::string& line) { return finish(start({"sh", "-c", line, PLIANT_PROGRAM}, "stderr")); }

Outcome Program::interrupt_on_terminal(Arguments arguments, const std::string& cue) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) throw std::runtime_error("no terminal");
  arguments.insert(arguments.begin(), PLIANT_PROGRAM);
  const pid_t process = start(std::move(arguments), ptsname(terminal));

  std::string screen;
  for (char byte = 0; read(terminal, &byte, 1) == 1;) {
    screen += byte;
    if (screen.ends_with(cue) && screen.find(cue) == screen.size() - cue.size()) kill(process, SIGINT);
  }
  Outcome outcome = finish(process);
  close(terminal);
  outcome.err = screen;
  return outcome;
}

void Program::expect_refusal(const Arguments& arguments, const std::string& text) {
  SCOPED_TRACE(::testing::PrintToString(arguments));
  const Outcome outcome = pliant(arguments);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, ::testing::HasSubstr(text));
}

void Program::write(const std::string& name, const std::string& text) { std::ofstream(folder_ / name) << text; }

void Program::write_scene(const std::string& changes) {
  nlohmann::json scene = nlohmann::json::parse(R"({
    "pliant": 2, "title": "Free fall", "dt": 0.01, "duration": 0.1,
    "parameters": {"g": 10, "wind": 0}, "gravity": ["wind", "-g"],
    "bodies": [{"name": "block", "pixels": {"grid": [8, 8], "size": [0.02, 0.02], "center": [0, 0]}}],
    "probes": [{"name": "speed", "type": "velocity", "body": "block"}]
  })");
  scene.update(nlohmann::json::parse(changes));
  write("scene.json", scene.dump());
}

}  // namespace pliant::testing
