#include "pliant/scores.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "batch/impl.hpp"
#include "batch/throttle.hpp"

namespace pliant {
namespace batch {
namespace {

/// Passes scores to the observer. Progress counts delivered scores, since an environment may stop many times before.
class ScoreSink {
 public:
  ScoreSink(const ScoreObserver& observer, int count) : observer_(observer), count_(count), tracker_(relay_, count) {
    if (!observer.carry_on) return;
    relay_.carry_on = [this](BatchProgress now) {
      now.finished = delivered_;
      return observer_.carry_on(now);
    };
  }
  ScoreSink(const ScoreSink&) = delete;
  ScoreSink& operator=(const ScoreSink&) = delete;

  Tracker& tracker() { return tracker_; }
  void deliver(const Score& score) {
    ++delivered_;
    if (observer_.finished) observer_.finished(score);
  }
  [[nodiscard]] bool is_complete() const { return delivered_ == count_; }

 private:
  const ScoreObserver& observer_;
  int count_;
  int delivered_ = 0;
  BatchObserver relay_;
  Tracker tracker_;
};

/// Calls `work` on a score that is still ok. An Error from it gives the score this status.
template <class Work>
void run_if_ok(Score& score, Status fault, const Work& work) {
  if (score.status != Status::ok) return;
  try {
    work();
  } catch (const Error& error) {
    score.status = fault;
    score.message = error.what();
  }
}

void read_value(const Objective& objective, const Simulation& simulation, Score& score) {
  score.unconverged_steps = simulation.statistics().unconverged_steps;
  for (const std::string& warning : simulation.probe_warnings()) score.warnings.push_back(warning);
  const double value = objective.value(simulation);
  if (!std::isfinite(value)) throw SolveError("the objective is not a finite number for this design.");
  score.value = value;
}

/// The scoring state of one environment of a chunk.
struct Entry {
  Score score;
  std::optional<Objective> objective;
  bool is_stepping = false;
};

void score_chunk(Batch::Impl& chunk, std::string_view objective, ScoreSink& sink) {
  Tracker& tracker = sink.tracker();
  std::vector<Entry> entries;
  for (const Environment& environment : chunk.environments) {
    Entry& entry = entries.emplace_back(Entry{{environment.index}});
    run_if_ok(entry.score, Status::invalid, [&] {
      if (environment.mistake) throw InputError(*environment.mistake);
      entry.score.warnings = environment.engine->summary().warnings;
      entry.objective.emplace(Simulation(environment.engine), objective);
    });
  }

  // A mean() must observe every step, so the back end then takes one at a time.
  const auto steps_for = [&](const Environment& environment) -> std::int64_t {
    const Entry& entry = entries[environment.index - entries[0].score.index];
    if (entry.score.status != Status::ok) return 0;
    return entry.objective->averages() ? std::min<std::int64_t>(1, environment.steps_left()) : environment.steps_left();
  };
  const auto is_stepping = [](const Entry& entry) { return entry.is_stepping; };
  Throttle throttle;
  do {
    for (int i = 0; i < chunk.size(); ++i) entries[i].is_stepping = steps_for(chunk.at(i)) > 0;
    chunk.advance(steps_for, tracker);
    if (tracker.is_cancelled() || (throttle.is_due() && !tracker.carry_on())) return;
    for (int i = 0; i < chunk.size(); ++i) {
      if (!entries[i].is_stepping) continue;
      const Environment& environment = chunk.at(i);
      run_if_ok(entries[i].score, Status::failed, [&] {
        if (environment.status() != Status::ok) throw SolveError(environment.engine->failure);
        const Simulation simulation(environment.engine);
        entries[i].objective->observe(simulation);
        if (environment.steps_left() == 0) read_value(*entries[i].objective, simulation, entries[i].score);
      });
    }
  } while (std::any_of(entries.begin(), entries.end(), is_stepping));
  tracker.skip_the_rest();
  for (const Entry& entry : entries) sink.deliver(entry.score);
}

/// Runs the forward and the adjoint pass of one scene per call. Any number of threads may call it at once.
class GradientWorker {
 public:
  GradientWorker(const std::function<Scene(int)>& scene_at, std::string_view objective, std::size_t memory,
                 ScoreSink& sink)
      : scene_at_(scene_at), objective_(objective), memory_(memory), sink_(sink) {}

  /// A cancel throws Interrupted.
  void operator()(int index) {
    Score score{index};
    std::optional<Rollout> rollout;
    std::optional<Objective> objective;
    std::unique_lock lock(mutex_);
    try {
      const Scene scene = scene_at_(index);
      lock.unlock();
      memory_ > 0 ? rollout.emplace(scene, memory_) : rollout.emplace(scene);
      score.warnings = rollout->simulation().layout().warnings;
      objective.emplace(rollout->simulation(), objective_);
    } catch (const InputError& error) {
      score.status = Status::invalid;
      score.message = error.what();
    }
    const int steps = objective ? rollout->simulation().layout().steps : 0;
    if (!lock) lock.lock();
    tracker_.expect(2 * std::int64_t{steps});
    lock.unlock();

    std::int64_t left = 2 * std::int64_t{steps};
    run_if_ok(score, Status::failed, [&] {
      for (int step = 0; step < steps; ++step) {
        rollout->step();
        objective->observe(rollout->simulation());
        count_down(left, left - 1);
      }
      read_value(*objective, rollout->simulation(), score);
      score.gradient = rollout->gradient(objective_, [&](int steps_left) { count_down(left, steps_left); });
      count_down(left, 0);
    });
    lock.lock();
    tracker_.skip_steps(left);
    sink_.deliver(score);
  }

  /// Rethrows an observer's exception, which was held back so that it is not taken for the run's own failure.
  void finish() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  void count_down(std::int64_t& left, std::int64_t now) {
    const std::lock_guard lock(mutex_);
    tracker_.count_steps(std::exchange(left, now) - now);
    try {
      if (!throttle_.is_due() || tracker_.carry_on()) return;
    } catch (...) {
      thrown_ = std::current_exception();
    }
    throw Interrupted();
  }

  const std::function<Scene(int)>& scene_at_;
  std::string_view objective_;
  std::size_t memory_;
  ScoreSink& sink_;
  Tracker& tracker_ = sink_.tracker();
  std::mutex mutex_;
  Throttle throttle_;
  std::exception_ptr thrown_;
};

}  // namespace
}  // namespace batch

bool score_batch(int count, const std::function<Scene(int)>& scene_at, std::string_view objective,
                 const ScoreObserver& observer, const BatchOptions& options) {
  batch::check_count(count);
  batch::ScoreSink sink(observer, count);
  batch::for_each_chunk(batch::Machine(options), count, scene_at, options, sink.tracker(),
                        [&](Batch::Impl& chunk) { batch::score_chunk(chunk, objective, sink); });
  return sink.is_complete();
}

bool gradient_batch(int count, const std::function<Scene(int)>& scene_at, std::string_view objective,
                    const ScoreObserver& observer, const BatchOptions& options) {
  batch::check_count(count);
  if (options.backend == BackendKind::cuda) throw InputError("gradients are computed on the CPU, not with CUDA.");
  const batch::Threads threads(options.threads);
  batch::ScoreSink sink(observer, count);
  const std::size_t memory = (options.memory + threads.count() - 1) / threads.count();
  batch::GradientWorker differentiate(scene_at, objective, memory, sink);
  try {
    if (sink.tracker().carry_on()) threads.for_each(count, std::ref(differentiate));
  } catch (const Interrupted&) {
    differentiate.finish();
  }
  sink.tracker().carry_on();
  return sink.is_complete();
}

}  // namespace pliant
