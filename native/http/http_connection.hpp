#pragma once

#include "http/server.hpp"
#include "http/transfer_budget.hpp"

namespace pliant::http {

/// Answers one client's requests, until it disconnects or the connection cannot be kept alive.
void serve_http(TcpConnection& connection, const Guard& guard, const Site& site, TransferBudget& budget);

}  // namespace pliant::http
