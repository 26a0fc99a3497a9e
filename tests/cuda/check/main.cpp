// Checks the CUDA back end on a real GPU, and measures it. The program needs nothing but the NVIDIA driver.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "cuda/check/sanitizer.hpp"
#include "cuda/check/trials.hpp"
#include "cuda/device.hpp"
#include "gallery/gallery.hpp"
#include "native/batch/src/batch/stopwatch.hpp"
#include "pliant/error.hpp"

namespace pliant::cuda {
namespace {

constexpr int exit_incomplete = 3;
constexpr int exit_skipped = 77;

std::vector<NamedScene> all_scenes() {
  std::vector<NamedScene> scenes = feature_scenes();
  for (const Example& example : gallery()) scenes.push_back({std::string(example.name), Scene::parse(example.text)});
  return scenes;
}

/// Launches the kernel that copies, on no bytes.
void touch(Device& device) {
  std::byte* memory = device.allocate(sizeof(CopyRegion));
  CopyRegion nothing;
  device.upload(memory, &nothing, sizeof(nothing));
  device.copy(reinterpret_cast<const CopyRegion*>(memory), 1);
  device.download(&nothing, memory, sizeof(nothing));
}

Verdict check(const std::string& device, double start_up, std::ofstream& file) {
  std::ostringstream section;
  const auto publish = [&] {
    std::cout << section.str() << std::flush;
    file << section.str() << std::flush;
    section.str("");
  };
  section << "# Pliant on " << device << "\n\nStarting CUDA took " << start_up << " s.\n";

  const std::vector<NamedScene> scenes = all_scenes();
  bool passed = true;
  for (const int lanes : {warp_lanes, max_lanes}) {
    passed = compare_with_cpu({open_device, section, 45}, scenes, lanes) && passed;
    publish();
  }

  for (const NamedScene& scene : scenes) {
    if (scene.name != "tendon_beam" && scene.name != "strip" && scene.name != "pinch_and_lift") continue;
    std::vector<BatchShape> shapes{{1}, {64}, {256}, {1024}, {4096}, {256, 0, true}, {4096, 0, true}};
    if (scene.name == "tendon_beam") shapes.insert(shapes.end(), {{4096, 32}, {4096, 64}, {4096, 256}});
    measure_throughput({open_device, section, 4}, scene, shapes, start_up);
    publish();
  }

  section << "\n## compute-sanitizer\n\n";
  const Sanitizer sanitizer{std::filesystem::read_symlink("/proc/self/exe")};
  Verdict verdict = passed ? Verdict::passed : Verdict::failed;
  for (const char* tool : {"memcheck", "racecheck", "synccheck"})
    verdict = std::max(verdict, sanitizer.run(tool, section));
  section << (verdict == Verdict::passed ? "\nPASSED\n" : verdict == Verdict::failed ? "\nFAILED\n" : "\nINCOMPLETE\n");
  publish();
  return verdict;
}

int run_check(const std::string& argument) {
  std::string name;
  const batch::Stopwatch watch;
  try {
    const std::unique_ptr<Device> device = open_device();
    touch(*device);
    name = device->name();
  } catch (const InputError& error) {
    std::cout << "SKIPPED: " << error.what() << "\n";
    return exit_skipped;
  }
  const double start_up = watch.seconds();
  if (argument == touch_argument) return 0;
  if (argument == brief_argument) {
    // It is never cut short, or a slow sanitizer would pass what it has not seen.
    std::ostringstream unread;
    return compare_with_cpu({open_device, unread, core::infinity}, feature_scenes(), 2 * warp_lanes) ? 0 : 1;
  }
  std::ofstream file(argument);
  if (!file) throw InputError("cannot write " + argument + ".");
  const Verdict verdict = check(name, start_up, file);
  std::cout << "\nThis report is in " << argument << "\n";
  return verdict == Verdict::passed ? 0 : verdict == Verdict::failed ? 1 : exit_incomplete;
}

}  // namespace
}  // namespace pliant::cuda

int main(int argc, char** argv) {
  const std::string argument = argc > 1 ? argv[1] : "gpu-check.md";
  const bool is_own = argument == pliant::cuda::brief_argument || argument == pliant::cuda::touch_argument;
  if (argc > 2 || (argument.starts_with('-') && !is_own)) {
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
