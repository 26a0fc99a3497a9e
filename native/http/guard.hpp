#pragma once

#include <string>
#include <vector>

#include "http/message.hpp"

namespace pliant::http {

struct Access {
  std::string token;                 ///< the bearer token of the routes; empty for none
  std::vector<std::string> origins;  ///< other sites whose pages may use the routes
  std::vector<std::string> hosts;    ///< more names for this server, such as a reverse proxy's
};

/// Access control. A page cannot forge Host or Origin, so checking them stops DNS rebinding and cross-site requests;
/// the bearer token keeps other people out.
class Guard {
 public:
  /// `host` is what the server listens on. Throws InputError if other machines would get in without a token.
  Guard(Access access, const std::string& host, bool is_loopback);

  // These throw Problem.
  void check_host_and_origin(const Request& request) const;
  void check_token(const Request& request) const;

  /// The CORS and Content-Security-Policy headers of every response.
  [[nodiscard]] Fields headers_for(const Request& request) const;

 private:
  [[nodiscard]] bool is_own_name(const std::string& name) const;

  Access access_;
  bool is_loopback_;
};

}  // namespace pliant::http
