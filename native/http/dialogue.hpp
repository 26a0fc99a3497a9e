#pragma once

#include "http/allowance.hpp"
#include "http/server.hpp"

namespace pliant::http {

/// Answers one client's requests, until it leaves or cannot be followed.
void converse(Connection& connection, const Guard& guard, const Site& site, Allowance& allowance);

}  // namespace pliant::http
