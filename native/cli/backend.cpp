#include "backend.hpp"

#include <algorithm>

#include "terminal.hpp"

namespace pliant::cli {

BatchOptions batch_options(const Options& options) {
  constexpr int max_threads = 256;  // the library's limit; --threads is only an upper bound
  BatchOptions chosen{.threads = std::min(options.threads, max_threads), .reconsidered = log_choice};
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

std::string describe(const BackendChoice& choice) {
  return std::string(choice.kind == BackendKind::cuda ? "the GPU (" : "the CPU (") + choice.description +
         "): " + choice.reason + (choice.reason.ends_with('.') ? "" : ".");
}

void log_choice(const BackendChoice& choice) {
  log(choice.is_fallback ? "warning" : "note", "going on with " + describe(choice));
}

std::string name_of(BackendKind kind) { return kind == BackendKind::cuda ? "cuda" : "cpu"; }

}  // namespace pliant::cli
