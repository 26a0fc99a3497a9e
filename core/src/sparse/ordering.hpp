#pragma once

#include <vector>

#include "math/array.hpp"
#include "math/linear.hpp"

namespace pliant::core {

/// An order of elimination that keeps the factor sparse and its tree low: nested dissection by straight cuts.
/// `neighbours` and `positions` are indexed by vertex, and the neighbours of `vertices` are all among them.
std::vector<int> dissect(const std::vector<int>& vertices, const Lists<int>& neighbours, const Array<Vec2>& positions);

}  // namespace pliant::core
