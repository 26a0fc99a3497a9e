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

/// A StepJob in progress.
struct Task {
  int step_job = 0;
  core::Engine* engine = nullptr;
  std::int64_t goal = 0;
  std::int64_t steps = 0;
  core::Outcome outcome;  ///< a request to the host while it is suspended in mid-step

  [[nodiscard]] bool has_ended() const { return outcome.is_done() ? steps >= goal : !outcome.is_request(); }
};

using Tasks = std::vector<Task>;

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
    Tasks tasks = make_tasks(step_jobs);
    std::int64_t steps = 0;
    std::exception_ptr interruption;
    for (bool carries_on = true;;) {
      const Tasks ended = take_ended(tasks);
      try {
        if (!interruption) carries_on = report(ended, steps, watcher) && carries_on;
      } catch (...) {
        interruption = std::current_exception();
        carries_on = false;
      }
      // A call ends only between whole steps, so suspended steps are finished first.
      const Tasks::iterator stopped = std::stable_partition(
          tasks.begin(), tasks.end(), [&](const Task& task) { return carries_on || task.outcome.is_request(); });
      fetch_motion({stopped, tasks.end()});
      tasks.erase(stopped, tasks.end());
      if (tasks.empty()) break;
      steps += launch(tasks, carries_on);
    }
    if (interruption) std::rethrow_exception(interruption);
  }

  void recall(core::Engine& engine) override {
    const auto found = residents_.find(&engine);
    if (found == residents_.end()) return;
    found->second.send_commands();
    found->second.fetch_progress();
    link_.staging.flush();
    residents_.erase(found);
    if (!residents_.empty()) return;
    link_.constants.clear();
    schedules_.emplace();
  }

 private:
  Tasks make_tasks(const std::vector<core::StepJob>& step_jobs) {
    Tasks tasks;
    std::vector<core::Engine*> new_engines;
    for (const auto& [engine, goal] : step_jobs) {
      tasks.push_back({static_cast<int>(tasks.size()), engine, goal, engine->state().counters.steps});
      if (const auto found = residents_.find(engine); found != residents_.end()) {
        found->second.send_commands();
      } else {
        new_engines.push_back(engine);
      }
    }
    upload(new_engines);
    return tasks;
  }

  /// In groups, to bound the memory that their plans take on the host.
  void upload(const std::vector<core::Engine*>& engines) {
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
      link_.staging.flush();  // before the memory of the engine that did not fit is reused
      throw;
    }
    link_.staging.flush();
  }

  /// Returns how many steps were taken. Without `carry_on`, each task takes only one.
  std::int64_t launch(Tasks& tasks, bool carry_on) {
    std::vector<Job> jobs;
    Launcher::Needs needs;
    for (const Task& task : tasks) {
      const Resident& resident = residents_.at(task.engine);
      jobs.push_back(resident.job(carry_on ? task.goal : task.steps + 1));
      needs.elements = std::max(needs.elements, task.engine->model().elements.count());
      needs.scratch_bytes = std::max(needs.scratch_bytes, resident.scratch_bytes());
    }
    launcher_.run(jobs, needs);

    std::int64_t steps = 0;
    Tasks suspended;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (!jobs[i].has_run) continue;
      steps += jobs[i].steps - std::exchange(tasks[i].steps, jobs[i].steps);
      tasks[i].outcome = jobs[i].outcome;
      if (jobs[i].outcome.is_request()) suspended.push_back(tasks[i]);
    }
    serve(suspended);
    return steps;
  }

  /// Downloads each suspended engine, serves its request on the host, and uploads it with its grown arrays.
  void serve(const Tasks& suspended) {
    for (const Task& task : suspended) residents_.at(task.engine).fetch_progress();
    link_.staging.flush();
    std::vector<core::Engine*> engines;
    for (const Task& task : suspended) residents_.erase(engines.emplace_back(task.engine));
    parallel_for_(static_cast<int>(suspended.size()), [&](int i) { suspended[i].engine->serve(suspended[i].outcome); });
    upload(engines);
  }

  Tasks take_ended(Tasks& tasks) {
    const auto first = std::stable_partition(tasks.begin(), tasks.end(), std::not_fn(&Task::has_ended));
    Tasks ended(first, tasks.end());
    tasks.erase(first, tasks.end());
    fetch_motion(ended);
    return ended;
  }

  void fetch_motion(const Tasks& tasks) {
    for (const Task& task : tasks) residents_.at(task.engine).fetch_motion();
    link_.staging.flush();
  }

  static bool report(const Tasks& ended, std::int64_t steps, const core::Watcher& watcher) {
    for (const Task& task : ended) watcher.finished(task.step_job, task.outcome);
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
