#pragma once

// The kernels' arguments. Every pointer in here is a device pointer.

#include <cstddef>
#include <cstdint>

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
inline constexpr int max_lanes = 256;
/// Each array is aligned to a cache line of the device, so that a warp's loads coalesce.
inline constexpr std::size_t line_bytes = 128;

constexpr std::size_t align_to_line(std::size_t bytes) { return (bytes + line_bytes - 1) / line_bytes * line_bytes; }

/// The parts of an environment on the device.
struct Environment {
  const core::Model* model = nullptr;
  const core::Topology* topology = nullptr;
  core::State* state = nullptr;
  core::BlockFactor* factor = nullptr;
  const core::Schedule* schedule = nullptr;
  const WorkspacePlan* workspace = nullptr;
};

/// One environment's work item in a launch.
struct Job {
  const Environment* environment = nullptr;
  std::int64_t goal = 0;
  std::byte* report = nullptr;  ///< see report.hpp
};

struct Launch {
  const Job* jobs = nullptr;
  int job_count = 0;
  int* next_job = nullptr;  ///< all before it have been taken
  std::byte* scratch = nullptr;
  std::size_t scratch_per_block = 0;
  std::int64_t nanoseconds = 0;  ///< after which a block starts no further step
};

struct CopyRegion {
  std::byte* to = nullptr;
  const std::byte* from = nullptr;
  std::size_t bytes = 0;
};

}  // namespace pliant::cuda
