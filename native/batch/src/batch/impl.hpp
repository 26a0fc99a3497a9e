#pragma once

// The environments that are in memory together: all of a Batch, or one chunk of run_batch.

#include <deque>
#include <limits>
#include <optional>

#include "batch/machine.hpp"
#include "batch/tracker.hpp"
#include "pliant/scores.hpp"
#include "simulation/impl.hpp"

namespace pliant {
namespace batch {

struct Environment {
  int index = 0;
  std::shared_ptr<Simulation::Impl> engine;  ///< null if it is invalid
  std::optional<InputError> mistake;
  // Lets an interrupted Batch::step resume: it counts from `counted_from` while the step count is still `left_at`.
  std::int64_t counted_from = 0;
  std::int64_t left_at = 0;

  [[nodiscard]] Status status() const;
  [[nodiscard]] BatchResult result() const;
  [[nodiscard]] std::int64_t steps() const;
  /// To the end of its scene's duration.
  [[nodiscard]] std::int64_t steps_left() const;
};

/// The most that a chunk may hold. It always takes one environment.
struct Limits {
  int environments = std::numeric_limits<int>::max();
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
};

/// As the public calls, on a machine that is given. Of `sizes`, only `memory` and `chunk` count.
Batch make_batch(const Machine& machine, const std::vector<Scene>& scenes);
bool run_batch(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
               const BatchObserver& observer, const BatchOptions& sizes = {});

/// Throws InputError if a number of scenes is negative.
void check_count(int count);
/// Builds the scenes in chunks that fit in memory, and calls `run` on each chunk.
void for_each_chunk(const Machine& machine, int count, const std::function<Scene(int)>& scene_at,
                    const BatchOptions& sizes, Tracker& tracker, const std::function<void(Batch::Impl&)>& run);

}  // namespace batch

struct Batch::Impl {
  explicit Impl(batch::Machine host);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl();

  /// Makes environments for these indices, in order, until there is no more room. A cancel throws Interrupted.
  void fill(core::Range indices, const std::function<Scene(int)>& scene_at, batch::Limits limits,
            batch::Tracker& tracker);
  /// Advances each environment that is ok by steps_for(it). Each is reported as it ends; one with no steps, at once.
  void advance(const std::function<std::int64_t(const batch::Environment&)>& steps_for, batch::Tracker& tracker);

  [[nodiscard]] int size() const { return static_cast<int>(environments.size()); }
  /// Throws InputError if there is none.
  [[nodiscard]] const batch::Environment& at(int index) const;

  batch::Machine machine;
  std::shared_ptr<core::SharedCache> cache;
  std::deque<batch::Environment> environments;  // a deque, so that references stay valid
  std::unique_ptr<core::Backend> backend;       // last, so that it is destroyed before the engines
};

}  // namespace pliant
