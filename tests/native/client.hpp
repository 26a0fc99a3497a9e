#pragma once

// The server as its users meet it: the real program, over loopback.

#include <functional>
#include <map>

#include "native/program.hpp"

namespace pliant::testing {

using Headers = std::map<std::string, std::string>;

struct Reply {
  /// As much as there is of it, if it was cut short.
  explicit Reply(const std::string& bytes);

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(body); }
  /// The `event`, `id` and `data` of each server-sent event that is whole.
  [[nodiscard]] std::vector<Headers> events() const;

  int status = 0;
  Headers headers;
  std::string body;
};

class Socket {
 public:
  Socket(int port, const std::string& first_bytes);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  void send(const std::string& bytes) const;
  /// All that has come, once that holds the cue or the server has hung up.
  const std::string& read(const std::string& cue = "");
  /// Whether anything has come that has not been read.
  [[nodiscard]] bool has_news() const;

 private:
  int number_;
  std::string bytes_;
};

/// A path that does not start with a slash is under /api/v1.
std::string request_text(const std::string& method, const std::string& path, const std::string& body = "",
                         Headers headers = {});

/// Waits for what must come, however busy the machine is. False only after minutes.
bool eventually(const std::function<bool()>& holds);

class Serve : public Program {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// On the folder "jobs", with one thread. The environment has words such as "NAME=value".
  void serve(const Arguments& options = {}, const Arguments& environment = {});
  /// Returns all that it printed. It must end well unless it is killed.
  std::string stop(int signal);

  Reply ask(const std::string& method, const std::string& path, const std::string& body = "", Headers headers = {});
  nlohmann::json get(const std::string& path) { return ask("GET", path).json(); }
  /// A job of scene.json, with these other keys.
  std::string job(const std::string& keys = "{}");
  /// A job that sweeps g over 0, 1, 2, …
  std::string counting_job(int count, double duration = 0.1);
  /// Returns the job's path.
  std::string post(const std::string& body, Headers headers = {});
  std::string status_of(const std::string& path) { return get(path).at("status"); }
  /// Once the job is done.
  nlohmann::json results_of(const std::string& path);
  /// What `pliant batch scene.json` gives, but for the scene's name.
  nlohmann::json batch_results(const Arguments& options);

  static void expect_problem(const Reply& reply, int status, const std::string& text);

  pid_t server_ = 0;
  int port_ = 0;
};

}  // namespace pliant::testing
