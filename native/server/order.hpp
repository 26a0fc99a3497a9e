#pragma once

// What a client asks for: the body of POST /jobs.

#include <string>
#include <vector>

#include "scene/document.hpp"
#include "server/job.hpp"
#include "server/limits.hpp"
#include "study/plan.hpp"

namespace pliant::server {

using core::Json;

/// Scenes are only parsed, never loaded, so no file is opened. Adds to the warnings. Throws InputError.
study::Plan read_order(const Json& order, int most_designs, std::vector<std::string>& warnings);

/// A new job for the plan. Its size goes by the first and the last design of each scene, whose warnings it adds.
/// Throws InputError if that is too much work.
Job describe(const study::Plan& plan, double most_work, std::vector<std::string>& warnings);

}  // namespace pliant::server
