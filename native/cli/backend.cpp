#include "backend.hpp"

#include <algorithm>

namespace pliant::cli {

BatchOptions batch_options(const Options& options) {
  constexpr int max_threads = 256;  // the library's limit; --threads is only an upper bound
  BatchOptions chosen{.threads = std::min(options.threads, max_threads)};
  if (options.backend == "cpu") chosen.backend = BackendKind::cpu;
  if (options.backend != "cuda") return chosen;
  chosen.backend = BackendKind::cuda;
  try {
    const Batch empty(std::vector<Scene>(), chosen);
  } catch (const InputError& error) {
    throw InputError("--backend cuda: " + std::string(error.what()));
  }
  return chosen;
}

std::string name_of(BackendKind kind) { return kind == BackendKind::cuda ? "cuda" : "cpu"; }

}  // namespace pliant::cli
