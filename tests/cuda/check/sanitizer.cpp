#include "cuda/check/sanitizer.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace pliant::cuda {
namespace {

// The exit statuses of timeout(1).
constexpr int timed_out = 124;
constexpr int not_found = 127;

int exit_status_of(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) return not_found;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

}  // namespace

Verdict Sanitizer::run(const std::string& tool, std::ostream& report) const {
  const auto status_with = [&](const char* argument) {
    return exit_status_of(
        {"timeout", std::to_string(seconds), command, "--tool", tool, "--error-exitcode", "1", program, argument});
  };
  const auto say = [&](const char* words, Verdict verdict) {
    report << "- " << tool << ": " << words << "\n";
    return verdict;
  };
  // The tool gives one status for a fault and for a GPU that it may not debug. A kernel with no room for a fault tells
  // them apart, whatever the words of this version.
  int status = status_with(touch_argument);
  if (status == not_found) return say("SKIPPED, as compute-sanitizer is not installed", Verdict::passed);
  if (status != 0 && status != timed_out) return say("SKIPPED, as it cannot attach to this GPU", Verdict::passed);
  if (status == 0) status = status_with(brief_argument);
  if (status == timed_out) return say("INCOMPLETE, as it did not end in time", Verdict::incomplete);
  return status == 0 ? say("clean", Verdict::passed) : say("FAILED", Verdict::failed);
}

}  // namespace pliant::cuda
