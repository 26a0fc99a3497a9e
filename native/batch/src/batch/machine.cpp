#include "batch/machine.hpp"

#include <algorithm>
#include <utility>

#include "batch/cpu_backend.hpp"
#include "cuda/backend.hpp"

namespace pliant::batch {
namespace {

/// A GPU is slow on any one environment, and takes a moment to start.
int fewest_for_gpu(int threads) { return std::max(128, 16 * threads); }

}  // namespace

Machine::Machine(const BatchOptions& options, int count) : Machine(options, count, cuda::open) {}

Machine::Machine(const BatchOptions& options, int count, OpenGpu open_gpu)
    : threads_(options.threads), open_gpu_(std::move(open_gpu)) {
  const int fewest = fewest_for_gpu(threads_.count());
  if (options.backend != BackendKind::automatic) {
    choose(options.backend, "as asked");
  } else if (count < fewest) {
    choose(BackendKind::cpu, "a GPU is tried from " + std::to_string(fewest) + " environments");
  } else {
    try {
      choose(BackendKind::cuda, "the batch is large enough");
    } catch (const InputError& error) {
      choose(BackendKind::cpu, error.what());
    }
  }
}

void Machine::choose(BackendKind kind, std::string reason) {
  choice_ = {kind, "", std::move(reason)};
  choice_.description = open()->description();
}

std::unique_ptr<core::Backend> Machine::open() const {
  if (choice_.kind == BackendKind::cpu) return std::make_unique<CpuBackend>(threads_);
  return open_gpu_(
      [threads = threads_](int end, const std::function<void(int)>& body) { threads.for_each(end, body); });
}

}  // namespace pliant::batch
