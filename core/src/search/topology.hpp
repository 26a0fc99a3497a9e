#pragma once

#include <memory>
#include <string>

#include "pliant/layout.hpp"
#include "search/search.hpp"

namespace pliant::search {

struct Material {
  std::string body;
  double volume = 0.5;  ///< the most that may be filled, as a share of the body's soft area
  double radius = 0;    ///< of the filter, m; 0: two and a half elements
};

/// The index of the soft body whose material is laid out. Throws InputError.
int body_of(const Layout& layout, const Material& material);

/// Density-based topology optimisation. Each point is a feasible `fill` for every element, and the first is uniform.
/// The projection sharpens in stages, and the search ends after `iterations`. Throws InputError.
std::unique_ptr<Optimiser> topology(const Layout& layout, const Material& material, int iterations);

}  // namespace pliant::search
