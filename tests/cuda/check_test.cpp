// What the check of a GPU measures, and what it counts as a pass.

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "cuda/check/engines.hpp"
#include "cuda/check/sanitizer.hpp"
#include "cuda/check/trials.hpp"
#include "cuda/thread_device.hpp"

namespace pliant::cuda {
namespace {

std::unique_ptr<Device> device_of_threads() { return std::make_unique<ThreadDevice>(); }

bool has(const std::ostringstream& report, const std::string& words) {
  return report.str().find(words) != std::string::npos;
}

TEST(GpuCheck, ComparesBits) {
  std::ostringstream report;
  const NamedScene scene{"beam", feature("actuators")};
  EXPECT_TRUE(compare_with_cpu({device_of_threads, report, 1e9}, {scene}, 2));
  EXPECT_TRUE(has(report, "| beam | 3 of 3 | same |")) << report.str();
  EXPECT_FALSE(compare_with_cpu({device_of_threads, report, 0}, {scene}, 2)) << "no step is no proof";
}

TEST(GpuCheck, MeasuresBesideAllCoresAndCountsTheStart) {
  std::ostringstream report;
  measure_throughput({device_of_threads, report, 1e9}, {"beam", feature("actuators")}, {{3, 1}, {3, 1, true}}, 1e6);
  EXPECT_TRUE(has(report, "beside all " + std::to_string(core_count()) + " of the CPU's threads")) << report.str();
  EXPECT_TRUE(has(report, "| 3 | 1 | free | ") && has(report, "| 3 | 1 | under a controller | ")) << report.str();
  EXPECT_TRUE(has(report, " | 0.00 | 1.00 | 1.00 |\n")) << "no gain is left after so long a start\n" << report.str();
}

TEST(GpuCheck, ExtendsARunThatWasCutShortAndAddsItsSetUp) {
  EXPECT_EQ((Timing{.set_up = 3, .seconds = 2, .steps = 100, .total_steps = 400}.whole()), 11);
}

/// Notes the first engine's goal and command in each call.
class Listener final : public core::Backend {
 public:
  explicit Listener(std::vector<std::pair<std::int64_t, double>>& calls) : calls_(calls) {}

  [[nodiscard]] std::string description() const override { return cpu_->description(); }
  [[nodiscard]] std::size_t free_memory() const override { return cpu_->free_memory(); }
  void fetch_motion(const std::vector<core::Engine*>& /*engines*/) override { ADD_FAILURE(); }
  void recall(const std::vector<core::Engine*>& /*engines*/) override { ADD_FAILURE(); }
  void forget(const std::vector<core::Engine*>& /*engines*/) override { ADD_FAILURE(); }
  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override {
    core::Engine& engine = *step_jobs[0].engine;
    calls_.emplace_back(step_jobs[0].goal, engine.commands().values[engine.model().gravity]);
    cpu_->advance(step_jobs, watcher);
  }

 private:
  std::vector<std::pair<std::int64_t, double>>& calls_;
  std::unique_ptr<core::Backend> cpu_ = open_cpu();
};

TEST(GpuCheck, GivesANewCommandForEachStepUnderAController) {
  std::vector<std::pair<std::int64_t, double>> calls;
  const auto open = [&] { return std::make_unique<Listener>(calls); };
  EXPECT_EQ(time_batch(open, feature("actuators"), {2, 0, true}, 1e9).steps, 6);
  ASSERT_EQ(calls.size(), 4) << "the set-up, and three steps";
  for (int step = 1; step <= 3; ++step) EXPECT_EQ(calls[step].first, step);
  EXPECT_NE(calls[2].second, calls[1].second);
  EXPECT_NE(calls[3].second, calls[2].second);
}

/// Of a sanitizer that runs these commands in place of the program's two runs.
std::pair<Verdict, std::string> verdict_of(const std::string& on_touch, const std::string& on_brief,
                                           double seconds = 600) {
  const std::string script = testing::TempDir() + "pliant_sanitizer_" + std::to_string(getpid());
  std::ofstream(script) << "#!/bin/sh\ncase $6 in --touch) " << on_touch << ";; --brief) " << on_brief << ";; esac\n";
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  std::ostringstream report;
  const Verdict verdict = Sanitizer{"program", script, seconds}.run("memcheck", report);
  std::filesystem::remove(script);
  return {verdict, report.str()};
}

TEST(GpuCheck, PassesOrFailsAsASanitizerThatWorksDoes) {
  EXPECT_EQ(verdict_of("true", "true"), std::pair(Verdict::passed, std::string("- memcheck: clean\n")));
  EXPECT_EQ(verdict_of("true", "exit 1").first, Verdict::failed);
  EXPECT_EQ(verdict_of("true", "kill -KILL $$").first, Verdict::failed);
}

TEST(GpuCheck, NeverPassesASanitizerThatTimedOut) {
  EXPECT_EQ(verdict_of("true", "exec sleep 600", 0.2).first, Verdict::incomplete);
  EXPECT_EQ(verdict_of("exec sleep 600", "true", 0.2).first, Verdict::incomplete);
}

TEST(GpuCheck, NeverFailsASanitizerThatCannotAttach) {
  const std::pair skipped(Verdict::passed, std::string("- memcheck: SKIPPED, as it cannot attach to this GPU\n"));
  EXPECT_EQ(verdict_of("exit 1", "exit 1"), skipped);
  EXPECT_EQ(verdict_of("exit 255", "exit 255"), skipped);

  std::ostringstream report;
  EXPECT_EQ((Sanitizer{"program", testing::TempDir() + "pliant_no_sanitizer"}.run("memcheck", report)),
            Verdict::passed);
  EXPECT_TRUE(has(report, "not installed"));
}

}  // namespace
}  // namespace pliant::cuda
