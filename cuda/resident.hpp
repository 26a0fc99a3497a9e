#pragma once

// An environment whose state stays in device memory between calls.

#include "cuda/mirror.hpp"
#include "cuda/workspace_plan.hpp"
#include "driver/engine.hpp"
#include "math/pool.hpp"
#include "sparse/schedule.hpp"

namespace pliant::cuda {

/// The factorisation schedule and scratch layout, which only a GPU needs. Stale once the host has served a request.
struct Plans {
  core::Schedule schedule;
  WorkspacePlan workspace;

  Plans() = default;
  Plans(const core::Engine& engine, core::Pool& pool);
};

/// Transfers complete at StagingBuffer::flush.
class Resident {
 public:
  Resident(Link& link, core::Engine& engine, const Plans& plans);

  [[nodiscard]] Job job(std::int64_t goal) const;
  [[nodiscard]] std::size_t scratch_bytes() const { return scratch_bytes_; }

  void send_commands() const;
  void fetch_motion() const;
  /// This overwrites the host's commands too, so send them first.
  void fetch_progress() const;

 private:
  core::Engine::Progress& progress_;
  Mirror model_;
  Mirror topology_;
  Mirror progress_mirror_;
  Mirror schedule_;
  Mirror workspace_;
  std::size_t scratch_bytes_;
};

}  // namespace pliant::cuda
