#include "batch/machine.hpp"

#include <utility>

#include "batch/cpu_backend.hpp"
#include "cuda/backend.hpp"

namespace pliant::batch {

Machine::Machine(const BatchOptions& options) : Machine(options, cuda::open) {}

Machine::Machine(const BatchOptions& options, OpenGpu open_gpu)
    : threads_(options.threads), open_gpu_(std::move(open_gpu)), choice_{options.backend, "", "as asked"} {
  if (options.backend == BackendKind::automatic) choice_ = {BackendKind::cpu, "", "a GPU is used only when asked for"};
  choice_.description = open()->description();
}

std::unique_ptr<core::Backend> Machine::open() const {
  if (choice_.kind == BackendKind::cpu) return std::make_unique<CpuBackend>(threads_);
  return open_gpu_(
      [threads = threads_](int end, const std::function<void(int)>& body) { threads.for_each(end, body); });
}

}  // namespace pliant::batch
