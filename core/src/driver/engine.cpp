#include "driver/engine.hpp"

#include <string>
#include <utility>

#include "driver/driver.hpp"
#include "math/interruption.hpp"
#include "pliant/error.hpp"
#include "scene/value.hpp"
#include "scene/wording.hpp"
#include "team/solo.hpp"

namespace pliant::core {
namespace {

constexpr Solo solo;

/// The value that a signal has in the next step.
double next_value_of(int signal, const Model& model, const Topology& topology, State state) {
  Workspace work(model, topology);
  const double time = static_cast<double>(state.counters.steps + 1) * model.dt;
  evaluate_signals(Context<Solo>{solo, model, topology, state, work}, time, model.dt);
  return work.channels[model.signals.channel_of(signal)];
}

}  // namespace

template <class Constants>
Constants Engine::shared(Constants constants) {
  return cache_ ? cache_->pool().share(std::move(constants)) : std::move(constants);
}

Engine::Engine(CompiledScene scene, std::shared_ptr<SharedCache> cache)
    : cache_(std::move(cache)),
      scene_{shared(std::move(scene.model)), std::move(scene.layout), std::move(scene.directory)},
      topology_(shared(Topology(model(), cache_ ? cache_->incidence(model()) : Incidence(model())))),
      progress_{State(model(), topology_), {}},
      own_scratch_(cache_ ? nullptr : std::make_unique<Scratch>()) {
  start();
}

Engine::Engine(const Engine& other)
    : cache_(other.cache_),
      scene_(Pool::share_again(other.scene_)),
      topology_(Pool::share_again(other.topology_)),
      progress_(Pool::share_again(other.progress_)),
      own_scratch_(cache_ ? nullptr : std::make_unique<Scratch>()),
      first_analysis_(other.first_analysis_) {}

Scratch& Engine::scratch() { return cache_ ? cache_->scratch() : *own_scratch_; }

Workspace& Engine::workspace() { return scratch().fitted_to(model(), topology_, state()); }

void Engine::start() {
  drive_start(Context<Solo>{solo, model(), topology_, progress_.state, workspace()}, progress_.factor, [&] {
    if (!cache_) return serve({Outcome::needs_pattern});
    if (first_analysis_ == nullptr) first_analysis_ = &cache_->first_analysis(model(), topology_);
    progress_.state.pattern = Pool::share_again(first_analysis_->pattern);
    progress_.factor.adopt(Pool::share_again(first_analysis_->structure));
  });
}

void Engine::reset() {
  Progress before = std::exchange(progress_, {State(model(), topology_), {}});
  try {
    start();
  } catch (...) {
    progress_ = std::move(before);
    throw;
  }
}

Outcome Engine::try_step() {
  Scratch& room = scratch();
  const Context<Solo> context{solo, model(), topology_, progress_.state, room.fitted_to(model(), topology_, state())};
  UndoableFactor factor(context, progress_.factor, room.undo_room());
  try {
    const Outcome outcome = drive_step(context, factor);
    if (cache_) progress_.state.suspension.positions = {};  // one for each environment would add up
    return outcome;
  } catch (const Interrupted&) {
    factor.undo_step();
    throw;
  }
}

void Engine::serve(const Outcome& request) { grant(model(), topology_, progress_.state, progress_.factor, request); }

void Engine::check(const Outcome& outcome) const {
  const auto when = [&] {
    return "at t = " + number_text(static_cast<double>(state().counters.steps + 1) * model().dt) + " s";
  };
  if (outcome.kind == Outcome::bad_signal) {
    const double value = next_value_of(outcome.detail, model(), topology_, state());
    throw InputError(domain_fault(model().signals.domains[outcome.detail], value) + " " + when() + ".",
                     scene_.directory.signal_paths[outcome.detail]);
  }
  if (outcome.kind == Outcome::failed) {
    const Directory::Failure& failure = scene_.directory.failures[outcome.detail];
    throw SolveError(failure.what + " " + when() + ": " + failure.cure);
  }
  if (outcome.kind == Outcome::adrift) {
    throw SolveError("body " + in_quotes(scene_.layout.bodies[outcome.detail].name) + " has no equilibrium " + when() +
                     R"(: nothing holds it against its load. Add a hold or a support, or use another "integrator".)");
  }
  if (outcome.kind == Outcome::overflow) {
    throw SolveError("the forces " + when() +
                     " are too large or too small to compute with. Check the units of the loads and the materials.");
  }
}

void Engine::place(Vectors positions, Vectors velocities, Vectors nearest_readings) {
  check_apart(scene_, positions);
  const Uninterruptible to_the_end;
  State& state = progress_.state;
  state.positions = std::move(positions);
  state.velocities = std::move(velocities);
  state.readings = std::move(nearest_readings);
  state.history.order = 1;
  for (Vectors& difference : state.history.differences) clear(solo, difference);
  scale(solo, state.history.differences[0], model().dt, state.velocities);
  state.clearance = 0;
  state.phase = Phase::first;
  state.record.valid = false;
  state.suspension.active = state.suspension.has_new_pattern = false;
  Workspace& work = workspace();
  work.channels = state.channels;
  drive_observation(Context<Solo>{solo, model(), topology_, state, work}, progress_.factor);
}

}  // namespace pliant::core
