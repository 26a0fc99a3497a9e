#include "http/listener.hpp"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <list>
#include <system_error>
#include <thread>

#include "pliant/error.hpp"
#include "pliant/interruption.hpp"
#include "scene/wording.hpp"

namespace pliant::http {
namespace {

/// cpp-httplib refuses a socket whose number is 1,024 or more.
constexpr std::size_t max_connections = 512;

in_port_t& port_in(sockaddr_storage& place) {
  return place.ss_family == AF_INET6 ? reinterpret_cast<sockaddr_in6&>(place).sin6_port
                                     : reinterpret_cast<sockaddr_in&>(place).sin_port;
}

void enable_option(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

/// Returns the socket and fills in its port, or returns -1 and sets errno.
int listen_at(sockaddr_storage& place, socklen_t size) {
  const int opened = socket(place.ss_family, SOCK_STREAM, 0);
  if (opened < 0) return -1;
  enable_option(opened, SOL_SOCKET, SO_REUSEADDR);  // a server that was killed can start again at once
  auto* name = reinterpret_cast<sockaddr*>(&place);
  if (bind(opened, name, size) == 0 && listen(opened, SOMAXCONN) == 0 && getsockname(opened, name, &size) == 0 &&
      fcntl(opened, F_SETFL, O_NONBLOCK) == 0 && fcntl(opened, F_SETFD, FD_CLOEXEC) == 0) {
    return opened;
  }
  const int cause = errno;
  close(opened);
  errno = cause;
  return -1;
}

struct Client {
  Client(int socket, const std::function<void(TcpConnection&)>& handler)
      : connection(socket), thread([this, &handler] {
          try {
            const Interruptible until(connection.is_aborted());
            handler(connection);
          } catch (const std::exception&) {
            connection.abort();  // part of a response may be sent, so closing is the only signal left
          }
          connection.finish();
          is_done = true;
        }) {}
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { thread.join(); }

  TcpConnection connection;
  std::atomic<bool> is_done = false;
  std::thread thread;
};

void make_room(std::list<Client>& clients) {
  const auto slowest = std::min_element(clients.begin(), clients.end(), [](const Client& a, const Client& b) {
    return a.connection.waiting_since() < b.connection.waiting_since();
  });
  if (slowest != clients.end() && slowest->connection.waiting_since() < TcpConnection::Clock::now()) {
    slowest->connection.abort();
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

/// False if the process has no socket or thread to spare.
bool admit(int listening, std::list<Client>& clients, const std::function<void(TcpConnection&)>& handler) {
  const int socket = accept(listening, nullptr, nullptr);
  if (socket < 0) return errno == EAGAIN || errno == EINTR || errno == ECONNABORTED;
  enable_option(socket, IPPROTO_TCP, TCP_NODELAY);
  try {
    clients.emplace_back(socket, handler);
  } catch (const std::exception&) {
    return false;
  }
  return true;
}

}  // namespace

Address::Address(const std::string& host)
    : name(host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  // localhost may also resolve to ::1, but every machine has 127.0.0.1.
  if (const int error = getaddrinfo(name == "localhost" ? "127.0.0.1" : name.c_str(), nullptr, &wanted, &found)) {
    throw InputError("cannot listen on " + core::in_quotes(host) + ": " + gai_strerror(error) + ".");
  }
  size = found->ai_addrlen;
  std::memcpy(&place, found->ai_addr, size);
  freeaddrinfo(found);
}

bool Address::is_loopback() const {
  if (place.ss_family == AF_INET6) return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6&>(place).sin6_addr);
  return ntohl(reinterpret_cast<const sockaddr_in&>(place).sin_addr.s_addr) >> 24 == 127;
}

Listener::Listener(const Address& address, int port, int tries) {
  sockaddr_storage place = address.place;
  int cause = EADDRINUSE;
  for (int i = 0; i < tries && socket_ < 0 && cause == EADDRINUSE; ++i) {
    port_in(place) = htons(port + i);
    socket_ = listen_at(place, address.size);
    cause = errno;
  }
  if (socket_ < 0) {
    throw InputError("cannot listen on port " + std::to_string(port) + " of " + core::printable(address.name) + ": " +
                     std::generic_category().message(cause) + "." +
                     (cause == EADDRNOTAVAIL ? "" : " Choose another with --port."));
  }
  port_ = ntohs(port_in(place));
}

Listener::~Listener() { close(socket_); }

void Listener::run(const std::function<void(TcpConnection&)>& handler, const std::function<bool()>& should_stop) const {
  std::list<Client> clients;
  while (!should_stop()) {
    pollfd wanted{socket_, POLLIN, 0};
    const bool has_incoming = poll(&wanted, 1, /*milliseconds=*/100) > 0;
    clients.remove_if([](const Client& client) { return client.is_done.load(); });
    if (has_incoming && (clients.size() == max_connections || !admit(socket_, clients, handler))) make_room(clients);
  }
  for (Client& client : clients) client.connection.abort();
}

}  // namespace pliant::http
