#pragma once

#include <vector>

#include "math/array.hpp"
#include "math/linear.hpp"

namespace pliant::core {

/// A fill-reducing order with a low elimination tree: nested dissection (George, 1973), by straight geometric cuts.
/// `neighbours` and `positions` are indexed by vertex, and the neighbours of `vertices` are all among them.
std::vector<int> dissect(const std::vector<int>& vertices, const Lists<int>& neighbours, const Array<Vec2>& positions);

}  // namespace pliant::core
