// Running more scenes than are held at once.

#include <algorithm>

#include "batch/free_memory.hpp"
#include "batch/impl.hpp"

namespace pliant {
namespace batch {
namespace {

/// Enough that the wait for a chunk's last environment is short beside the rest. More would only take memory.
constexpr int environments_per_thread = 128;

Room room_in(const Batch::Impl& chunk, ChunkSize size) {
  Room room;
  if (chunk.machine.choice().kind == BackendKind::cpu) {
    room.environments = environments_per_thread * chunk.machine.threads().count();
  }
  if (size.environments > 0) room.environments = std::min(room.environments, size.environments);
  // The other half is for workspaces, and for other programs.
  room.bytes = size.bytes > 0 ? size.bytes : std::min(free_memory(), chunk.backend->free_memory()) / 2;
  return room;
}

}  // namespace

void check_count(int count) {
  if (count < 0) throw InputError("the number of scenes must not be negative, but is " + std::to_string(count) + ".");
}

void for_each_chunk(const Machine& machine, int count, const std::function<Scene(int)>& scene_at, ChunkSize size,
                    Report& report, const std::function<void(Batch::Impl&)>& run) {
  for (int first = 0; report.carry_on() && first < count;) {
    Batch::Impl chunk(machine);
    try {
      chunk.fill({first, count - first}, scene_at, room_in(chunk, size), report);
    } catch (const Interrupted&) {
      report.cancel();
    }
    if (report.carry_on()) run(chunk);
    first += chunk.size();
  }
}

bool run_batch(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
               const BatchObserver& observer, ChunkSize size) {
  check_count(count);
  Report report(observer, count);
  report.start(machine.choice());
  for_each_chunk(machine, count, scene_at, size, report,
                 [&](Batch::Impl& chunk) { chunk.advance(&Environment::steps_left, report); });
  return report.is_complete();
}

}  // namespace batch

bool run_batch(int count, const std::function<Scene(int)>& scene_at, const BatchObserver& observer,
               const BatchOptions& options) {
  return batch::run_batch(batch::Machine(options), count, scene_at, observer, {options.memory, options.chunk});
}

}  // namespace pliant
