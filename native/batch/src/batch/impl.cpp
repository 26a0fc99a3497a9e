#include "batch/impl.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "batch/throttle.hpp"
#include "math/interruption.hpp"

namespace pliant {
namespace batch {
namespace {

/// Memory margin: contact gives an environment its own symbolic analysis, and its factor may switch to double.
constexpr std::size_t growth = 2;

std::string failure_of(const core::Engine& engine, const core::Outcome& outcome) {
  try {
    engine.check(outcome);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

/// A scene that is compiled once, however many copies of it are in a chunk.
class Prototype {
 public:
  explicit Prototype(Scene scene) : scene_(std::move(scene)) {}

  std::shared_ptr<Simulation::Impl> make(const std::shared_ptr<core::SharedCache>& cache) {
    std::unique_lock lock(mutex_);
    if (!first_) return first_ = std::make_shared<Simulation::Impl>(core::compile(scene_), cache);
    lock.unlock();
    return std::make_shared<Simulation::Impl>(*first_);
  }

 private:
  Scene scene_;  // keeps the document alive and unchanged, since its address is the key
  std::mutex mutex_;
  std::shared_ptr<Simulation::Impl> first_;
};

/// Builds a chunk's environments on all threads, and tracks their memory.
class ChunkBuilder {
 public:
  ChunkBuilder(Batch::Impl& chunk, core::Range indices, const std::function<Scene(int)>& scene_at, Limits limits,
               Tracker& tracker)
      : chunk_(chunk), indices_(indices), scene_at_(scene_at), limits_(limits), tracker_(tracker) {}

  /// Returns false if no more are to be made.
  bool make_one() {
    std::unique_lock lock(mutex_);
    core::heed_interruption();
    if (!has_room()) return false;
    Environment& environment = chunk_.environments.emplace_back(Environment{indices_.first + chunk_.size()});
    ++under_way_;
    std::size_t own_bytes = 0;
    try {
      const Scene scene = scene_at_(environment.index);
      Prototype& prototype = prototypes_.try_emplace(&scene.document(), scene).first->second;
      lock.unlock();
      environment.engine = prototype.make(chunk_.cache);
      environment.engine->backend = chunk_.backend.get();
      own_bytes = core::own_bytes(core::ArrayVisitor::arrays_of(&environment.engine->progress()));
    } catch (const InputError& error) {
      environment.mistake = error;
    }

    if (!lock) lock.lock();
    --under_way_;
    const std::size_t shared_before = std::exchange(shared_bytes_, chunk_.cache->pool().bytes());
    own_bytes_ += growth * own_bytes;
    largest_ = std::max(largest_, growth * own_bytes + (shared_bytes_ - shared_before));
    tracker_.expect(environment.steps_left());
    if (throttle_.is_due() && !tracker_.carry_on()) throw Interrupted();
    return true;
  }

  [[nodiscard]] bool knows_sizes() const { return largest_ > 0; }

 private:
  [[nodiscard]] bool has_room() const {
    if (chunk_.size() >= std::min(indices_.count, limits_.environments)) return false;
    return own_bytes_ + shared_bytes_ + (under_way_ + 1) * largest_ <= limits_.bytes;
  }

  Batch::Impl& chunk_;
  core::Range indices_;
  const std::function<Scene(int)>& scene_at_;
  Limits limits_;
  Tracker& tracker_;

  std::mutex mutex_;
  std::map<const Scene::Document*, Prototype> prototypes_;
  Throttle throttle_;
  std::size_t under_way_ = 0;
  std::size_t own_bytes_ = 0;
  std::size_t shared_bytes_ = 0;
  std::size_t largest_ = 0;  ///< the most bytes that one environment has added
};

}  // namespace

Status Environment::status() const {
  if (!engine) return Status::invalid;
  return engine->failure.empty() ? Status::ok : Status::failed;
}

BatchResult Environment::result() const {
  if (mistake) return {index, Status::invalid, mistake->what()};
  const Simulation simulation(engine);
  BatchResult result{index,
                     status(),
                     engine->failure,
                     simulation.time(),
                     simulation.statistics(),
                     simulation.state_hash(),
                     {},
                     engine->summary().warnings};
  for (const Layout::Probe& probe : engine->summary().probes) {
    result.probes.push_back({probe.name, probe.unit, simulation.probe(probe.name)});
  }
  for (const std::string& warning : simulation.probe_warnings()) result.warnings.push_back(warning);
  return result;
}

std::int64_t Environment::steps() const { return engine ? engine->state().counters.steps : 0; }

std::int64_t Environment::steps_left() const {
  if (status() != Status::ok) return 0;
  return std::max<std::int64_t>(0, engine->summary().steps - steps());
}

}  // namespace batch

Batch::Impl::Impl(batch::Machine host)
    : machine(std::move(host)),
      cache(std::make_shared<core::SharedCache>(
          [threads = machine.threads()]() -> core::Scratch& { return threads.scratch(); })),
      backend(machine.open()) {}

Batch::Impl::~Impl() {
  std::vector<Simulation::Impl*> survivors;  // a Simulation outlives the batch
  for (const batch::Environment& environment : environments) {
    if (environment.engine.use_count() > 1) survivors.push_back(environment.engine.get());
  }
  try {
    backend->recall({survivors.begin(), survivors.end()});
  } catch (const std::exception& error) {
    for (Simulation::Impl* engine : survivors) engine->failure = error.what();
  }
  for (Simulation::Impl* engine : survivors) engine->backend = nullptr;
}

void Batch::Impl::fill(core::Range indices, const std::function<Scene(int)>& scene_at, batch::Limits limits,
                       batch::Tracker& tracker) {
  batch::ChunkBuilder builder(*this, indices, scene_at, limits, tracker);
  // The first is made alone, since there may be no room for one on each thread.
  while (!builder.knows_sizes() && builder.make_one()) continue;
  machine.threads().for_each(machine.threads().count(), [&](int /*thread*/) {
    while (builder.make_one()) continue;
  });
}

void Batch::Impl::advance(const std::function<std::int64_t(const batch::Environment&)>& steps_for,
                          batch::Tracker& tracker) {
  std::vector<core::StepJob> step_jobs;
  std::vector<const batch::Environment*> running;
  step_jobs.reserve(size());
  running.reserve(size());
  std::int64_t steps_before = 0;
  for (const batch::Environment& environment : environments) {
    const std::int64_t steps = environment.status() == Status::ok ? steps_for(environment) : 0;
    if (steps == 0) {
      tracker.finish([&] { return environment.result(); });
      continue;
    }
    const std::int64_t taken = environment.engine->state().counters.steps;
    step_jobs.push_back({environment.engine.get(), taken + steps});
    running.push_back(&environment);
    steps_before += taken;
  }
  if (step_jobs.empty()) return;

  const auto finished = [&](int step_job, const core::Outcome& outcome) {
    const batch::Environment& environment = *running[step_job];
    if (!outcome.is_done()) {
      environment.engine->failure = batch::failure_of(*environment.engine, outcome);
      tracker.skip_steps(step_jobs[step_job].goal - environment.steps());
    }
    tracker.finish([&] { return environment.result(); });
  };
  bool is_interrupted = false;
  try {
    backend->advance(step_jobs, {finished, [&](std::int64_t steps) { return tracker.carry_on(steps); },
                                 tracker.wants_results(), tracker.steps_left()});
  } catch (const Interrupted&) {
    is_interrupted = true;
  }

  tracker.count_steps(-steps_before);
  for (const core::StepJob& step_job : step_jobs) tracker.count_steps(step_job.engine->state().counters.steps);
  if (is_interrupted) tracker.cancel();
}

const batch::Environment& Batch::Impl::at(int index) const {
  if (index < 0 || index >= size()) {
    throw InputError("there is no environment " + std::to_string(index) + ": the batch has " + std::to_string(size()) +
                     ", counted from 0.");
  }
  return environments[index];
}

}  // namespace pliant
