#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace pliant::testing {

using Arguments = std::vector<std::string>;

struct Outcome {
  int status;  ///< as a shell reports it: 128 + the signal, if one ended the program
  std::string out;
  std::string err;

  /// Throws unless the standard output is exactly one JSON value.
  [[nodiscard]] nlohmann::json json() const;
};

std::string read_file(const std::filesystem::path& file);
/// A file of examples/ as Diff_2D_FEM has it: on its model, and with the JSON Patch in tests/expected_scenes.json.
nlohmann::json diff2dfem_example(const std::string& example, const std::string& diagonals = "rising");

/// Runs the real program, in an empty folder of the test's own.
class Program : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  Outcome pliant(Arguments arguments);
  /// Runs a line of sh, in which "$0" is the program.
  Outcome shell(const std::string& line);
  /// Runs with a terminal as the standard error, and sends Ctrl-C's signal once `cue` has appeared there.
  Outcome interrupt_on_terminal(Arguments arguments, const std::string& cue);
  /// The two halves of a run, for a test that acts in between. The command starts with the program.
  pid_t start(Arguments command, const std::string& error_file);
  Outcome finish(pid_t process);

  /// Expects exit status 2, no output, and an error that holds the text.
  void expect_refusal(const Arguments& arguments, const std::string& text);

  void write(const std::string& name, const std::string& text);
  /// Writes scene.json: a block that falls freely for ten steps, with the given top-level keys replaced.
  void write_scene(const std::string& changes = "{}");

  std::filesystem::path folder_;
};

}  // namespace pliant::testing
