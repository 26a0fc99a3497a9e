#include "cuda/backend.hpp"

#include <algorithm>
#include <exception>
#include <optional>
#include <unordered_map>
#include <utility>

#include "cuda/launcher.hpp"
#include "cuda/resident.hpp"
#include "math/interruption.hpp"

namespace pliant::cuda {
namespace {

/// A job on its way.
struct Runner {
  int step_job = 0;
  core::Engine* engine = nullptr;
  std::int64_t goal = 0;
  std::int64_t steps = 0;
  core::Outcome outcome;  ///< a request for as long as it is in the middle of a step

  [[nodiscard]] bool has_ended() const { return outcome.is_done() ? steps >= goal : !outcome.is_request(); }
};

using Runners = std::vector<Runner>;

class GpuBackend final : public core::Backend {
 public:
  GpuBackend(core::ParallelFor parallel_for, std::unique_ptr<Device> device, const Tuning& tuning)
      : parallel_for_(std::move(parallel_for)),
        device_(std::move(device)),
        link_(*device_, tuning.transfer_bytes),
        launcher_(*device_, link_.heap, tuning) {}

  [[nodiscard]] std::string description() const override { return device_->name(); }
  [[nodiscard]] std::size_t free_memory() const override { return link_.heap.free_memory(); }

  void advance(const std::vector<core::StepJob>& step_jobs, const core::Watcher& watcher) override {
    const core::Uninterruptible whole_steps;  // the watcher says when to stop
    Runners runners = enlist(step_jobs);
    std::int64_t steps = 0;
    std::exception_ptr interruption;
    for (bool carries_on = true;;) {
      const Runners ended = take_ended(runners);
      try {
        if (!interruption) carries_on = report(ended, steps, watcher) && carries_on;
      } catch (...) {
        interruption = std::current_exception();
        carries_on = false;
      }
      // A call ends only between whole steps, so those that are under way are seen through.
      const Runners::iterator stopped =
          std::stable_partition(runners.begin(), runners.end(),
                                [&](const Runner& runner) { return carries_on || runner.outcome.is_request(); });
      fetch_motion({stopped, runners.end()});
      runners.erase(stopped, runners.end());
      if (runners.empty()) break;
      steps += launch(runners, carries_on);
    }
    if (interruption) std::rethrow_exception(interruption);
  }

  void recall(core::Engine& engine) override {
    const auto found = residents_.find(&engine);
    if (found == residents_.end()) return;
    found->second.send_commands();
    found->second.fetch_progress();
    link_.courier.deliver();
    residents_.erase(found);
    if (!residents_.empty()) return;
    link_.constants.clear();
    schedules_.emplace();
  }

 private:
  Runners enlist(const std::vector<core::StepJob>& step_jobs) {
    Runners runners;
    std::vector<core::Engine*> newcomers;
    for (const auto& [engine, goal] : step_jobs) {
      runners.push_back({static_cast<int>(runners.size()), engine, goal, engine->state().counters.steps});
      if (const auto found = residents_.find(engine); found != residents_.end()) {
        found->second.send_commands();
      } else {
        newcomers.push_back(engine);
      }
    }
    admit(newcomers);
    return runners;
  }

  /// In groups, to bound the memory that their plans take on the host.
  void admit(const std::vector<core::Engine*>& engines) {
    constexpr std::size_t group = 256;
    try {
      for (std::size_t first = 0; first < engines.size(); first += group) {
        std::vector<Plans> plans(std::min(group, engines.size() - first));
        parallel_for_(static_cast<int>(plans.size()),
                      [&](int i) { plans[i] = Plans(*engines[first + i], *schedules_); });
        for (std::size_t i = 0; i < plans.size(); ++i) {
          residents_.try_emplace(engines[first + i], link_, *engines[first + i], plans[i]);
        }
      }
    } catch (...) {
      link_.courier.deliver();  // before the memory of one that did not fit is used again
      throw;
    }
    link_.courier.deliver();
  }

  /// Returns how many steps were taken. Unless they carry on, each runner takes only one.
  std::int64_t launch(Runners& runners, bool carry_on) {
    std::vector<Job> jobs;
    Launcher::Needs needs;
    for (const Runner& runner : runners) {
      const Resident& resident = residents_.at(runner.engine);
      jobs.push_back(resident.job(carry_on ? runner.goal : runner.steps + 1));
      needs.elements = std::max(needs.elements, runner.engine->model().elements.count());
      needs.scratch_bytes = std::max(needs.scratch_bytes, resident.scratch_bytes());
    }
    launcher_.run(jobs, needs);

    std::int64_t steps = 0;
    Runners parked;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (!jobs[i].has_run) continue;
      steps += jobs[i].steps - std::exchange(runners[i].steps, jobs[i].steps);
      runners[i].outcome = jobs[i].outcome;
      if (jobs[i].outcome.is_request()) parked.push_back(runners[i]);
    }
    serve(parked);
    return steps;
  }

  /// Each goes back to the host, which grants its request, and comes again with its arrays grown.
  void serve(const Runners& parked) {
    for (const Runner& runner : parked) residents_.at(runner.engine).fetch_progress();
    link_.courier.deliver();
    std::vector<core::Engine*> engines;
    for (const Runner& runner : parked) residents_.erase(engines.emplace_back(runner.engine));
    parallel_for_(static_cast<int>(parked.size()), [&](int i) { parked[i].engine->serve(parked[i].outcome); });
    admit(engines);
  }

  Runners take_ended(Runners& runners) {
    const auto first = std::stable_partition(runners.begin(), runners.end(), std::not_fn(&Runner::has_ended));
    Runners ended(first, runners.end());
    runners.erase(first, runners.end());
    fetch_motion(ended);
    return ended;
  }

  void fetch_motion(const Runners& runners) {
    for (const Runner& runner : runners) residents_.at(runner.engine).fetch_motion();
    link_.courier.deliver();
  }

  static bool report(const Runners& ended, std::int64_t steps, const core::Watcher& watcher) {
    for (const Runner& runner : ended) watcher.finished(runner.step_job, runner.outcome);
    return watcher.carry_on(steps);
  }

  core::ParallelFor parallel_for_;
  std::unique_ptr<Device> device_;
  Link link_;
  Launcher launcher_;
  std::optional<core::Pool> schedules_{std::in_place};
  std::unordered_map<const core::Engine*, Resident> residents_;
};

}  // namespace

std::unique_ptr<core::Backend> open(core::ParallelFor parallel_for) {
  return open_on(std::move(parallel_for), open_device(), {});
}

std::unique_ptr<core::Backend> open_on(core::ParallelFor parallel_for, std::unique_ptr<Device> device,
                                       const Tuning& tuning) {
  return std::make_unique<GpuBackend>(std::move(parallel_for), std::move(device), tuning);
}

}  // namespace pliant::cuda
