#include "cuda/backend.hpp"

#include <algorithm>
#include <exception>
#include <unordered_map>
#include <utility>

#include "cuda/launcher.hpp"
#include "cuda/resident.hpp"
#include "math/interruption.hpp"

namespace pliant::cuda {
namespace {

using EngineList = std::vector<core::Engine*>;

/// A StepJob in progress.
struct Task {
  int step_job = 0;
  core::Engine* engine = nullptr;
  Resident* resident = nullptr;
  Launcher::Order order;
  std::int64_t steps = 0;
  core::Outcome outcome;  ///< a request to the host while it is suspended in mid-step

  [[nodiscard]] bool has_ended() const { return outcome.is_done() ? steps >= order.goal : !outcome.is_request(); }
};

using Tasks = std::vector<Task>;

/// All that touches an environment's own memory on the host is spread over the host's threads.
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
      const Tasks ended = take_ended(tasks, watcher.reads_motion);
      try {
        if (!interruption) carries_on = report(ended, steps, watcher) && carries_on;
      } catch (...) {
        interruption = std::current_exception();
        carries_on = false;
      }
      if (!carries_on) {
        // A call ends only between whole steps, so suspended steps are finished first.
        std::erase_if(tasks, [](const Task& task) { return !task.outcome.is_request(); });
      }
      if (tasks.empty()) break;
      steps += launch(tasks, carries_on);
      serve(tasks);
    }
    if (interruption) std::rethrow_exception(interruption);
  }

  void fetch_motion(const EngineList& engines) override {
    std::vector<Resident*> stale;
    for (const core::Engine* engine : engines) {
      if (Resident* resident = find(engine); resident != nullptr && !resident->host_has_motion)
        stale.push_back(resident);
    }
    for_each(stale, heavy(stale), [](StagingBuffer& staging, Resident* resident) { resident->fetch_motion(staging); });
    for (Resident* resident : stale) resident->host_has_motion = true;
  }

  void recall(const EngineList& engines) override {
    for_each(engines, heavy(engines), [&](StagingBuffer& staging, const core::Engine* engine) {
      if (const Resident* resident = find(engine)) resident->fetch_progress(staging);
    });
    forget(engines);
  }

  void forget(const EngineList& engines) override {
    std::vector<std::unique_ptr<Resident>> leaving;
    for (const core::Engine* engine : engines) {
      if (auto entry = residents_.extract(engine)) leaving.push_back(std::move(entry.mapped()));
    }
    for_each(leaving, heavy(leaving), [](StagingBuffer&, std::unique_ptr<Resident>& resident) { resident.reset(); });
  }

 private:
  // How many items a thread takes at a time, and so packs into one transfer.
  static constexpr int light = 256;
  static int heavy(const auto& items) { return std::clamp(static_cast<int>(items.size()) / 64, 1, 16); }

  /// Calls body(staging, first, end) for stretches of the indices below `count`, and completes their transfers.
  void for_stretches(std::size_t count, int grain, const std::function<void(StagingBuffer&, int, int)>& body) {
    const core::Uninterruptible to_the_end;
    const int end = static_cast<int>(count);
    const auto run = [&](int stretch) {
      StagingBuffer staging(link_.bus);
      body(staging, stretch * grain, std::min(end, (stretch + 1) * grain));
      staging.flush();
    };
    if (end <= grain) return run(0);
    parallel_for_((end + grain - 1) / grain, run);
  }

  void for_each(auto& items, int grain, const auto& body) {
    for_stretches(items.size(), grain, [&](StagingBuffer& staging, int first, int end) {
      for (int i = first; i < end; ++i) body(staging, items[i]);
    });
  }

  [[nodiscard]] Resident* find(const core::Engine* engine) const {
    const auto found = residents_.find(engine);
    return found == residents_.end() ? nullptr : found->second.get();
  }

  Tasks make_tasks(const std::vector<core::StepJob>& step_jobs) {
    Tasks tasks(step_jobs.size());
    for_stretches(tasks.size(), light, [&](StagingBuffer& staging, int first, int end) {
      for (int i = first; i < end; ++i) {
        const auto [engine, goal] = step_jobs[i];
        Resident* resident = find(engine);
        tasks[i] = {i, engine, resident, {.goal = goal}, engine->state().counters.steps};
        if (resident == nullptr) continue;
        tasks[i].order = resident->order(goal);
        resident->send_commands(staging);
      }
    });
    admit(tasks);
    return tasks;
  }

  /// Uploads the engines that are not on the device: all of them, or none, since they may share constants.
  void admit(Tasks& tasks) {
    std::vector<Task*> arriving;
    for (Task& task : tasks) {
      if (task.resident == nullptr) arriving.push_back(&task);
    }
    std::vector<std::unique_ptr<Resident>> residents(arriving.size());
    for_stretches(arriving.size(), heavy(arriving), [&](StagingBuffer& staging, int first, int end) {
      core::Scratch scratch;
      for (int i = first; i < end; ++i) {
        Task& task = *arriving[i];
        residents[i] = std::make_unique<Resident>(link_, staging, *task.engine, scratch);
        task.resident = residents[i].get();
        task.order = task.resident->order(task.order.goal);
      }
    });
    for (std::size_t i = 0; i < arriving.size(); ++i) residents_.emplace(arriving[i]->engine, std::move(residents[i]));
  }

  /// Returns how many steps were taken. Without `carry_on`, each task takes only one.
  std::int64_t launch(Tasks& tasks, bool carry_on) {
    std::vector<Launcher::Order> orders;
    orders.reserve(tasks.size());
    std::int64_t steps = 0;
    for (const Task& task : tasks) {
      orders.push_back(task.order);
      if (!carry_on) orders.back().goal = task.steps + 1;
      steps -= task.steps;
    }
    const std::vector<const std::byte*> reports = launcher_.run(orders);
    for_stretches(reports.size(), light, [&](StagingBuffer&, int first, int end) {
      for (int i = first; i < end; ++i) {
        tasks[i].outcome = tasks[i].resident->take_report(reports[i]);
        tasks[i].steps = tasks[i].engine->state().counters.steps;
        if (tasks[i].outcome.is_request()) tasks[i].resident = nullptr;
      }
    });
    for (const Task& task : tasks) steps += task.steps;
    return steps;
  }

  /// Downloads each engine that has just been suspended, serves its request, and uploads it with its grown arrays.
  void serve(Tasks& tasks) {
    EngineList engines;
    std::vector<const Task*> suspended;
    for (const Task& task : tasks) {
      if (task.resident != nullptr) continue;
      engines.push_back(task.engine);
      suspended.push_back(&task);
    }
    recall(engines);
    for_each(suspended, 1, [](StagingBuffer&, const Task* task) { task->engine->serve(task->outcome); });
    admit(tasks);
  }

  Tasks take_ended(Tasks& tasks, bool with_motion) {
    Tasks ended;
    EngineList read;
    ended.reserve(std::count_if(tasks.begin(), tasks.end(), std::mem_fn(&Task::has_ended)));
    for (const Task& task : tasks) {
      if (!task.has_ended()) continue;
      ended.push_back(task);
      if (with_motion || !task.outcome.is_done()) read.push_back(task.engine);
    }
    std::erase_if(tasks, std::mem_fn(&Task::has_ended));
    fetch_motion(read);
    return ended;
  }

  static bool report(const Tasks& ended, std::int64_t steps, const core::Watcher& watcher) {
    for (const Task& task : ended) watcher.finished(task.step_job, task.outcome);
    return watcher.carry_on(steps);
  }

  core::ParallelFor parallel_for_;
  std::unique_ptr<Device> device_;
  Link link_;
  Launcher launcher_;
  std::unordered_map<const core::Engine*, std::unique_ptr<Resident>> residents_;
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
