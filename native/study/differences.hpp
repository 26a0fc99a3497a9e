#pragma once

// Finite differences, to check the adjoint by.

#include <functional>
#include <string_view>
#include <vector>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant::study {

/// The backward and forward differences of an objective by a parameter. If the scene does not allow one side, it takes
/// the other's value.
struct Differences {
  double below = 0;
  double above = 0;

  [[nodiscard]] double central() const { return (below + above) / 2; }
};

/// From tightly converged runs. The step is `share` times the value or, if that is 0, times the range, or else 1.
/// `stepped` is called after each step, and may throw.
std::vector<Differences> finite_differences(const Scene& scene, std::string_view objective,
                                            const std::vector<Layout::Parameter>& parameters, double share,
                                            const std::function<void()>& stepped = {});

}  // namespace pliant::study
