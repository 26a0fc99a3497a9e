// BackendKind::automatic, with a GPU made of threads that can be made to fail.

#include <algorithm>

#include "batch/support.hpp"
#include "cuda/backend.hpp"
#include "cuda/thread_device.hpp"
#include "solver/state.hpp"

namespace pliant::test {
namespace {

using testing::HasSubstr;

/// Any batch of two is worth a trial, and threads count as quick.
constexpr batch::AutoPolicy eager{.environments = 2, .seconds = 0, .sample_share = inf, .least_gain = 0};

struct Rack {
  int openings = 0;
  std::atomic<int> calls = 0;  ///< transfers and launches
  int launches = 0;
  std::atomic<int> fails_from = std::numeric_limits<int>::max();  ///< that call on
  bool has_wrong_bits = false;
  std::size_t stack = 0;
  std::vector<BackendChoice> told;

  batch::Machine machine(const batch::AutoPolicy& policy = eager);
};

class FlakyDevice final : public cuda::ThreadDevice {
 public:
  explicit FlakyDevice(Rack& rack) : ThreadDevice(2, 1 << 30, rack.stack), rack_(rack) {}

  void upload(std::byte* to, const void* from, std::size_t bytes) override {
    count_call();
    ThreadDevice::upload(to, from, bytes);
  }
  void download(void* to, const std::byte* from, std::size_t bytes) override {
    count_call();
    ThreadDevice::download(to, from, bytes);
  }
  void run(const cuda::Launch& launch, int blocks, int lanes) override {
    count_call();
    ++rack_.launches;
    ThreadDevice::run(launch, blocks, lanes);
    double& speed = launch.jobs[0].environment->state->velocities[10].x;
    if (rack_.has_wrong_bits) speed = std::nextafter(speed, inf);
  }

 private:
  void count_call() {
    if (rack_.calls++ >= rack_.fails_from) throw Error("the GPU has fallen off the bus.");
  }

  Rack& rack_;
};

batch::Machine Rack::machine(const batch::AutoPolicy& policy) {
  const auto open = [this](const core::ParallelFor& parallel_for) {
    ++openings;
    // Launches of three steps, so that a call has several.
    return cuda::open_on(parallel_for, std::make_unique<FlakyDevice>(*this), {1, std::chrono::nanoseconds(3), 1 << 20});
  };
  return {
      {.threads = 2, .reconsidered = [this](const BackendChoice& choice) { told.push_back(choice); }}, open, policy};
}

/// A small block, which strikes another on its way and so asks the host for a pattern. It fails if P passes 10.
Scene striker(int index) {
  Scene scene = Scene::parse(R"({"pliant": 2, "dt": "1 ms", "duration": "12 ms", "integrator": "euler",
    "parameters": {"P": 0}, "gravity": [0, "-P"],
    "bodies": [{"name": "base", "pixels": {"grid": [2, 1], "size": [0.002, 0.001], "center": [0, 0]}},
               {"name": "top", "velocity": [0, -0.2],
                "pixels": {"grid": [2, 1], "size": [0.002, 0.001], "center": [0, 0.003]}}],
    "actuators": [{"name": "foot", "type": "hold", "body": "base", "nodes": {"side": "bottom"}},
                  {"name": "muscle", "type": "active", "body": "base", "stretch": "1 - floor(P / 10) * 2"}],
    "probes": [{"name": "drop", "type": "displacement", "body": "top"}]})");
  scene.set_parameter("P", index);
  return scene;
}

/// Runs them, and checks that each ends once, as it does alone.
void expect_right_results(const batch::Machine& machine, int count, int chunk = 0) {
  std::vector<std::string> hashes(count);
  std::int64_t steps = 0;
  const auto carry_on = [&](const BatchProgress& now) {
    EXPECT_GE(now.steps, steps);
    steps = now.steps;
    return true;
  };
  const BatchObserver observer{
      .finished = [&](const BatchResult& result) { hashes[result.index] += result.state_hash; }, .carry_on = carry_on};
  EXPECT_TRUE(batch::run_batch(machine, count, striker, observer, {.chunk = chunk}));
  EXPECT_EQ(steps, 12 * count);
  for (int i = 0; i < count; ++i) EXPECT_THAT(end_of(striker(i)), testing::StartsWith(hashes[i] + " at step 12")) << i;
}

void expect_fallback(const Rack& rack, const std::string& words) {
  ASSERT_FALSE(rack.told.empty());
  EXPECT_EQ(std::count_if(rack.told.begin(), rack.told.end(), std::mem_fn(&BackendChoice::is_fallback)), 1);
  EXPECT_EQ(rack.told.back().kind, BackendKind::cpu);
  EXPECT_THAT(rack.told.back().reason, HasSubstr(words));
}

TEST(AutoBackend, LeavesTheGpuAloneUnlessTheWorkRepaysIt) {
  batch::AutoPolicy policies[] = {{}, eager, eager, eager};
  policies[1].environments = 4;
  policies[2].seconds = 1e6;
  policies[3].sample_share = 0.1;
  for (const batch::AutoPolicy& policy : policies) {
    Rack rack;
    expect_right_results(rack.machine(policy), 3);
    EXPECT_EQ(rack.openings, 0);
    EXPECT_TRUE(rack.told.empty());
  }
}

TEST(AutoBackend, TakesTheGpuForAllChunksAfterOneSample) {
  Rack rack;
  const batch::Machine machine = rack.machine();
  expect_right_results(machine, 4, 2);
  EXPECT_EQ(rack.openings, 2);
  ASSERT_EQ(rack.told.size(), 1);
  EXPECT_EQ(rack.told[0].kind, BackendKind::cuda);
  EXPECT_EQ(machine.choice().description, "threads");
}

TEST(AutoBackend, MovesInMidRunOnceItKnowsTheCpusPace) {
  Rack rack;
  batch::AutoPolicy policy = eager;
  policy.seconds = 0.01;
  Scene scene = striker(1);
  scene.set("duration", 5000);
  Batch batch = batch::make_batch(rack.machine(policy), {scene, scene});
  int launches = 0;
  const auto until_it_has_stepped_there = [&](const BatchProgress&) {
    if (rack.told.empty()) launches = rack.launches;
    return rack.told.empty() || rack.launches < launches + 2;
  };
  EXPECT_FALSE(batch.run({.carry_on = until_it_has_stepped_there}));
  EXPECT_EQ(batch.backend().kind, BackendKind::cuda);
  Simulation alone(scene);
  while (alone.time() < batch.times()[0]) alone.step();
  EXPECT_EQ(present_of(batch.environment(0)), present_of(alone));
}

TEST(AutoBackend, StaysOffAGpuThatIsOneBitOut) {
  Rack rack{.has_wrong_bits = true};
  expect_right_results(rack.machine(), 2);
  EXPECT_EQ(rack.told.size(), 1);
  expect_fallback(rack, "did not have the CPU's bits");
}

TEST(AutoBackend, StaysOffAGpuThatIsNotQuicker) {
  Rack rack;
  batch::AutoPolicy policy = eager;
  policy.least_gain = 1e12;
  expect_right_results(rack.machine(policy), 2);
  ASSERT_EQ(rack.told.size(), 1);
  EXPECT_EQ(rack.told[0].kind, BackendKind::cpu);
  EXPECT_FALSE(rack.told[0].is_fallback);
}

TEST(AutoBackend, StaysOffAGpuWithNoRoomForItsStack) {
  Rack rack{.stack = 1 << 30};
  expect_right_results(rack.machine(), 2);
  expect_fallback(rack, "out of memory");
  EXPECT_EQ(rack.launches, 0);
}

TEST(AutoBackend, TellsOfAGpuOutOfOrderButNotOfNone) {
  Rack rack;
  const BatchOptions options{.reconsidered = [&](const BackendChoice& choice) { rack.told.push_back(choice); }};
  const auto throwing = [](const auto& error) {
    return [error](const core::ParallelFor&) -> std::unique_ptr<core::Backend> { throw error; };
  };
  const batch::Machine plain(options, throwing(cuda::NoGpu("there is no driver.")), eager);
  expect_right_results(plain, 2);
  EXPECT_TRUE(rack.told.empty());
  EXPECT_EQ(plain.choice().reason, "there is no driver.");
  expect_right_results({options, throwing(InputError("the driver is too old.")), eager}, 2);
  expect_fallback(rack, "too old");
}

TEST(AutoBackend, FinishesARunOnTheCpuWhereverTheGpuFails) {
  Rack sound;
  expect_right_results(sound.machine(), 3, 2);
  for (int call = 0; call < sound.calls - 20; call += 7) {
    SCOPED_TRACE(call);
    Rack rack{.fails_from = call};
    expect_right_results(rack.machine(), 3, 2);
    expect_fallback(rack, "fallen off the bus");
  }
}

/// A controller's session, with a failure and a reset in it. Returns all that it has seen.
std::string session_on(
    const batch::Machine& machine, const std::function<void(int)>& before_round = [](int) {}) {
  Batch batch = batch::make_batch(machine, {striker(0), striker(1), striker(2)});
  std::string seen;
  for (int round = 0; round < 8; ++round) {
    const Rows drops = batch.probe("drop");
    Values loads = -100 * drops.col(1).array() + round;
    if (round == 5) loads[2] = 15;
    batch.set_parameter("P", loads);
    if (round == 3) batch.reset({1});
    before_round(round);
    batch.step(2);
    if (round == 4) seen += present_of(batch.environment(0));
  }
  before_round(8);
  EXPECT_EQ(batch.status(2), Status::failed);
  batch.set_parameter("P", Values::Zero(3));
  for (int i = 0; i < 3; ++i) {
    Simulation environment = batch.environment(i);
    seen += present_of(environment);
    seen += future_of(environment);
  }
  return seen;
}

TEST(AutoBackend, ReplaysAControllersCommandsWhenTheGpuFails) {
  const std::string expected = session_on(batch::Machine({BackendKind::cpu}));
  for (const std::int64_t longest_replay : {3, 1000}) {
    for (int failing = 1; failing <= 8; ++failing) {
      SCOPED_TRACE(failing);
      Rack rack;
      batch::AutoPolicy policy = eager;
      policy.longest_replay = longest_replay;
      const auto break_it = [&](int round) {
        if (round == failing) rack.fails_from = rack.calls + round % 6;
      };
      EXPECT_EQ(session_on(rack.machine(policy), break_it), expected);
      EXPECT_EQ(rack.told.at(0).kind, BackendKind::cuda);
      expect_fallback(rack, "fallen off the bus");
    }
  }
}

TEST(AutoBackend, DoesNotBlameTheGpuForAnObserver) {
  Rack rack;
  const BatchObserver full_disk{.finished = [](const BatchResult&) { throw Error("the disk is full."); }};
  EXPECT_THROW(batch::run_batch(rack.machine(), 2, striker, full_disk), Error);
  ASSERT_EQ(rack.told.size(), 1);
  EXPECT_EQ(rack.told[0].kind, BackendKind::cuda);
}

}  // namespace
}  // namespace pliant::test
