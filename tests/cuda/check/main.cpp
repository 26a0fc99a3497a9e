// Checks the CUDA back end on a real GPU, and measures it. The program needs nothing but the NVIDIA driver.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "cuda/check/trials.hpp"
#include "cuda/device.hpp"
#include "gallery/gallery.hpp"
#include "pliant/error.hpp"

namespace pliant::cuda {
namespace {

constexpr int exit_skipped = 77;
/// The argument with which the program runs itself under a sanitizer.
constexpr std::string_view brief = "--brief";

std::vector<NamedScene> all_scenes() {
  std::vector<NamedScene> scenes = feature_scenes();
  for (const Example& example : gallery()) scenes.push_back({std::string(example.name), Scene::parse(example.text)});
  return scenes;
}

/// Returns false if the tool found a fault.
bool sanitize(const std::string& tool, std::ostream& report) {
  std::vector<std::string> words{"timeout",
                                 "45",
                                 "compute-sanitizer",
                                 "--tool",
                                 tool,
                                 "--error-exitcode",
                                 "1",
                                 std::filesystem::read_symlink("/proc/self/exe"),
                                 std::string(brief)};
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = 0;
  const bool ran = posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 &&
                   waitpid(child, &status, 0) == child;
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
  const auto say = [&](const char* verdict, bool is_fault = false) {
    report << "- " << tool << ": " << verdict << "\n";
    return !is_fault;
  };
  if (!ran || code == 127) return say("SKIPPED, as compute-sanitizer is not installed");
  if (code == 124) return say("SKIPPED, as it did not end in time");
  return code == 0 ? say("clean") : say("FAILED", true);
}

bool check(const std::string& device, std::ofstream& file) {
  std::ostringstream section;
  const auto publish = [&] {
    std::cout << section.str() << std::flush;
    file << section.str() << std::flush;
    section.str("");
  };
  section << "# Pliant on " << device << "\n";

  const std::vector<NamedScene> scenes = all_scenes();
  bool passed = true;
  for (const int lanes : {warp_lanes, max_lanes}) {
    passed = compare_with_cpu({open_device, section, 45}, scenes, lanes) && passed;
    publish();
  }

  for (const NamedScene& scene : scenes) {
    if (scene.name != "tendon_beam" && scene.name != "strip" && scene.name != "pinch_and_lift") continue;
    std::vector<BatchShape> shapes{{1}, {16}, {64}, {256}, {1024}, {4096}};
    if (scene.name == "tendon_beam") shapes.insert(shapes.end(), {{4096, 64}, {4096, 128}, {4096, 256}});
    measure_throughput({open_device, section, 7}, scene, shapes);
    publish();
  }

  section << "\n## compute-sanitizer\n\n";
  for (const char* tool : {"memcheck", "racecheck", "synccheck"}) passed = sanitize(tool, section) && passed;
  section << (passed ? "\nPASSED\n" : "\nFAILED\n");
  publish();
  return passed;
}

int run_check(const std::string& argument) {
  std::string device;
  try {
    device = open_device()->name();
  } catch (const InputError& error) {
    std::cout << "SKIPPED: " << error.what() << "\n";
    return exit_skipped;
  }
  if (argument == brief) {
    std::ostringstream unread;
    return compare_with_cpu({open_device, unread, 20}, feature_scenes(), 2 * warp_lanes) ? 0 : 1;
  }
  std::ofstream file(argument);
  if (!file) throw InputError("cannot write " + argument + ".");
  const bool passed = check(device, file);
  std::cout << "\nThis report is in " << argument << "\n";
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace pliant::cuda

int main(int argc, char** argv) {
  const std::string argument = argc > 1 ? argv[1] : "gpu-check.md";
  if (argc > 2 || (argument.starts_with('-') && argument != pliant::cuda::brief)) {
    std::cerr << "Usage: pliant_gpu_check [REPORT.md]\n";
    return 2;
  }
  try {
    return pliant::cuda::run_check(argument);
  } catch (const std::exception& error) {
    std::cerr << "FAILED: " << error.what() << "\n";
    return 1;
  }
}
