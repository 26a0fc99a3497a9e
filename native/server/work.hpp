#pragma once

// Estimates a job's work, from the first and the last design of each scene.

#include <string>
#include <vector>

#include "server/job.hpp"
#include "study/plan.hpp"

namespace pliant::server {

/// Throws InputError if the scenes' documents alone show too much work. It builds no mesh, so it is quick.
void check_stated_work(const study::Plan& plan, double max_work);

/// A new job for the plan. It builds those designs, and adds their warnings. Throws InputError if it is too much work.
Job describe(const study::Plan& plan, double max_work, std::vector<std::string>& warnings);

}  // namespace pliant::server
