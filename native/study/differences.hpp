#pragma once

// Finite differences, to check the adjoint by.

#include <functional>
#include <string_view>

#include "pliant/layout.hpp"
#include "pliant/scene.hpp"

namespace pliant::study {

/// The slope of an objective between tightly converged runs on both sides of a parameter's value, or on the one side
/// that the scene allows. They are `share` of the value away; of the slider's range, or else of 1, if the value is 0.
/// `stepped` is called after each step, and may throw.
double central_difference(const Scene& scene, std::string_view objective, const Layout::Parameter& parameter,
                          double share, const std::function<void()>& stepped = {});

}  // namespace pliant::study
