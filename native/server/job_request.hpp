#pragma once

// Parses a job request: the body of POST /jobs.

#include <limits>
#include <string>
#include <vector>

#include "scene/document.hpp"
#include "server/work.hpp"
#include "study/plan.hpp"

namespace pliant::server {

using core::Json;

/// The most warnings that the response to a job request lists.
inline constexpr std::size_t max_warnings = 20;

/// Scenes are only parsed, never loaded, so no file is opened. Adds to the warnings. Throws InputError.
study::Plan read_job_request(const Json& request, int max_designs, std::vector<std::string>& warnings,
                             double max_work = std::numeric_limits<double>::infinity());

}  // namespace pliant::server
