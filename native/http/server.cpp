#include "http/server.hpp"

#include <utility>

#include "http/http_connection.hpp"

namespace pliant::http {

Server::Server(const std::string& host, std::optional<int> port, Access access)
    : address_(host),
      guard_(std::move(access), address_.name, address_.is_loopback()),
      listener_(address_, port.value_or(usual_port), /*tries=*/port ? 1 : 20) {}

std::string Server::url() const {
  std::string host = address_.name;
  if (host == "0.0.0.0" || host == "::") host = host == "::" ? "::1" : "127.0.0.1";
  if (host.find(':') != host.npos) host = '[' + host + ']';
  return "http://" + host + ':' + std::to_string(listener_.port()) + '/';
}

void Server::run(const Site& site, const std::function<bool()>& should_stop) const {
  TransferBudget budget(site.max_transfer_bytes);
  listener_.run([&](TcpConnection& connection) { serve_http(connection, guard_, site, budget); }, should_stop);
}

}  // namespace pliant::http
