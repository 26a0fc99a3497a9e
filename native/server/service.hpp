#pragma once

#include <vector>

#include "http/message.hpp"
#include "server/settings.hpp"

namespace pliant::server {

/// Starts the batch server, without its socket, and resumes the unfinished jobs in its folder. Returns the routes that
/// openapi.json describes; it runs for as long as they exist. Throws InputError if the folder cannot be used.
std::vector<http::Route> start_service(const Settings& settings);

}  // namespace pliant::server
