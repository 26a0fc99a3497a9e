#pragma once

// What a client asks for: the body of POST /jobs.

#include <limits>
#include <string>
#include <vector>

#include "scene/document.hpp"
#include "server/limits.hpp"
#include "server/work.hpp"
#include "study/plan.hpp"

namespace pliant::server {

using core::Json;

/// That the answer to a job lists.
inline constexpr std::size_t most_warnings = 20;

/// Scenes are only parsed, never loaded, so no file is opened. Adds to the warnings. Throws InputError.
study::Plan read_order(const Json& order, int most_designs, std::vector<std::string>& warnings,
                       double most_work = std::numeric_limits<double>::infinity());

}  // namespace pliant::server
