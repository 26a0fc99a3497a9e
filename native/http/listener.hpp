#pragma once

#include <sys/socket.h>

#include <functional>
#include <string>

#include "http/tcp_connection.hpp"

namespace pliant::http {

/// An address of this machine, which is not yet listened on.
struct Address {
  /// Throws InputError.
  explicit Address(const std::string& host);

  [[nodiscard]] bool is_loopback() const;

  std::string name;
  sockaddr_storage place{};
  socklen_t size = 0;
};

/// A listening socket, with a thread per connection. At the connection limit, the one that has waited longest for its
/// client is dropped, so slow clients cannot shut others out.
class Listener {
 public:
  /// Takes the first free port of `tries`, from `port` on. Port 0 is any that is free. Throws InputError.
  Listener(const Address& address, int port, int tries);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  [[nodiscard]] int port() const { return port_; }

  /// Returns once `should_stop` is true and every call of `handler` has ended.
  void run(const std::function<void(TcpConnection&)>& handler, const std::function<bool()>& should_stop) const;

 private:
  int socket_ = -1;
  int port_ = 0;
};

}  // namespace pliant::http
