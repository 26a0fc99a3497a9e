// Scenes that are made on demand and run in chunks, and the machine that they run on.

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "batch/free_memory.hpp"
#include "batch/support.hpp"

namespace pliant::test {
namespace {

Scene numbered(int i) { return inflated(1e3 * (i + 1)); }

TEST(Stream, ReportsEachOnceAsItWouldBeAlone) {
  const std::vector<Scene> scenes{numbered(0), invalid_scene(), shrinking(), example("strip", 2)};
  const auto scene_at = [&](int i) { return i < 4 ? scenes[i] : Scene::parse("{"); };
  std::map<int, BatchResult> results;
  std::vector<BatchProgress> seen;
  std::string backend;
  const BatchObserver observer{
      [&](const BackendChoice& choice) { backend += choice.description; },
      [&](const BatchResult& result) { EXPECT_TRUE(results.emplace(result.index, result).second); },
      [&](const BatchProgress& now) { return seen.push_back(now), true; }};
  EXPECT_TRUE(run_batch(5, scene_at, observer, {.threads = 3}));

  EXPECT_EQ(backend, "3 threads");
  ASSERT_EQ(results.size(), 5);
  for (const int i : {0, 3}) {
    Simulation alone(scenes[i]);
    alone.run();
    EXPECT_EQ(results[i].state_hash, alone.state_hash());
    EXPECT_EQ(results[i].time, alone.time());
    EXPECT_EQ(results[i].statistics.iterations, alone.statistics().iterations);
    EXPECT_EQ(results[i].warnings, alone.layout().warnings);
    ASSERT_EQ(results[i].probes.size(), alone.layout().probes.size());
    for (const BatchResult::Probe& probe : results[i].probes) EXPECT_TRUE(probe.value == alone.probe(probe.name));
  }
  EXPECT_EQ(results[1].status, Status::invalid);
  EXPECT_EQ(results[2].status, Status::failed);
  EXPECT_EQ(results[4].status, Status::invalid);
  EXPECT_THAT(results[4].message, testing::HasSubstr("line 1"));
  EXPECT_EQ(seen.back().finished, 5);
  EXPECT_EQ(seen.back().steps, 10 + 3 + 2);
  EXPECT_EQ(seen.back().total_steps, seen.back().steps);
  for (size_t i = 1; i < seen.size(); ++i) EXPECT_GE(seen[i].steps, seen[i - 1].steps);
}

TEST(Stream, RunsInChunksThatFit) {
  constexpr int count = 12;
  const auto chunks_in = [&](std::size_t free, std::size_t given) {
    MockLog mock{.free_memory = free};
    std::vector<std::string> hashes(count);
    const BatchObserver observer{.finished = [&](const BatchResult& r) { hashes[r.index] = r.state_hash; }};
    EXPECT_TRUE(batch::run_batch(mock_machine(mock), count, numbered, observer, {.memory = given}));
    for (const int i : {0, 5, 11}) EXPECT_THAT(end_of(numbered(i)), testing::StartsWith(hashes[i] + " at"));
    return mock.calls;
  };
  const core::Engine one(core::compile(numbered(0)));
  const std::size_t each = core::own_bytes(core::ArrayVisitor::arrays_of(&one.progress()));
  EXPECT_THAT(chunks_in(1000 * each, 0), testing::ElementsAre(count));
  EXPECT_THAT(chunks_in(1000 * each, 1), testing::AllOf(testing::SizeIs(count), testing::Each(1)));
  const std::vector<std::size_t> some = chunks_in(20 * each, 0);
  EXPECT_THAT(some.size(), testing::AllOf(testing::Gt(1), testing::Lt(count)));
}

TEST(Stream, HoldsNoMoreThanAChunk) {
  int made = 0;
  int finished = 0;
  const auto scene_at = [&](int) {
    EXPECT_LE(++made - finished, 3);
    return inflated(1e4);
  };
  EXPECT_TRUE(
      run_batch(10, scene_at, {.finished = [&](const BatchResult&) { ++finished; }}, {.threads = 2, .chunk = 3}));
}

TEST(Stream, StopsWhenCancelledOrWhenAnObserverThrows) {
  const auto scene_at = [](int i) { return i == 0 ? numbered(0) : endless(); };
  const BatchOptions options{BackendKind::cpu, 2, 1 << 20};
  int finished = 0;
  EXPECT_FALSE(run_batch(1000000, scene_at,
                         {.finished = [&](const BatchResult&) { ++finished; },
                          .carry_on = [](const BatchProgress& now) { return now.finished == 0; }},
                         options));
  EXPECT_EQ(finished, 1);
  const BatchObserver full_disk{.finished = [](const BatchResult&) { throw std::length_error("full"); }};
  EXPECT_THROW(run_batch(1000000, scene_at, full_disk, options), std::length_error);
  const auto broken = [](int i) { return i == 3 ? throw std::length_error("broken") : endless(); };
  EXPECT_THROW(run_batch(1000000, broken, {}, options), std::length_error);
  EXPECT_TRUE(run_batch(0, scene_at, {}));
}

TEST(Machine, StartsOnTheGpuOnlyWhenAsked) {
  MockLog mock;
  EXPECT_EQ(mock_machine(mock, BackendKind::cuda).choice().description, "a mock GPU");
  EXPECT_EQ(mock_machine(mock, BackendKind::cpu).choice().description, "2 threads");

  const auto absent = [](const core::ParallelFor&) -> std::unique_ptr<core::Backend> {
    throw InputError("there is no driver.");
  };
  const BackendChoice automatic = batch::Machine({}, absent).choice();
  EXPECT_EQ(automatic.kind, BackendKind::cpu);
  EXPECT_EQ(mock_machine(mock, BackendKind::automatic).choice().description, "2 threads");
  EXPECT_THAT(([&] { batch::Machine({BackendKind::cuda}, absent); }), refuses("there is no driver."));
}

TEST(Machine, FindsTheLeastMemoryThatAnyLimitLeaves) {
  const std::string root = testing::TempDir() + "pliant_memory_" + std::to_string(getpid());
  const auto write = [&](const std::string& file, const std::string& text) {
    std::filesystem::create_directories(std::filesystem::path(root + file).parent_path());
    std::ofstream(root + file) << text;
  };
  write("/proc/meminfo", "MemTotal:  9000 kB\nMemFree:  10 kB\nMemAvailable:    8000 kB\n");
  write("/proc/self/cgroup", "4:memory:/old\n3:cpu,cpuacct:/\n0::/jobs/mine\n");
  write("/proc/self/limits", "Max address space         unlimited            unlimited            bytes\n");
  write("/sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  write("/sys/fs/cgroup/memory/old/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(batch::free_memory(root), 8000 * 1024);

  write("/proc/self/limits", "Max address space         7000000              unlimited            bytes\n");
  write("/proc/self/status", "VmPeak:\t 2000 kB\nVmSize:\t 1000 kB\n");
  EXPECT_EQ(batch::free_memory(root), 7000000 - 1024000);

  write("/sys/fs/cgroup/jobs/memory.max", "5000000\n");
  write("/sys/fs/cgroup/jobs/memory.current", "3000000\n");
  write("/sys/fs/cgroup/jobs/memory.stat", "anon 1\nactive_file 7\ninactive_file 1000000\n");
  EXPECT_EQ(batch::free_memory(root), 3000000);

  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000\n");  // as a container sees its own
  write("/sys/fs/cgroup/memory/memory.usage_in_bytes", "2500000\n");
  EXPECT_EQ(batch::free_memory(root), 0);
  std::filesystem::remove_all(root);
}

}  // namespace
}  // namespace pliant::test
