#pragma once

#include <sys/socket.h>

#include <functional>
#include <string>

#include "http/connection.hpp"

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

/// A listening socket, which gives each connection a thread. When there are too many, the one that has kept it waiting
/// longest makes room, so slow clients cannot shut others out.
class Listener {
 public:
  /// Takes the first free port of `tries`, from `port` on. Port 0 is any that is free. Throws InputError.
  Listener(const Address& address, int port, int tries);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  [[nodiscard]] int port() const { return port_; }

  /// Returns when `should_stop` does, and every call of `converse` has ended.
  void run(const std::function<void(Connection&)>& converse, const std::function<bool()>& should_stop) const;

 private:
  int socket_ = -1;
  int port_ = 0;
};

}  // namespace pliant::http
