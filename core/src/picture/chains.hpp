#pragma once

// Polylines along the edges of a mesh.

#include <vector>

#include "mesh/mesh.hpp"
#include "pliant/layout.hpp"

namespace pliant::picture {

/// The nodes of each polyline. A loop ends with its first.
using Chains = std::vector<std::vector<int>>;

/// The edges joined end to end.
Chains chains_of(std::vector<core::Segment> edges);

/// The loops round a set of elements, with those on their left.
Chains outline_of(const Layout::Body& body, const std::vector<int>& elements);

}  // namespace pliant::picture
