#pragma once

// What a search for a better design is given, and what it finds. <pliant/optimize.hpp> runs one.

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pliant/simulation.hpp"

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

}  // namespace pliant
