// Runs any number of scenes, in chunks that fit in memory.

#include <algorithm>

#include "batch/free_memory.hpp"
#include "batch/impl.hpp"

namespace pliant {
namespace batch {
namespace {

/// Enough that threads idle little while a chunk's last environment ends. More would only take memory.
constexpr int environments_per_thread = 128;

Limits limits_of(const Batch::Impl& chunk, const BatchOptions& sizes) {
  Limits limits;
  if (chunk.machine.choice().kind == BackendKind::cpu) {
    limits.environments = environments_per_thread * chunk.machine.threads().count();
  }
  if (sizes.chunk > 0) limits.environments = std::min(limits.environments, sizes.chunk);
  // The other half is for workspaces, and for other programs.
  limits.bytes = sizes.memory > 0 ? sizes.memory : std::min(free_memory(), chunk.backend->free_memory()) / 2;
  return limits;
}

}  // namespace

void check_count(int count) {
  if (count < 0) throw InputError("the number of scenes must not be negative, but is " + std::to_string(count) + ".");
}

void for_each_chunk(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
                    const BatchOptions& sizes, Tracker& tracker, const std::function<void(Batch::Impl&)>& run) {
  for (int first = 0; tracker.carry_on() && first < count;) {
    Batch::Impl chunk(machine);
    try {
      chunk.fill({first, count - first}, scene_at, limits_of(chunk, sizes), tracker);
    } catch (const Interrupted&) {
      tracker.cancel();
    }
    if (tracker.carry_on()) run(chunk);
    first += chunk.size();
  }
}

bool run_batch(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
               const BatchObserver& observer, const BatchOptions& sizes) {
  check_count(count);
  Tracker tracker(observer, count);
  tracker.start(machine.choice());
  for_each_chunk(machine, count, scene_at, sizes, tracker,
                 [&](Batch::Impl& chunk) { chunk.advance(&Environment::steps_left, tracker); });
  return tracker.is_complete();
}

}  // namespace batch

bool run_batch(int count, const std::function<Scene(int)>& scene_at, const BatchObserver& observer,
               const BatchOptions& options) {
  return batch::run_batch(batch::Machine(options), count, scene_at, observer, options);
}

}  // namespace pliant
