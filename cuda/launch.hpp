#pragma once

// What the host hands to the kernels. Every pointer in here is the device's.

#include <cstddef>
#include <cstdint>

#include "solver/outcome.hpp"

namespace pliant::core {
template <class T>
struct ModelOf;
using Model = ModelOf<double>;
struct Topology;
struct State;
struct Schedule;
class BlockFactor;
}  // namespace pliant::core

namespace pliant::cuda {

struct WorkspacePlan;

inline constexpr int warp_lanes = 32;
inline constexpr int most_lanes = 256;
/// Each array starts on a line of the device's cache, so that a warp's loads take as few lines as they can.
inline constexpr std::size_t line_bytes = 128;

constexpr std::size_t whole_lines(std::size_t bytes) { return (bytes + line_bytes - 1) / line_bytes * line_bytes; }

/// One environment's turn in a launch.
struct Job {
  const core::Model* model = nullptr;
  const core::Topology* topology = nullptr;
  core::State* state = nullptr;
  core::BlockFactor* factor = nullptr;
  const core::Schedule* schedule = nullptr;
  const WorkspacePlan* workspace = nullptr;
  std::int64_t goal = 0;

  // The kernel's report, unless the time was up before the job's turn.
  bool has_run = false;
  std::int64_t steps = 0;
  core::Outcome outcome;  ///< `done`, a request or a failure
};

struct Launch {
  Job* jobs = nullptr;
  int job_count = 0;
  int* next_job = nullptr;
  std::byte* scratch = nullptr;
  std::size_t scratch_per_block = 0;
  std::int64_t nanoseconds = 0;  ///< after which a block starts no further step
};

struct Parcel {
  std::byte* to = nullptr;
  const std::byte* from = nullptr;
  std::size_t bytes = 0;
};

}  // namespace pliant::cuda
