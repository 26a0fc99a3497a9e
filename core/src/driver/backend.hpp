#pragma once

// What a batch asks of the processor that steps its environments.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "driver/engine.hpp"
#include "solver/outcome.hpp"

namespace pliant::core {

/// One environment's share of a call.
struct StepJob {
  Engine* engine = nullptr;
  std::int64_t goal = 0;  ///< the count of steps at which it is finished
};

/// Both are called by one thread at a time, though not always by the same one.
struct Watcher {
  /// A job has reached its goal (`done`), or has failed. Its engine's readings are up to date.
  std::function<void(int step_job, const Outcome& outcome)> finished;
  /// Called several times a second with the steps taken in this call so far. False ends the call early.
  std::function<bool(std::int64_t steps)> carry_on;
  /// Whether `finished` needs the motion too. It gets that of a job that has failed in any case.
  bool reads_motion = true;
  /// The steps that the caller has yet to ask for, with those of this call; 0 if it does not know.
  std::int64_t steps_ahead = 0;
};

/// Calls body(i) for each i below count, on as many threads as the host may use.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& body)>;

/// A back end may keep an engine's progress in its own memory between calls. The engine's commands always count, and
/// after each call its readings are up to date, with its channels, counters and stalls.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Such as "2 threads" or "NVIDIA H100".
  virtual std::string description() const = 0;
  /// The bytes that are free for more environments.
  virtual std::size_t free_memory() const = 0;

  /// One that can stop within a step throws Interrupted to end early.
  virtual void advance(const std::vector<StepJob>& step_jobs, const Watcher& watcher) = 0;
  /// Brings their positions and velocities up to date.
  virtual void fetch_motion(const std::vector<Engine*>& engines) = 0;
  /// Hands all of their progress back to them. Do so before reading or changing anything else, or destroying one while
  /// the back end lives on.
  virtual void recall(const std::vector<Engine*>& engines) = 0;
  /// Drops its copy of their progress, which the host has replaced.
  virtual void forget(const std::vector<Engine*>& engines) = 0;
};

}  // namespace pliant::core
