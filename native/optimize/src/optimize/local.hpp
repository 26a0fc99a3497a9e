#pragma once

#include <functional>
#include <string>

#include "pliant/optimize.hpp"
#include "search/search.hpp"

namespace pliant::search {

/// NLopt's L-BFGS or MMA in the unit cube, until they gain no more. The start's verdict is given, and has a slope.
/// An exception from `judge` ends the search and reaches the caller.
/// Returns nothing if the best point is an optimum, and otherwise why they stopped short of one.
std::string search_locally(SearchMethod method, const Vector& start, const Verdict& verdict,
                           const std::function<Verdict(const Vector&)>& judge);

}  // namespace pliant::search
