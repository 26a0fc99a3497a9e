#pragma once

#include <memory>
#include <vector>

#include "http/message.hpp"
#include "server/settings.hpp"

namespace pliant::server {

/// The batch server, without its socket. On construction it resumes the unfinished jobs in its folder.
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
