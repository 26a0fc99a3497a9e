#pragma once

#include <functional>
#include <string>

#include "pliant/optimize.hpp"
#include "search/search.hpp"

namespace pliant::search {

/// NLopt's L-BFGS (Liu and Nocedal 1989) or MMA (Svanberg 2002) in the unit cube, restarted until it gains no more. The
/// start's evaluation is given, and has a gradient. An exception from `evaluator` ends the search and propagates.
/// Returns nothing if the best point is an optimum, and otherwise why they stopped short of one.
std::string search_locally(SearchMethod method, const Vector& start, const Evaluation& evaluation,
                           const std::function<Evaluation(const Vector&)>& evaluator);

}  // namespace pliant::search
