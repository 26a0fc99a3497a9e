#pragma once

// Searches for a better design (docs/optimising.md). A design that cannot be built or run scores worst.
// They throw InputError for a mistake in their arguments, and SolveError if no design at all could be run.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "pliant/scores.hpp"
#include "pliant/search.hpp"

namespace pliant {

struct SearchOptions {
  /// What to do if the history's file exists and is not empty.
  enum class Existing { refuse, resume, overwrite };

  SearchMethod method = SearchMethod::automatic;
  /// The most designs to try, the start included; 0: the method's default. All of a history is resumed in any case.
  int evaluations = 0;
  int population = 0;  ///< of a generation of `cmaes` or `genetic`; 0: the method's default
  std::uint64_t seed = 1;
  BatchOptions batch{};
  std::filesystem::path history{};  ///< a CSV file that takes a row for each evaluation
  Existing existing = Existing::refuse;
  /// After each generation, but for those that are resumed. A gradient method's generation is one design.
  std::function<void(const SearchResult&)> progress{};
  /// Several times a second, about the generation under way. Returning false ends the search with the best so far.
  std::function<bool(const BatchProgress&)> carry_on{};
  /// What scores a generation of `cmaes` or `genetic`. Another function may send it to other machines.
  std::function<decltype(score_batch)> scorer = score_batch;
};

/// The second file of a fill's history.
inline std::filesystem::path gradients_beside(std::filesystem::path history) { return history += ".gradients"; }

/// Varies parameters of a scene.
SearchResult optimize(const Scene& scene, const Goal& goal, const std::vector<Variable>& variables,
                      const SearchOptions& options = {});

/// Varies the argument of a function, which may throw InputError for a design that it cannot make. `lbfgs` and `mma`
/// need each variable to reach the scene only as the parameter of its name.
SearchResult optimize(const std::function<Scene(const Values&)>& scene_of, const Goal& goal,
                      const std::vector<Variable>& variables, const SearchOptions& options = {});

/// Density-based topology optimisation: varies the `fill` of each element of a body, from a uniform start. The best
/// design is the best of the last and sharpest continuation stage.
SearchResult optimize_fill(const Scene& scene, const Goal& goal, const FillDesign& design,
                           const SearchOptions& options = {});

}  // namespace pliant
