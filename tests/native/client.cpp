#include "native/client.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>
#include <utility>

namespace pliant::testing {
namespace {

/// Removes the text before the mark, and the mark.
std::string take_until(std::string_view& text, std::string_view mark) {
  const std::string taken(text.substr(0, text.find(mark)));
  text.remove_prefix(std::min(text.size(), taken.size() + mark.size()));
  return taken;
}

Headers fields_in(std::string_view lines, std::string_view line_end) {
  Headers fields;
  while (!lines.empty()) {
    const std::string name = take_until(lines, ": ");
    fields[name] = take_until(lines, line_end);
  }
  return fields;
}

}  // namespace

Reply::Reply(const std::string& bytes) {
  std::string_view rest = bytes;
  take_until(rest, " ");
  status = std::atoi(take_until(rest, "\r\n").c_str());
  headers = fields_in(take_until(rest, "\r\n\r\n"), "\r\n");
  if (!headers.contains("Transfer-Encoding")) body = std::exchange(rest, "");
  while (!rest.empty()) {
    const std::size_t size = std::strtoul(take_until(rest, "\r\n").c_str(), nullptr, 16);
    body += rest.substr(0, size);
    rest.remove_prefix(std::min(rest.size(), size + 2));
  }
}

std::vector<Headers> Reply::events() const {
  std::vector<Headers> all;
  for (std::string_view rest = body; rest.find("\n\n") != rest.npos;) {
    all.push_back(fields_in(take_until(rest, "\n\n"), "\n"));
  }
  return all;
}

Socket::Socket(int port, const std::string& first_bytes) : number_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in server{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(number_, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0) {
    throw std::runtime_error("no server");
  }
  send(first_bytes);
}

Socket::~Socket() { close(number_); }

void Socket::send(const std::string& bytes) const { ::send(number_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

const std::string& Socket::read(const std::string& cue) {
  std::array<char, 1 << 14> block{};
  while (cue.empty() || bytes_.find(cue) == bytes_.npos) {
    const ssize_t count = recv(number_, block.data(), block.size(), 0);
    if (count <= 0) break;
    bytes_.append(block.data(), count);
  }
  return bytes_;
}

bool Socket::has_news() const {
  char first = 0;
  return recv(number_, &first, 1, MSG_PEEK | MSG_DONTWAIT) > 0;
}

std::string request_text(const std::string& method, const std::string& path, const std::string& body, Headers headers) {
  headers.insert({{"Host", "127.0.0.1"}, {"Connection", "close"}});
  if (!body.empty() && !headers.contains("Transfer-Encoding")) {
    headers.emplace("Content-Length", std::to_string(body.size()));
  }
  std::string text = method + (path.starts_with('/') ? " " : " /api/v1/") + path + " HTTP/1.1\r\n";
  for (const auto& [name, value] : headers) text += name + ": " + value + "\r\n";
  return text + "\r\n" + body;
}

bool eventually(const std::function<bool()>& holds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

void Serve::SetUp() {
  Program::SetUp();
  write_scene();
  std::filesystem::create_directories(folder_ / "page/assets");
  write("page/index.html", "<title>Pliant</title>");
}

void Serve::TearDown() {
  if (server_ != 0) stop(SIGTERM);
  Program::TearDown();
}

void Serve::serve(const Arguments& options, const Arguments& environment) {
  Arguments command = {"sh", "-c", "exec env \"$@\" >served", "sh", "PLIANT_WEB=page", "PLIANT_TOKEN="};
  command.insert(command.end(), environment.begin(), environment.end());
  command.insert(command.end(), {PLIANT_PROGRAM, "serve", "--data", "jobs", "--port", "0", "--threads", "1"});
  command.insert(command.end(), options.begin(), options.end());
  write("served", "");
  server_ = start(command, "log");
  std::string line;
  eventually(
      [&] { return (line = read_file(folder_ / "served")).ends_with('\n') || waitpid(server_, nullptr, WNOHANG); });
  if (!line.starts_with("Serving on http://127.0.0.1:")) throw std::runtime_error(line + read_file(folder_ / "log"));
  port_ = std::stoi(line.substr(line.rfind(':') + 1));
}

std::string Serve::stop(int signal) {
  kill(server_, signal);
  const int status = finish(std::exchange(server_, 0)).status;
  std::string printed = read_file(folder_ / "served") + read_file(folder_ / "log");
  EXPECT_EQ(status, signal == SIGKILL ? 128 + SIGKILL : 0) << printed;
  return printed;
}

Reply Serve::ask(const std::string& method, const std::string& path, const std::string& body, Headers headers) {
  return Reply(Socket(port_, request_text(method, path, body, std::move(headers))).read());
}

std::string Serve::job(const std::string& keys) {
  return R"({"scene":)" + read_file(folder_ / "scene.json") + (keys == "{}" ? "}" : "," + keys.substr(1));
}

std::string Serve::counting_job(int count, double duration) {
  return job(R"({"duration": )" + std::to_string(duration) + R"(, "sweep": {"g": {"from": 0, "to": )" +
             std::to_string(count - 1) + R"(, "count": )" + std::to_string(count) + "}}}");
}

std::string Serve::post(const std::string& body, Headers headers) {
  const Reply reply = ask("POST", "jobs", body, std::move(headers));
  if (reply.status != 202) throw std::runtime_error(reply.body);
  return "jobs/" + reply.json().at("id").get<std::string>();
}

nlohmann::json Serve::results_of(const std::string& path) {
  ask("GET", path + "/events");
  EXPECT_EQ(status_of(path), "done");
  return get(path + "/results").at("results");
}

nlohmann::json Serve::batch_results(const Arguments& options) {
  Arguments command = {"batch", "scene.json", "--json"};
  command.insert(command.end(), options.begin(), options.end());
  nlohmann::json results = pliant(command).json().at("results");
  for (nlohmann::json& result : results) result["scene"] = "scene";
  return results;
}

void Serve::expect_problem(const Reply& reply, int status, const std::string& text) {
  ASSERT_EQ(reply.status, status) << reply.body;
  EXPECT_EQ(reply.headers.at("Content-Type"), "application/problem+json");
  EXPECT_EQ(reply.json().at("status"), status);
  EXPECT_THAT(reply.json().at("detail").get<std::string>(), ::testing::HasSubstr(text));
}

}  // namespace pliant::testing
