#pragma once

#include <memory>
#include <vector>

#include "http/message.hpp"
#include "server/settings.hpp"

namespace pliant::server {

/// The batch server but for its socket. From the start it runs the jobs that its folder has left.
class Service {
 public:
  /// Throws InputError if the folder cannot be used.
  explicit Service(Settings settings);
  ~Service();

  /// As openapi.json describes them. The service must outlive their calls.
  [[nodiscard]] std::vector<http::Route> routes() const;

 private:
  class Api;
  std::unique_ptr<Api> api_;
};

}  // namespace pliant::server
