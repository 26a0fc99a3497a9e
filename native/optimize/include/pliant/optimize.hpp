#pragma once

// Searches for a better design (docs/optimising.md). A design that cannot be built or run scores worst.
// They throw InputError for a mistake in their arguments, and SolveError if no design at all could be run.

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pliant/scores.hpp"

namespace pliant {

struct Goal {
  std::string objective;  ///< as for an Objective
  bool maximize = false;
};

inline Goal minimize(std::string objective) { return {std::move(objective), false}; }
inline Goal maximize(std::string objective) { return {std::move(objective), true}; }

/// For a parameter of a scene, whatever is left out is the parameter's own.
struct Variable {
  std::string name;
  std::optional<double> min{};
  std::optional<double> max{};
  std::optional<double> start{};  ///< else the middle of the range
};

struct FillDesign {
  std::string body;
  double volume = 0.5;  ///< the most that may be filled, as a share of the body's soft area
  double radius = 0;    ///< of the density filter, m; 0: two and a half elements
};

/// `automatic` is `lbfgs` for a scene's parameters, if the start has a gradient that is not zero, and else `cmaes`.
enum class SearchMethod { automatic, lbfgs, mma, cmaes, genetic };
/// As users spell them, in the same order.
inline constexpr std::array<std::string_view, 5> search_method_names = {"auto", "lbfgs", "mma", "cmaes", "genetic"};

/// The state of a search, during it or at its end.
struct SearchResult {
  /// `stalled`: the method broke down, so the best design may be no optimum.
  enum class Ending { under_way, converged, out_of_evaluations, cancelled, stalled };

  struct Design {
    Scene scene;
    Values variables;                                         ///< in their order; or the fill of each element
    double value = std::numeric_limits<double>::quiet_NaN();  ///< of the objective; NaN until a design has run
    int evaluation = -1;                                      ///< counted from 0, as in the history
    std::int64_t unconverged_steps = 0;
    std::vector<std::string> warnings{};  ///< as in Score; none for a design that was read from a history
  };

  Design best;
  double start_value = std::numeric_limits<double>::quiet_NaN();  ///< NaN if the start failed
  Ending ending = Ending::under_way;
  SearchMethod method = SearchMethod::automatic;  ///< the one in use
  int evaluations = 0;
  int most_evaluations = 0;
  int resumed = 0;  ///< the evaluations that were read from the history
  int failures = 0;
  std::string first_failure;
  std::string why_stalled;
};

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
