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
  /// Reads the body, once. A request that is refused without it is refused at once. Throws Problem.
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
  /// In place of a body: is called for one piece after another, until it gives none. While it has nothing to say it
  /// should give an empty piece now and then, which lets the server see that the client has left.
  std::function<std::optional<std::string>()> stream;
};

/// A handler may throw: Problem has its own status, InputError is 422, and anything else is 500.
struct Route {
  std::string method;
  std::string path;  ///< such as "/jobs/{id}/results"
  std::function<Response(const Request&)> handle;
};

/// A refusal, which is sent as application/problem+json (RFC 9457).
class Problem : public Error {
 public:
  Problem(int status, const std::string& detail, Fields headers = {});

  /// What the exception that is being handled means to the client.
  static Problem current();

  [[nodiscard]] Response response() const;

 private:
  int status_;
  Fields headers_;
};

std::string lower_case(std::string text);

}  // namespace pliant::http
