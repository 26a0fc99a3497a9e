#include "cuda/resident.hpp"

#include <utility>

namespace pliant::cuda {
namespace {

core::Engine::Progress& ready_to_step(core::Engine::Progress& progress) {
  progress.state.make_room_to_suspend();
  return progress;
}

}  // namespace

Plans::Plans(const core::Engine& engine, core::Pool& pool) : schedule(engine.progress().factor.structure()) {
  // Only the first analysis is likely to be another environment's too.
  if (engine.state().counters.analyses == 0) schedule = pool.share(std::move(schedule));
  core::Workspace work(engine.model(), engine.topology());
  work.fit(engine.state());
  workspace = WorkspacePlan(work);
}

Resident::Resident(Link& link, core::Engine& engine, const Plans& plans)
    : progress_(ready_to_step(engine.progress())),
      model_(link, engine.model()),
      topology_(link, engine.topology()),
      progress_mirror_(link, progress_),
      schedule_(link, plans.schedule),
      workspace_(link, plans.workspace),
      scratch_bytes_(plans.workspace.scratch_bytes) {}

Job Resident::job(std::int64_t goal) const {
  return {.model = model_.address<core::Model>(),
          .topology = topology_.address<core::Topology>(),
          .state = progress_mirror_.address_of(progress_.state),
          .factor = progress_mirror_.address_of(progress_.factor),
          .schedule = schedule_.address<core::Schedule>(),
          .workspace = workspace_.address<WorkspacePlan>(),
          .goal = goal};
}

void Resident::send_commands() const { progress_mirror_.send(progress_.state.commands); }

void Resident::fetch_motion() const {
  core::State& state = progress_.state;
  progress_mirror_.fetch(state.positions);
  progress_mirror_.fetch(state.velocities);
  progress_mirror_.fetch(state.channels);
  progress_mirror_.fetch(state.readings);
  progress_mirror_.fetch(state.counters);
  progress_mirror_.fetch(state.first_stalls);
}

void Resident::fetch_progress() const { progress_mirror_.fetch(progress_); }

}  // namespace pliant::cuda
