#pragma once

#include <memory>

#include "driver/shared_cache.hpp"
#include "model/compile.hpp"
#include "solver/outcome.hpp"
#include "sparse/factor.hpp"

namespace pliant::core {

/// One scene on the host. Different engines may be used by different threads at once.
class Engine {
 public:
  /// All that changes over time.
  struct Progress {
    State state;
    BlockFactor factor;
  };

  /// Without a cache it has its own workspace and its own copy of everything.
  explicit Engine(CompiledScene scene, std::shared_ptr<SharedCache> cache = nullptr);
  /// The copy shares what the original does.
  Engine(const Engine& other);

  /// Takes one whole step, or fails with the motion unchanged. If it throws Interrupted, nothing has changed.
  Outcome try_step(const SubstepWatcher& watcher = {});
  void step(const SubstepWatcher& watcher = {}) { check(try_step(watcher)); }
  /// Throws what a user should be told, if the next step has failed like this on any processor.
  void check(const Outcome& outcome) const;
  /// Grants the request of a step that was suspended on any processor.
  void serve(const Outcome& request);

  /// The watcher sees the scene as built, and then the sub-steps that bring a static one to rest.
  void reset(const SubstepWatcher& watcher = {});
  /// Starts afresh from other positions and velocities of all points. Throws InputError if they cannot be.
  void place(Vectors positions, Vectors velocities, Vectors nearest_readings);

  /// The most that a step may use; 0 for every core. In a batch it uses one.
  void set_threads(int count) { threads_ = count; }

  /// A page has no batches, and so need not download their cache.
  bool is_in_batch() const { return !is_downloaded && cache_ != nullptr; }
  const CompiledScene& scene() const { return scene_; }
  const Model& model() const { return scene_.model; }
  const Topology& topology() const { return topology_; }
  const Progress& progress() const { return progress_; }
  Progress& progress() { return progress_; }
  const State& state() const { return progress_.state; }
  Commands& commands() { return progress_.state.commands; }

 private:
  template <class Constants>
  Constants shared(Constants constants);
  void start(const SubstepWatcher& watcher = {});
  Scratch& scratch();
  Workspace& workspace();

  std::shared_ptr<SharedCache> cache_;  // first, since the rest borrows from it
  CompiledScene scene_;
  Topology topology_;
  Progress progress_;
  std::unique_ptr<Scratch> own_scratch_;
  const SharedCache::Analysis* first_analysis_ = nullptr;
  int threads_ = 0;
};

}  // namespace pliant::core
