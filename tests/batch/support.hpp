#pragma once

#include <atomic>
#include <map>

#include "batch/cpu_backend.hpp"
#include "batch/impl.hpp"
#include "core/simulation/rig.hpp"

namespace pliant::test {

inline Scene example(const std::string& name, int steps) {
  Scene scene = Scene::load(PLIANT_SOURCE_DIR "/examples/" + name + ".json");
  scene.set("dt", 1e-3);
  scene.set("duration", steps * 1e-3);
  return scene;
}

/// The rig under pressure: ten steps.
inline Scene inflated(double pressure, double modulus = 1e6) {
  Scene scene = rig();
  scene.set_parameter("P", pressure);
  scene.set_parameter("E", modulus);
  return scene;
}

inline Scene rig_with(const std::string& path, const std::string& value) {
  Scene scene = inflated(1e4);
  scene.set(path, value);
  return scene;
}

inline Scene invalid_scene() { return rig_with("bodies[0].material", "ruber"); }
/// Its spring has a negative length in its fourth step.
inline Scene shrinking() { return rig_with("actuators[5].length", "0.007 - t"); }
inline Scene bursting() { return rig_with("actuators[1].pressure", "1e7 * ramp(t, 0.003, 0.004)"); }
inline Scene endless() { return rig_with("duration", "1000 s"); }

inline std::string end_of(const Scene& scene) {
  Simulation alone(scene);
  alone.run();
  return present_of(alone);
}

/// What a scene throws on its own.
inline std::string error_of(const Scene& scene) {
  try {
    end_of(scene);
  } catch (const Error& error) {
    return error.what();
  }
  return "none";
}

inline auto refuses(const std::string& words) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(words)); }

/// The calls that a MockGpu has received, and the free memory that it reports.
struct MockLog {
  std::vector<std::size_t> calls;  ///< the number of jobs in each
  std::size_t free_memory = std::size_t{1} << 40;
};

/// Like a GPU, it leaves only the readings valid on the host, so a missing fetch_motion() or recall() fails a test.
class MockGpu : public batch::CpuBackend {
 public:
  explicit MockGpu(MockLog& mock) : CpuBackend(batch::Threads(2)), mock_(mock) {}

  [[nodiscard]] std::string description() const override { return "a mock GPU"; }
  [[nodiscard]] std::size_t free_memory() const override { return mock_.free_memory; }

  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override {
    mock_.calls.push_back(step_jobs.size());
    for (const core::StepJob& step_job : step_jobs) recall({step_job.engine});
    CpuBackend::advance(step_jobs, watcher);
    for (const core::StepJob& step_job : step_jobs) {
      core::Engine::Progress& progress = step_job.engine->progress();
      held_.emplace(step_job.engine, progress);
      progress.factor = {};
      progress.state.positions = progress.state.velocities = core::Vectors(progress.state.positions.size(), {nan, nan});
      for (core::Vectors& spoilt : progress.state.history.differences)
        spoilt = core::Vectors(spoilt.size(), {nan, nan});
    }
  }

  void fetch_motion(const std::vector<core::Engine*>& engines) override {
    for (core::Engine* engine : engines) {
      const auto held = held_.find(engine);
      if (held == held_.end()) continue;
      engine->progress().state.positions = held->second.state.positions;
      engine->progress().state.velocities = held->second.state.velocities;
    }
  }

  void recall(const std::vector<core::Engine*>& engines) override {
    for (core::Engine* engine : engines) {
      auto held = held_.extract(engine);
      if (held.empty()) continue;
      held.mapped().state.commands = engine->commands();
      engine->progress() = std::move(held.mapped());
    }
  }

  void forget(const std::vector<core::Engine*>& engines) override {
    for (const core::Engine* engine : engines) held_.erase(engine);
  }

 private:
  MockLog& mock_;
  std::map<const core::Engine*, core::Engine::Progress> held_;
};

inline batch::Machine mock_machine(MockLog& mock, BackendKind kind = BackendKind::cuda) {
  return {{kind, 2}, [&mock](const core::ParallelFor&) { return std::make_unique<MockGpu>(mock); }};
}

}  // namespace pliant::test
