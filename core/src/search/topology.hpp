#pragma once

#include <memory>

#include "pliant/search.hpp"
#include "search/search.hpp"

namespace pliant::search {

/// The index of the soft body whose material is laid out. Throws InputError.
int body_of(const Layout& layout, const FillDesign& material);

/// Density-based topology optimisation. Each point is a feasible `fill` for every element, and the first is uniform.
/// The projection sharpens in stages, and the search ends after `iterations`. Throws InputError.
std::unique_ptr<Optimiser> topology(const Layout& layout, const FillDesign& material, int iterations);

}  // namespace pliant::search
