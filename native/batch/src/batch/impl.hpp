#pragma once

// The environments that are in memory together: all of a Batch, or one chunk of run_batch.

#include <deque>
#include <limits>
#include <optional>

#include "batch/machine.hpp"
#include "batch/report.hpp"
#include "pliant/scores.hpp"
#include "simulation/impl.hpp"

namespace pliant {
namespace batch {

struct Environment {
  int index = 0;
  std::shared_ptr<Simulation::Impl> engine;  ///< null if it is invalid
  std::optional<InputError> mistake;
  // In steps: where Batch::step counts from, for as long as the environment is where that left it.
  std::int64_t counted_from = 0;
  std::int64_t left_at = 0;

  [[nodiscard]] Status status() const;
  [[nodiscard]] BatchResult result() const;
  [[nodiscard]] std::int64_t steps() const;
  /// To the end of its scene's duration.
  [[nodiscard]] std::int64_t steps_left() const;
};

/// The most that a chunk may hold. It always takes one environment.
struct Room {
  int environments = std::numeric_limits<int>::max();
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
};

/// What the caller has asked of a chunk; 0 leaves it open.
struct ChunkSize {
  std::size_t bytes = 0;
  int environments = 0;
};

/// As the public calls, on a machine that is given.
Batch make_batch(const Machine& machine, const std::vector<Scene>& scenes);
bool run_batch(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
               const BatchObserver& observer, ChunkSize size = {});
bool score_batch(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
                 std::string_view objective, const ScoreObserver& observer, ChunkSize size = {});

/// Throws InputError if a number of scenes is negative.
void check_count(int count);
/// Makes the scenes, as many at a time as fit in memory, and has `run` deal with each such chunk.
void for_each_chunk(const Machine& machine, int count, const std::function<Scene(int)>& scene_at, ChunkSize size,
                    Report& report, const std::function<void(Batch::Impl&)>& run);

}  // namespace batch

struct Batch::Impl {
  explicit Impl(batch::Machine host);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl();

  /// Makes environments for these indices, in order, until there is no more room. A cancel throws Interrupted.
  void fill(core::Range indices, const std::function<Scene(int)>& scene_at, batch::Room room, batch::Report& report);
  /// Takes each environment that is ok so many steps further. All are reported as they end, the others at once.
  void advance(const std::function<std::int64_t(const batch::Environment&)>& steps_for, batch::Report& report);

  [[nodiscard]] int size() const { return static_cast<int>(environments.size()); }
  /// Throws InputError if there is none.
  [[nodiscard]] const batch::Environment& at(int index) const;

  batch::Machine machine;
  std::shared_ptr<core::SharedCache> cache;
  std::deque<batch::Environment> environments;  // which stay put while more are added
  std::unique_ptr<core::Backend> backend;       // last, so that it lets go of them before they go
};

}  // namespace pliant
