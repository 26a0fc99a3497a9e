#include "cuda/resident.hpp"

#include "cuda/report.hpp"
#include "cuda/workspace_plan.hpp"
#include "sparse/schedule.hpp"

namespace pliant::cuda {
namespace {

core::Engine::Progress& ready_to_step(core::Engine::Progress& progress) {
  progress.state.make_room_to_suspend();
  return progress;
}

std::shared_ptr<const Mirror> schedule_of(Link& link, StagingBuffer& staging, const core::SymbolicFactor& structure) {
  const auto upload = [&] { return std::make_shared<const Mirror>(link, staging, core::Schedule(structure)); };
  const core::Lists<int>& rows = structure.rows;
  // Only the first analysis is borrowed, and so other environments' too.
  if (core::own_bytes(core::ArrayVisitor::arrays_of(&rows)) > 0) return upload();
  return link.schedules.find_or({rows.starts.data(), rows.items.data()}, upload);
}

}  // namespace

Resident::Resident(Link& link, StagingBuffer& staging, core::Engine& engine, core::Scratch& scratch)
    : Resident(link, staging, engine,
               WorkspacePlan(scratch.fitted_to(engine.model(), engine.topology(), engine.state()))) {}

Resident::Resident(Link& link, StagingBuffer& staging, core::Engine& engine, const WorkspacePlan& plan)
    : progress_(ready_to_step(engine.progress())),
      needs_{engine.model().point_count(), plan.scratch_bytes, report_bytes(progress_.state)},
      commands_(engine.commands()),
      model_(link, staging, engine.model()),
      topology_(link, staging, engine.topology()),
      progress_mirror_(link, staging, progress_),
      schedule_(schedule_of(link, staging, progress_.factor.structure())),
      workspace_(link, staging, plan),
      environment_(link, staging,
                   Environment{.model = model_.address<core::Model>(),
                               .topology = topology_.address<core::Topology>(),
                               .state = progress_mirror_.address_of(progress_.state),
                               .factor = progress_mirror_.address_of(progress_.factor),
                               .schedule = schedule_->address<core::Schedule>(),
                               .workspace = workspace_.address<WorkspacePlan>()}) {
  for (const core::FoundArray& array : commands_.arrays()) {
    command_arrays_.push_back(progress_mirror_.items_of(array.storage));
    progress_mirror_.leave_to_host(array.storage);
  }
}

void Resident::send_commands(StagingBuffer& staging) {
  commands_.for_each_change([&](const CommandWatch::Change& change, const std::byte* bytes) {
    staging.send(command_arrays_[change.array] + change.offset, bytes, change.bytes);
  });
}

core::Outcome Resident::take_report(const std::byte* report) {
  host_has_motion = false;
  return read_report(report, progress_.state);
}

void Resident::fetch_motion(StagingBuffer& staging) const {
  progress_mirror_.fetch(staging, progress_.state.positions);
  progress_mirror_.fetch(staging, progress_.state.velocities);
}

}  // namespace pliant::cuda
