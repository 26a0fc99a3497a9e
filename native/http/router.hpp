#pragma once

#include "http/server.hpp"

namespace pliant::http {

/// The response of the site's route or file, once the guard has let the request in. A failure is a response too.
Response answer(Request request, const Guard& guard, const Site& site);

}  // namespace pliant::http
