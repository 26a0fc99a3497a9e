#pragma once

// An environment whose state stays in device memory between calls.

#include "cuda/command_watch.hpp"
#include "cuda/launcher.hpp"
#include "cuda/mirror.hpp"
#include "driver/engine.hpp"

namespace pliant::cuda {

/// Transfers complete at StagingBuffer::flush. It is stale once the host has served a request.
class Resident {
 public:
  /// `scratch` is only measured.
  Resident(Link& link, StagingBuffer& staging, core::Engine& engine, core::Scratch& scratch);

  [[nodiscard]] Launcher::Order order(std::int64_t goal) const {
    return {environment_.address<Environment>(), goal, needs_};
  }

  /// Those that have changed.
  void send_commands(StagingBuffer& staging);
  core::Outcome take_report(const std::byte* report);
  void fetch_motion(StagingBuffer& staging) const;
  /// All but the commands.
  void fetch_progress(StagingBuffer& staging) const { progress_mirror_.fetch(staging, progress_); }

  bool host_has_motion = true;

 private:
  Resident(Link& link, StagingBuffer& staging, core::Engine& engine, const WorkspacePlan& plan);

  core::Engine::Progress& progress_;
  Launcher::Needs needs_;
  CommandWatch commands_;
  std::vector<std::byte*> command_arrays_;  ///< on the device

  Mirror model_;
  Mirror topology_;
  Mirror progress_mirror_;
  std::shared_ptr<const Mirror> schedule_;
  Mirror workspace_;
  Mirror environment_;
};

}  // namespace pliant::cuda
