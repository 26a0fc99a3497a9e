#pragma once

// Many scenes at once, on CPU threads or on a GPU. Each gives the same bits as it does alone.

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pliant/interruption.hpp"
#include "pliant/simulation.hpp"

namespace pliant {

enum class BackendKind { automatic, cpu, cuda };

struct BackendChoice {
  BackendKind kind = BackendKind::cpu;  ///< never `automatic`
  std::string description;              ///< such as "2 threads" or "NVIDIA H100"
  std::string reason;                   ///< such as "as asked"
  bool is_fallback = false;             ///< it is the CPU because a GPU has failed
};

struct BatchOptions {
  /// `automatic` starts on the CPU, moves to a GPU if that pays, and comes back if it fails. `cuda` without a GPU is an
  /// InputError.
  BackendKind backend = BackendKind::automatic;
  int threads = 0;         ///< 0: one for each core that this process may use
  std::size_t memory = 0;  ///< the bytes that one chunk of run_batch may take; 0: chosen from what is free
  int chunk = 0;           ///< the most environments in one such chunk; 0: as many as suit the back end
  /// Is told when `automatic` has tried a GPU, whatever came of it, and when it has had to leave one. It must not call
  /// the batch.
  std::function<void(const BackendChoice&)> reconsidered = {};
};

enum class Status {
  ok,
  invalid,  ///< its scene has a mistake, so it never started
  failed,   ///< a step had no answer, or a signal left its range; it stays as it was after the step before
};

/// The present state of one environment. An invalid one has only its index, status and message.
struct BatchResult {
  struct Probe {
    std::string name;
    std::string unit;
    Values value;  ///< one number or [x, y]
  };

  int index = 0;
  Status status = Status::ok;
  std::string message;  ///< why it is not ok
  double time = 0;      ///< s
  Statistics statistics;
  std::string state_hash;
  std::vector<Probe> probes;
  std::vector<std::string> warnings;  ///< Layout::warnings
};

struct BatchProgress {
  std::int64_t steps = 0;        ///< taken so far, by all environments together
  std::int64_t total_steps = 0;  ///< an estimate while some scenes are yet to be made
  int finished = 0;              ///< environments, whatever their status
};

/// Each may be left empty. They are called one at a time, though not always by the same thread. An exception from one
/// stops the work and reaches the caller.
struct BatchObserver {
  /// Once, before any other.
  std::function<void(const BackendChoice&)> started;
  /// Once for each environment, in the order in which they end.
  std::function<void(const BatchResult&)> finished;
  /// Between steps, up to ten times a second, and at the end. Returning false cancels, and rolls back the steps in
  /// progress. To cancel while no step ends, use an Interruptible.
  std::function<bool(const BatchProgress&)> carry_on;
};

/// Runs scene_at(0), …, scene_at(count − 1) to their ends, holding only as many at a time as fit in memory.
/// `scene_at` is called like an observer; if it throws InputError, that environment is invalid.
/// Returns false if it was cancelled before all had ended.
bool run_batch(int count, const std::function<Scene(int)>& scene_at, const BatchObserver& observer,
               const BatchOptions& options = {});

/// One row for each environment.
using Rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

/// The nodes of all environments: environment i has the rows from offsets[i] up to offsets[i + 1].
struct RaggedPoints {
  Points points;
  std::vector<std::int64_t> offsets;
};

/// Environments that are all held in memory. They may differ in anything, and share the constant data that is equal.
/// A batch, with its environments, is used by one thread at a time.
class Batch {
 public:
  /// A scene with a mistake becomes an invalid environment. Throws InputError only for the options.
  explicit Batch(const std::vector<Scene>& scenes, const BatchOptions& options = {});
  Batch(Batch&&) noexcept;
  Batch& operator=(Batch&&) noexcept;
  ~Batch();

  [[nodiscard]] int size() const;
  /// The present one, which `automatic` may change.
  [[nodiscard]] const BackendChoice& backend() const;

  /// The environment itself, not a copy: pose it, command it, snapshot it or read it. It may outlive the batch.
  /// Throws the scene's InputError if it is invalid.
  [[nodiscard]] Simulation environment(int index);
  [[nodiscard]] Status status(int index) const;
  [[nodiscard]] BatchResult result(int index) const;

  // Time. An environment that fails is left out until it is reset or restored.

  /// Advances each environment by `count` of its own steps, past its scene's duration too. The steps that were taken
  /// before Interrupted was thrown count towards the next call, so repeating the call completes it.
  void step(int count = 1);
  /// Steps each environment until its scene's duration is reached. Returns false if it was cancelled before that.
  bool run(const BatchObserver& observer = {});
  void reset();
  void reset(const std::vector<int>& environments);

  // Commands, as in Simulation. An environment that is invalid or has nothing of that name ignores its rows, but some
  // environment must have it. A call that throws InputError has changed none.

  /// `values` has one column, or two for a vector.
  void command(std::string_view actuator, std::string_view key, const Rows& values);
  void set_targets(std::string_view hold, const RaggedPoints& targets);
  void set_forces(std::string_view force, const RaggedPoints& forces);
  void move_collider(std::string_view collider, const Points& positions);
  void set_parameter(std::string_view name, const Values& values);

  // Reading. An environment that is invalid or has nothing of that name has NaN, or no nodes.

  [[nodiscard]] Values times() const;
  /// One column, or two if it is a vector in any environment.
  [[nodiscard]] Rows probe(std::string_view name) const;
  [[nodiscard]] RaggedPoints positions(std::string_view body) const;
  [[nodiscard]] RaggedPoints velocities(std::string_view body) const;

  struct Impl;  ///< Private to the library.
  explicit Batch(std::unique_ptr<Impl> impl);

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace pliant
