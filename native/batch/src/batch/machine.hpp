#pragma once

#include <functional>
#include <memory>

#include "batch/auto_backend.hpp"
#include "batch/threads.hpp"
#include "driver/backend.hpp"
#include "pliant/batch.hpp"

namespace pliant::batch {

/// Throws InputError with the reason if there is none.
using OpenGpu = std::function<std::unique_ptr<core::Backend>(core::ParallelFor)>;

/// The host's threads, and the back end chosen for a batch.
class Machine {
 public:
  /// Tests give a stand-in for the GPU. Throws InputError.
  Machine(const BatchOptions& options, OpenGpu open_gpu, const AutoPolicy& policy = {});
  explicit Machine(const BatchOptions& options);

  [[nodiscard]] const Threads& threads() const { return threads_; }
  [[nodiscard]] const BackendChoice& choice() const { return selection_->choice; }
  /// Creates an empty back end.
  [[nodiscard]] std::unique_ptr<core::Backend> open() const;

 private:
  Threads threads_;
  OpenGpu open_gpu_;
  BackendKind asked_;
  std::shared_ptr<Selection> selection_;  ///< shared with its copies
};

}  // namespace pliant::batch
