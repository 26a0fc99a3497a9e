#include "http/server.hpp"

#include <boost/asio/io_context.hpp>
#include <list>

#include "http/connection.hpp"
#include "scene/wording.hpp"

namespace pliant::http {
namespace {

/// Well within the 1,024 files that a process may usually have open.
constexpr std::size_t max_connections = 512;

std::string without_brackets(const std::string& host) {
  return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

boost::asio::ip::address address_of(const std::string& host) {
  boost::asio::io_context context;
  boost::system::error_code error;
  // localhost may also resolve to ::1, but every machine has 127.0.0.1.
  const auto found =
      Tcp::resolver(context).resolve(host == "localhost" ? "127.0.0.1" : without_brackets(host), "", error);
  if (error) throw InputError("cannot listen on " + core::in_quotes(host) + ": " + error.message() + ".");
  return found.begin()->endpoint().address();
}

/// Drops the client that has kept the server waiting longest, so that slow ones cannot shut others out.
void make_room(std::list<Connection>& connections) {
  const auto slowest = std::ranges::min_element(connections, {}, &Connection::waiting_since);
  if (slowest != connections.end() && slowest->waiting_since() != Connection::never) slowest->abort();
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace

bool is_loopback(const std::string& host) { return address_of(host).is_loopback(); }

struct Server::Listener {
  boost::asio::ip::address address;
  boost::asio::io_context context{};
  Tcp::acceptor acceptor{context};
};

Server::Server(const std::string& host, std::optional<int> port, Access access)
    : host_(without_brackets(host)),
      listener_(new Listener{address_of(host)}),
      guard_(std::move(access), host_, listener_->address.is_loopback()) {
  const int first = port.value_or(usual_port);
  for (int next = first; !listener_->acceptor.is_open(); ++next) {
    try {
      listener_->acceptor = Tcp::acceptor(listener_->context, Tcp::endpoint(listener_->address, next));
    } catch (const boost::system::system_error& failure) {
      const boost::system::error_code cause = failure.code();
      if (cause.value() == EADDRINUSE && !port && next < first + 19) continue;
      throw InputError("cannot listen on port " + std::to_string(first) + " of " + core::printable(host_) + ": " +
                       cause.message() + "." + (cause.value() == EADDRNOTAVAIL ? "" : " Choose another with --port."));
    }
  }
  listener_->acceptor.non_blocking(true);
  fcntl(listener_->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);  // or a browser that is started would keep the port
}

Server::~Server() = default;

std::string Server::url() const {
  const std::string host = host_ == "0.0.0.0" ? "127.0.0.1" : host_ == "::" ? "::1" : host_;
  return "http://" + (host.find(':') == host.npos ? host : '[' + host + ']') + ':' +
         std::to_string(listener_->acceptor.local_endpoint().port()) + '/';
}

void Server::run(const Site& site, const std::function<bool()>& should_stop) const {
  TransferBudget budget(site.max_transfer_bytes);
  std::list<Connection> connections;
  while (!should_stop()) {
    pollfd wanted{listener_->acceptor.native_handle(), POLLIN, 0};
    const bool has_incoming = poll(&wanted, 1, /*milliseconds=*/100) > 0;
    connections.remove_if(std::mem_fn(&Connection::is_done));
    const Connection::Clock::time_point now = Connection::Clock::now();
    for (Connection& connection : connections) {
      if (connection.deadline() < now) connection.abort();
    }
    if (!has_incoming) continue;
    try {
      if (connections.size() == max_connections) {
        make_room(connections);
      } else {
        connections.emplace_back(listener_->acceptor.accept(), guard_, site, budget);
      }
    } catch (const std::exception&) {
      make_room(connections);  // the process has no socket or thread to spare
    }
  }
  for (Connection& connection : connections) connection.abort();
}

}  // namespace pliant::http
