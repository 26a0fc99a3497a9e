#include "cuda/workspace_plan.hpp"

#include <stdexcept>

#include "cuda/launch.hpp"

namespace pliant::cuda {

static_assert(sizeof(void*) == sizeof(std::uint64_t) && sizeof(core::Workspace) % sizeof(void*) == 0);

WorkspacePlan::WorkspacePlan(const core::Workspace& work) {
  const auto* start = reinterpret_cast<const std::byte*>(&work);
  memcpy(contents, start, sizeof(contents));
  for (const core::FoundArray& array : core::ArrayVisitor::arrays_of(&work)) {
    if (!array.inner.empty()) throw std::logic_error("a Workspace cannot hold an Array of Arrays");
    const auto word = (reinterpret_cast<const std::byte*>(&array.storage->items) - start) / sizeof(std::uint64_t);
    contents[word] = scratch_bytes;
    is_offset[word] = true;
    scratch_bytes += align_to_line(array.bytes);
  }
}

}  // namespace pliant::cuda
