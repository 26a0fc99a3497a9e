#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "pliant/error.hpp"

namespace pliant::http {

using Fields = std::map<std::string, std::string>;

struct Request {
  std::string method;
  std::string path;
  Fields query;
  Fields headers;  ///< by their names in lower case
  /// Reads the body, once. It is lazy, so that a request can be refused before its upload. Throws Problem.
  std::function<std::string()> read_body;
  std::string id;  ///< what stands for {id} in the route's path

  /// Empty if there is none.
  [[nodiscard]] std::string header(const std::string& name) const;
};

struct Response {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  Fields headers;
  /// A streamed body: called for chunk after chunk, until it returns nullopt. While idle it should return an empty
  /// chunk now and then, which lets the server notice that the client has disconnected.
  std::function<std::optional<std::string>()> stream;
};

/// A handler may throw: Problem has its own status, InputError is 422, and anything else is 500.
struct Route {
  std::string method;
  std::string path;  ///< such as "/jobs/{id}/results"
  std::function<Response(const Request&)> handle;
};

/// An HTTP error, which is sent as application/problem+json (RFC 9457).
class Problem : public Error {
 public:
  Problem(int status, const std::string& detail, Fields headers = {});

  /// The HTTP error for the exception that is being handled.
  static Problem current();

  [[nodiscard]] Response response() const;

 private:
  int status_;
  Fields headers_;
};

/// 429, with Retry-After.
Problem too_busy(const std::string& detail);

}  // namespace pliant::http
