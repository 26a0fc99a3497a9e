#include "driver/engine.hpp"

#include <utility>

#include "driver/driver.hpp"
#include "math/interruption.hpp"
#include "mesh/describe.hpp"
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
  return work.goals[model.signals.channel_of(signal)];
}

/// Lends a State the arrays of a Suspension, unless it has its own.
class Loan {
 public:
  Loan(Suspension& lender, Suspension& borrower) : lender_(lender), borrower_(borrower) {
    if (borrower.positions.empty()) exchange();
  }
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    lender_ = {};
    exchange();
  }

 private:
  void exchange() {
    std::swap(lender_.positions, borrower_.positions);
    std::swap(lender_.backup, borrower_.backup);
  }

  Suspension& lender_;
  Suspension& borrower_;
};

/// Whether a scene as built has no force on it but rounding, and no drive has anywhere to go.
bool is_unloaded(const Model& model, const Topology& topology, State& state, Workspace& work) {
  const Context<Solo> context{solo, model, topology, state, work};
  evaluate(context, work.iterates[0]);
  work.stalled = state.stalled;
  const double noise = 0x1p-44 * topology.greatest_stiffness * largest(solo, state.positions);
  return largest_unprescribed(context, work.iterates[0].gradient) <= noise &&
         !Dirichlet<Solo>(context).are_underway(state.positions);
}

}  // namespace

template <class Constants>
Constants Engine::shared(Constants constants) {
  return is_in_batch() ? cache_->pool().share(std::move(constants)) : std::move(constants);
}

Engine::Engine(CompiledScene scene, std::shared_ptr<SharedCache> cache)
    : cache_(std::move(cache)),
      scene_{shared(std::move(scene.model)), std::move(scene.layout), std::move(scene.directory)},
      topology_(shared(Topology(model(), is_in_batch() ? cache_->incidence(model()) : Incidence(model())))),
      progress_{State(model(), topology_), {}},
      own_scratch_(is_in_batch() ? nullptr : std::make_unique<Scratch>()) {
  start();
}

Engine::Engine(const Engine& other)
    : cache_(other.cache_),
      scene_(Pool::share_again(other.scene_)),
      topology_(Pool::share_again(other.topology_)),
      progress_(Pool::share_again(other.progress_)),
      own_scratch_(is_in_batch() ? nullptr : std::make_unique<Scratch>()),
      first_analysis_(other.first_analysis_) {}

Scratch& Engine::scratch() { return is_in_batch() ? cache_->scratch() : *own_scratch_; }

Workspace& Engine::workspace() { return scratch().fitted_to(model(), topology_, state()); }

void Engine::start(const SubstepWatcher& watcher) {
  drive_start(Context<Solo>{solo, model(), topology_, progress_.state, workspace()}, progress_.factor, [&] {
    if (!is_in_batch()) return serve({Outcome::needs_pattern});
    if (first_analysis_ == nullptr) first_analysis_ = &cache_->first_analysis(model(), topology_);
    progress_.state.pattern = Pool::share_again(first_analysis_->pattern);
    progress_.factor.adopt(Pool::share_again(first_analysis_->structure));
  });
  if (watcher) watcher(workspace().integrator.substep);
  if (model().integrator != Integrator::statics || is_unloaded(model(), topology_, progress_.state, workspace()))
    return;
  // If it cannot come to rest, it stays as built, and its first step says why.
  State& state = progress_.state;
  state.pace.is_starting = true;
  try_step(watcher);
  state.pace = {};
  state.counters = {};
}

void Engine::reset(const SubstepWatcher& watcher) {
  Progress before = std::exchange(progress_, {State(model(), topology_), {}});
  try {
    start(watcher);
  } catch (...) {
    progress_ = std::move(before);
    throw;
  }
}

Outcome Engine::try_step(const SubstepWatcher& watcher) {
  Scratch& room = scratch();
  const bool is_large = !is_downloaded && !is_in_batch() && model().node_count >= Subtrees::least_size;
  const Solo team(!is_large ? 1 : threads_ > 0 ? min(threads_, usable_cores()) : usable_cores());
  const Context<Solo> context{team, model(), topology_, progress_.state, room.fitted_to(model(), topology_, state())};
  // A step borrows the room to suspend in, since one for each environment and each snapshot would add up.
  const Loan loan(room.suspension_room(), progress_.state.suspension);
  UndoableFactor factor(context, progress_.factor, room.undo_room());
  try {
    return drive_step(context, factor, watcher);
  } catch (...) {
    rewind(context);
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
  if (outcome.kind == Outcome::unconverged) {
    const Vec2 place = state().positions[outcome.detail];
    const bool is_static = model().integrator == Integrator::statics;
    throw SolveError(
        "the solver finds no balance " + when() + ", however it cuts the step. It is worst in body " +
            in_quotes(scene_.layout.bodies[model().points.body[outcome.detail]].name) + " at " + describe_point(place) +
            ". Most often something is being crushed or torn there: ease the load" +
            (is_static ? R"(, or leave "integrator" out if it should snap, roll or turn freely.)" : " or the drive."),
        std::array{place.x, place.y});
  }
  if (outcome.kind == Outcome::adrift) {
    throw SolveError("body " + in_quotes(scene_.layout.bodies[outcome.detail].name) + " has no equilibrium " + when() +
                     R"(: nothing holds it against its load. Check the load's size, add a hold or a support, or use )"
                     R"(another "integrator".)");
  }
  if (outcome.kind == Outcome::locked) {
    const Vec2 place = state().positions[outcome.detail];
    throw SolveError("body " + in_quotes(scene_.layout.bodies[model().points.body[outcome.detail]].name) +
                         " is stretched to the limit of its rubber " + when() + ", at " + describe_point(place) +
                         R"(, where a real one would tear. Ease the load or the drive, or check the material's "Jm".)" +
                         (model().integrator == Integrator::statics
                              ? ""
                              : R"( If it only overshoots, as in a snap, give the material its "viscosity".)"),
                     std::array{place.x, place.y});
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
  state.history.length = 1;
  state.pace = {};
  state.budget = {};
  state.record.valid = false;
  state.suspension = {};
  Workspace& work = workspace();
  work.goals = state.channels;
  drive_observation(Context<Solo>{solo, model(), topology_, state, work}, progress_.factor);
}

}  // namespace pliant::core
