// Who may use the server, and what no request can make it do.

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <list>

#include "http/guard.hpp"
#include "http/server.hpp"
#include "native/client.hpp"

namespace pliant::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

// Without a socket, since no test listens beyond loopback.
TEST(Guard, LetsOtherMachinesInOnlyWithAToken) {
  for (const char* host : {"127.0.0.1", "127.1.2.3", "localhost", "::1", "[::1]"}) {
    EXPECT_TRUE(http::is_loopback(host)) << host;
  }
  for (const char* host : {"0.0.0.0", "::", "192.0.2.1"}) EXPECT_FALSE(http::is_loopback(host)) << host;
  EXPECT_THAT([] { http::Guard({}, "0.0.0.0", false); }, ThrowsMessage<InputError>(HasSubstr("needs a token")));

  const http::Guard guard({.token = "secret"}, "0.0.0.0", false);
  const auto check = [&](const char* host) { guard.check_host_and_origin({.headers = {{"host", host}}}); };
  EXPECT_NO_THROW(check("192.0.2.1:8470"));
  EXPECT_NO_THROW(check("[2001:db8::1]:8470"));
  EXPECT_THROW(check("other.example:8470"), http::Problem);
}

TEST_F(Serve, AsksForItsTokenAndNeverPrintsIt) {
  serve({"--allow-host", "GPU.example"}, {"PLIANT_TOKEN=s3cret+/=\n"});
  for (const char* guess : {"", "Bearer", "Bearer s3cret", "Bearer s3cret+/=s3cret+/=", "Basic s3cret+/="}) {
    expect_problem(ask("POST", "jobs", job(), {{"Authorization", guess}}), 401, "token");
  }
  EXPECT_EQ(ask("GET", "health?token=s3cret").headers["WWW-Authenticate"], "Bearer");
  const Headers proxied = {
      {"Authorization", "bearer s3cret+/="}, {"Host", "gpu.example"}, {"Origin", "https://gpu.example"}};
  EXPECT_EQ(ask("GET", "jobs", "", proxied).json()["total"], 0);
  EXPECT_EQ(ask("GET", "/").status, 200);
  EXPECT_THAT(stop(SIGTERM), Not(HasSubstr("s3cret")));

  serve({"--token", "other"}, {"PLIANT_TOKEN=s3cret"});
  EXPECT_EQ(ask("GET", "health", "", {{"Authorization", "Bearer other"}}).status, 200);
  EXPECT_THAT(pliant({"serve", "--tokn=s3cret"}).err, Not(HasSubstr("s3cret")));
  expect_refusal({"serve", "--port", "0", "--data", "jobs", "--token", ""}, "--token is empty");
  expect_refusal({"serve", "--port", "0", "--data", "jobs", "--allow-host", "gpu.example"}, "needs a token");
}

TEST_F(Serve, KeepsOtherSitesOut) {
  serve({"--allow-origin", "https://Lab.example:443/pliant/"});
  for (const char* host : {"localhost:1", "LOCALHOST", "[::1]:8470"}) {
    EXPECT_EQ(ask("GET", "health", "", {{"Host", host}}).status, 200) << host;
  }
  for (const char* host : {"other.example", "127.0.0.1.other.example", "localhost.other.example:80", ""}) {
    for (const char* path : {"health", "/"}) expect_problem(ask("GET", path, "", {{"Host", host}}), 403, "Host");
  }
  for (const char* origin :
       {"null", "https://other.example", "http://127.0.0.1:1", "http://lab.example", "https://lab.example.other"}) {
    for (const char* method : {"POST", "OPTIONS"}) {
      const Reply reply = ask(method, "jobs", job(), {{"Origin", origin}, {"Content-Type", "text/plain"}});
      expect_problem(reply, 403, "--allow-origin");
      EXPECT_FALSE(reply.headers.contains("Access-Control-Allow-Origin"));
    }
  }
  // A page chooses the body of its request, which is refused. That must not be read as a request without an Origin.
  Socket page(port_, request_text("POST", "jobs", request_text("POST", "jobs", job()),
                                  {{"Origin", "https://other.example"}, {"Connection", "keep-alive"}}));
  EXPECT_EQ(page.read().rfind("HTTP/1.1"), 0U);
  EXPECT_EQ(get("jobs")["total"], 0);

  post(job(), {{"Origin", "http://127.0.0.1"}});
  const Headers hosted = {{"Origin", "https://lab.example"}};
  EXPECT_THAT(ask("OPTIONS", "jobs", "", hosted).headers["Access-Control-Allow-Headers"], HasSubstr("Idempotency-Key"));
  EXPECT_EQ(ask("GET", "jobs/none", "", hosted).headers["Access-Control-Allow-Origin"], "https://lab.example");
  EXPECT_EQ(ask("GET", "/").headers["Content-Security-Policy"], "frame-ancestors 'self' https://lab.example");
  expect_refusal({"serve", "--port", "0", "--data", "jobs", "--allow-origin", "*"}, "name one site");
}

TEST_F(Serve, OpensNoFileThatARequestNames) {
  write("shape.obj", "v 0 0 0\nv 0.01 0 0\nv 0 0.01 0\nf 1 2 3\n");
  write_scene(R"({"bodies": [{"name": "block", "mesh": {"file": "shape.obj"}}]})");
  ASSERT_EQ(pliant({"check", "scene.json"}).status, 0);  // here the program may read it
  serve();
  const int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  ASSERT_GE(inotify_add_watch(watch, (folder_ / "shape.obj").c_str(), IN_OPEN), 0);

  for (const std::string& name : {std::string("shape.obj"), (folder_ / "shape.obj").string()}) {
    expect_problem(ask("POST", "jobs", R"({"scene": ")" + name + "\"}"), 422, "No name is looked up");
    expect_problem(ask("POST", "jobs", R"({"scenes": [")" + name + "\"]}"), 422, "No name is looked up");
    write_scene(R"({"bodies": [{"name": "block", "pixels": {"size": [1, 1], "image": ")" + name + "\"}}]}");
    expect_problem(ask("POST", "jobs", job()), 422, "bodies[0].pixels.image");
    write_scene(R"({"bodies": [{"name": "block", "mesh": {"file": ")" + name + "\"}}]}");
    expect_problem(ask("POST", "jobs", job()), 422, "bodies[0].mesh.file");
    expect_problem(ask("POST", "jobs", job(R"({"table": ")" + name + "\"}")), 422, "table");
  }
  // Beside a sound scene it is accepted, and so comes to the batch.
  const std::string naming = read_file(folder_ / "scene.json");
  write_scene();
  const auto results = results_of(post(R"({"scenes": [)" + naming + "," + read_file(folder_ / "scene.json") + "]}"));
  EXPECT_THAT(results[0]["status"].get<std::string>(), HasSubstr("invalid: bodies[0].mesh.file"));
  for (const char* path : {"/../shape.obj", "/%2e%2e/shape.obj", "/assets/../../shape.obj", "/..%00/shape.obj"}) {
    expect_problem(ask("GET", path), 404, "nothing at");
  }
  expect_problem(ask("GET", "/" + (folder_ / "shape.obj").string()), 404, "nothing at");

  std::array<char, 256> event{};
  EXPECT_LT(read(watch, event.data(), event.size()), 0);
  read_file(folder_ / "shape.obj");
  EXPECT_GT(read(watch, event.data(), event.size()), 0);
  close(watch);
}

TEST_F(Serve, ServesThePage) {
  write("page/assets/core-1a.wasm", "bytes");
  serve();
  Reply page = ask("GET", "/", "", {{"Accept-Encoding", "br"}, {"Range", "bytes=0-1,0-1"}});
  EXPECT_EQ(page.body, "<title>Pliant</title>");
  EXPECT_EQ(page.headers["Cache-Control"], "no-cache");
  Reply core = ask("GET", "/assets/core-1a.wasm");
  EXPECT_EQ(core.headers["Content-Type"], "application/wasm");
  EXPECT_THAT(core.headers["Cache-Control"], HasSubstr("immutable"));
}

TEST_F(Serve, TakesABodyThatIsAnnouncedChunkedOrPacked) {
  serve();
  const std::string whole = request_text("POST", "jobs", job(), {{"Expect", "100-continue"}});
  Socket asking(port_, whole.substr(0, whole.size() - job().size()));
  const std::size_t interim = asking.read("100 Continue\r\n\r\n").size();
  asking.send(job());
  EXPECT_EQ(Reply(asking.read().substr(interim)).status, 202);

  std::string chunks;
  for (const char letter : job()) chunks += std::string("1\r\n") + letter + "\r\n";
  post(chunks + "0\r\n\r\n", {{"Transfer-Encoding", "chunked"}});

  write("job.json", job() + std::string(100'000, ' '));
  const Headers packed = {{"Content-Encoding", "gzip"}};
  const std::string gzip = shell("gzip <job.json").out;
  post(gzip, packed);
  expect_problem(ask("POST", "jobs", gzip.substr(0, gzip.size() / 2), packed), 400, "Content-Encoding");
  expect_problem(ask("POST", "jobs", shell("head -c 16777217 /dev/zero | gzip -1").out, packed), 413, "16,777,216");
  EXPECT_EQ(get("jobs?%6cimit=%32")["jobs"].size(), 2U);
}

TEST_F(Serve, AnswersBesideSlowAndBrokenClients) {
  serve();
  const std::string whole = request_text("POST", "jobs", job());
  std::list<Socket> slow;  // more than it has connections
  for (std::size_t i = 0; i < 600; ++i)
    slow.emplace_back(port_, whole.substr(0, i % 3 * whole.size() / 3 / (1 + i % 4)));
  Socket patient(port_, whole.substr(0, whole.size() - 1));
  EXPECT_EQ(results_of(post(job())).size(), 1U);
  patient.send("}");
  EXPECT_EQ(Reply(patient.read()).status, 202);
  slow.clear();

  expect_problem(Reply(Socket(port_, "hello\r\n\r\n").read()), 400, "broken");
  expect_problem(ask("GET", "health", "", {{"X-Long", std::string(100'000, 'x')}}), 400, "too long");
  EXPECT_EQ(ask("GET", "health", "", {{"Range", "bytes=" + std::string(32'000, '1') + "-"}}).status, 200);
  Headers many;
  for (int i = 0; i < 33; ++i) many["X-" + std::to_string(i)] = std::string(1000, 'x');
  expect_problem(ask("GET", "health", "", many), 400, "too long");
  expect_problem(ask("GET", "/" + std::string(5000, 'x')), 414, "too long");
  expect_problem(ask("POST", "jobs", job(), {{"Content-Length", "-1"}}), 400, "Content-Length");
  EXPECT_EQ(get("jobs")["total"], 2);

  const std::string two =
      request_text("POST", "jobs", job(), {{"Connection", "keep-alive"}}) + request_text("GET", "jobs");
  EXPECT_THAT(Socket(port_, two).read(), HasSubstr(R"("total":3)"));
}

}  // namespace
}  // namespace pliant::testing
