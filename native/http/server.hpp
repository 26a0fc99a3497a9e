#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "http/guard.hpp"
#include "http/message.hpp"

namespace pliant::http {

/// The routes, static files and size limits of a server.
struct Site {
  std::vector<Route> routes;
  /// The built page, for the paths that no route has. It needs no token, since it is what asks for one.
  std::optional<std::filesystem::path> page;
  std::size_t max_body_bytes = 0;
  /// Buffered by all requests and responses in flight: see TransferBudget.
  std::size_t max_transfer_bytes = std::numeric_limits<std::size_t>::max();
};

/// The response of the site's route or file, once the guard has let the request in. A failure is a response too.
Response answer(Request request, const Guard& guard, const Site& site);

/// Whether only this machine can reach the address. Throws InputError.
bool is_loopback(const std::string& host);

/// To serve the page and one route:
///
///     const http::Server server;
///     std::cout << server.url() << std::endl;
///     server.run({.routes = {{"GET", "/scene.json", send_scene}}, .page = study::web_folder()}, was_interrupted);
class Server {
 public:
  static constexpr int usual_port = 8470;

  /// Listens from now on. Port 0 is any that is free, and no port is the usual one or the next that is free.
  /// Throws InputError.
  explicit Server(const std::string& host = "127.0.0.1", std::optional<int> port = {}, Access access = {});
  ~Server();

  /// For a browser on this machine, such as "http://127.0.0.1:8470/".
  [[nodiscard]] std::string url() const;

  /// Answers, on many threads, until `should_stop`, which it asks ten times a second.
  void run(const Site& site, const std::function<bool()>& should_stop) const;

 private:
  struct Listener;

  std::string host_;
  std::unique_ptr<Listener> listener_;
  Guard guard_;
};

}  // namespace pliant::http
