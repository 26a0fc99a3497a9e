#include "batch/machine.hpp"

#include <utility>

#include "batch/cpu_backend.hpp"
#include "cuda/backend.hpp"

namespace pliant::batch {

Machine::Machine(const BatchOptions& options) : Machine(options, cuda::open) {}

Machine::Machine(const BatchOptions& options, OpenGpu open_gpu, const AutoPolicy& policy)
    : threads_(options.threads),
      open_gpu_(std::move(open_gpu)),
      asked_(options.backend),
      selection_(std::make_shared<Selection>(Selection{{asked_, "", "as asked"}, policy, options.reconsidered})) {
  if (asked_ == BackendKind::automatic)
    selection_->choice = {BackendKind::cpu, "", "a GPU is tried only if the work repays starting it"};
  selection_->choice.description = open()->description();
}

std::unique_ptr<core::Backend> Machine::open() const {
  if (asked_ == BackendKind::cpu) return std::make_unique<CpuBackend>(threads_);
  const auto open_gpu = [open = open_gpu_, threads = threads_] {
    return open([threads](int end, const std::function<void(int)>& body) { threads.for_each(end, body); });
  };
  if (asked_ == BackendKind::cuda) return open_gpu();
  return std::make_unique<AutoBackend>(threads_, open_gpu, selection_);
}

}  // namespace pliant::batch
