#pragma once

// Finite differences, to check the adjoint by.

#include <functional>
#include <string_view>
#include <vector>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant::study {

/// The slopes of an objective on each side of a parameter's value. A side that the scene does not allow has the
/// other's.
struct Differences {
  double below = 0;
  double above = 0;

  [[nodiscard]] double central() const { return (below + above) / 2; }
};

/// From tightly converged runs, `share` of the value away; of the slider's range, or else of 1, if the value is 0.
/// `stepped` is called after each step, and may throw.
std::vector<Differences> finite_differences(const Scene& scene, std::string_view objective,
                                            const std::vector<Layout::Parameter>& parameters, double share,
                                            const std::function<void()>& stepped = {});

}  // namespace pliant::study
