#pragma once

// Scratch memory belongs to a block, which relocates the Workspace of each environment that it runs into it.

#include <cstdint>
#include <cstring>

#include "solver/workspace.hpp"

namespace pliant::cuda {

struct WorkspacePlan {
  static constexpr int words = sizeof(core::Workspace) / sizeof(std::uint64_t);

  /// The bytes of the Workspace itself, with an offset into the scratch in the place of each Array's pointer.
  std::uint64_t contents[words] = {};
  bool is_offset[words] = {};
  std::size_t scratch_bytes = 0;

  WorkspacePlan() = default;
  explicit WorkspacePlan(const core::Workspace& work);

  /// Builds the Workspace in `place`. Its arrays are uninitialised.
  PLIANT_SHARED core::Workspace& lay_out(const auto& team, std::byte* place, std::byte* scratch) const {
    team.for_each(words, [&](int i) {
      const std::uint64_t word = contents[i] + (is_offset[i] ? reinterpret_cast<std::uint64_t>(scratch) : 0);
      memcpy(place + i * sizeof(word), &word, sizeof(word));
    });
    return *reinterpret_cast<core::Workspace*>(place);
  }
};

}  // namespace pliant::cuda
