#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "pliant/gradient.hpp"
#include "pliant/search.hpp"
#include "search/space.hpp"

namespace pliant::search {

/// Maps the points of a search to scenes, and the scenes' gradients back to those points.
struct Problem {
  struct Fill {
    std::string body;
    Vector shares;  ///< of the body's soft area, for each element
    std::unique_ptr<Optimiser> optimiser;
  };

  Goal goal;
  /// It may throw InputError for a design that it cannot make.
  std::function<Scene(const Vector& values)> scene_of;
  // One of these is set. The points of a fill are its values.
  std::optional<Space> space;
  std::optional<Fill> fill;

  /// The derivatives with respect to the values. Throws InputError if one is missing or not finite.
  [[nodiscard]] Vector derivatives_in(const Gradient& gradient) const;
};

// As for `optimize` and `optimize_fill`. They throw InputError.
Problem parameter_problem(const Scene& scene, const Goal& goal, const std::vector<Variable>& variables);
Problem function_problem(const std::function<Scene(const Values&)>& scene_of, const Goal& goal,
                         const std::vector<Variable>& variables);
Problem fill_problem(const Scene& scene, const Goal& goal, const FillDesign& design, int iterations);

}  // namespace pliant::search
