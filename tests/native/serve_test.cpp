// The routes, and the order in which jobs run.

#include <csignal>
#include <list>

#include "native/client.hpp"
#include "server/schedule.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

/// Seconds of a design that no test outlasts.
constexpr double endless = 1e6;

TEST_F(Serve, GivesTheResultsOfABatch) {
  serve({"--threads", "2"});
  const Reply accepted = ask("POST", "jobs", job(R"({"duration": "50 ms", // as people write it
    "sweep": {"wind": {"from": -1, "to": "2 m/s^2", "count": 7}, "g": {"from": 1, "to": 2, "count": 2},}})"));
  ASSERT_EQ(accepted.status, 202) << accepted.body;
  const std::string path = accepted.headers.at("Location");
  const json expected = batch_results({"--sweep", "wind=-1:2:7", "--sweep", "g=1:2:2", "--duration", "50ms"});
  EXPECT_EQ(results_of(path), expected);

  const json state = get(path);
  EXPECT_EQ(state["id"], accepted.json()["id"]);
  EXPECT_EQ(state["done"], 14);
  EXPECT_EQ(state["total"], 14);
  EXPECT_EQ(state["title"], "Free fall");
  EXPECT_EQ(state["varied"], json({"wind", "g"}));
  EXPECT_EQ(get(path + "/request")["duration"], "50 ms");
  EXPECT_EQ(get("health")["device"], "2 threads");
}

TEST_F(Serve, RunsATableWithLabelsAndKeepsWhatARowLeavesOut) {
  serve();
  write("table.csv", "name,g,wind\n=moon,1.6,0\nstorm,10,3\n");
  const std::string path = post(job(R"({"table": [{"name": "=moon", "g": 1.6}, {"name": "storm", "wind": "1+2"}]})"));
  EXPECT_EQ(results_of(path), batch_results({"--table", "table.csv"}));
  EXPECT_THAT(ask("GET", path + "/results?format=csv").body, HasSubstr("\n0,scene,'=moon,1.6,0,"));
}

TEST_F(Serve, RunsTheScenesThatItCan) {
  serve();
  const std::string scene = read_file(folder_ / "scene.json");
  const json results = results_of(post(R"({"scenes": [{"pliant": 2, "bodys": []}, )" + scene + "]}"));
  ASSERT_EQ(results.size(), 2U);
  EXPECT_THAT(results[0]["status"].get<std::string>(), StartsWith("invalid: bodys"));
  EXPECT_EQ(results[1]["scene"], "scenes[1]");
  EXPECT_EQ(results[1]["state_hash"], batch_results({})[0]["state_hash"]);
}

TEST_F(Serve, PagesResultsAndWritesTheCsvOfABatch) {
  serve();
  std::filesystem::copy_file(folder_ / "scene.json", folder_ / "scene");
  const std::string path = post(counting_job(300, 0.01));
  const json all = results_of(path);
  json paged = json::array();
  for (json offset = 0; !offset.is_null();) {
    const json page = get(path + "/results?limit=290&offset=" + offset.dump());
    paged.insert(paged.end(), page["results"].begin(), page["results"].end());
    offset = page["next"];
  }
  EXPECT_EQ(paged, all);
  EXPECT_EQ(get(path + "/results?offset=300")["results"], json::array());
  expect_problem(ask("GET", path + "/results?limit=-1"), 422, "limit should be a whole number");

  const std::string small = post(job(R"({"sweep": {"g": {"from": 0, "to": 1, "count": 4}}})"));
  results_of(small);
  pliant({"batch", "scene", "--sweep", "g=0:1:4", "--out", "out.csv"});
  EXPECT_EQ(ask("GET", small + "/results", "", {{"Accept", "text/csv"}}).body, read_file(folder_ / "out.csv"));
}

TEST_F(Serve, ListsAndRemovesJobs) {
  serve();
  const std::vector<std::string> paths = {post(job()), post(job()), post(job())};
  results_of(paths[1]);
  EXPECT_EQ(ask("DELETE", paths[1]).status, 204);
  for (const char* rest : {"", "/results", "/events", "/request"}) {
    expect_problem(ask("GET", paths[1] + rest), 404, "there is no job");
  }
  const json first = get("jobs?limit=1");
  EXPECT_EQ("jobs/" + first["jobs"][0]["id"].get<std::string>(), paths[2]);
  EXPECT_EQ(first["total"], 2);
  const json second = get("jobs?offset=" + first["next"].dump());
  EXPECT_EQ("jobs/" + second["jobs"][0]["id"].get<std::string>(), paths[0]);
  EXPECT_EQ(second["next"], nullptr);
}

TEST_F(Serve, GivesOneJobForOneKey) {
  serve();
  const Headers key = {{"Idempotency-Key", "it's mine"}};
  std::list<Socket> clients;
  for (int i = 0; i < 8; ++i) clients.emplace_back(port_, request_text("POST", "jobs", job(), key));
  const std::string path = post(job(), key);
  for (Socket& client : clients) EXPECT_EQ(Reply(client.read()).headers["Location"], "/api/v1/" + path);
  EXPECT_EQ(get("jobs")["total"], 1);
  expect_problem(ask("POST", "jobs", counting_job(2), key), 422, "belongs to another request");
}

TEST_F(Serve, ResumesEvents) {
  serve();
  const std::string path = post(counting_job(5));
  std::vector<Headers> whole = ask("GET", path + "/events").events();
  EXPECT_EQ(whole.back()["event"], "end");
  EXPECT_EQ(json::parse(whole.back()["data"]), get(path));
  std::erase_if(whole, [](const Headers& event) { return !event.contains("id"); });
  ASSERT_EQ(whole.size(), 5U);

  const std::vector<Headers> rest = ask("GET", path + "/events?after=1", "", {{"Last-Event-ID", "3"}}).events();
  ASSERT_EQ(rest.size(), 4U);
  EXPECT_EQ(rest[0], whole[3]);
  EXPECT_EQ(rest[1], whole[4]);
  EXPECT_EQ(ask("GET", path + "/events?after=4").events()[0], whole[4]);
}

TEST_F(Serve, NamesAMistakeAndStoresNothing) {
  serve();
  const std::pair<const char*, const char*> mistakes[] = {
      {R"({"sweeps": {}})", R"(Did you mean "sweep"?)"},
      {R"({"scenes": []})", R"(either "scene" or "scenes")"},
      {R"({"duration": -1})", "scene: duration:"},
      {R"({"sweep": {"wnd": {"from": 0, "to": 1, "count": 2}}})", R"(Did you mean "wind"?)"},
      {R"({"sweep": {"g": {"from": 0, "to": 1}}})", "sweep.g: needs all of"},
      {R"({"sweep": {"g": [0, 1, 2]}})", "sweep.g: should be an object"},
      {R"({"sweep": {"g": {"from": 0, "to": 1, "count": 0.5}}})", "sweep.g.count: is how many"},
      {R"({"sweep": {"g": {"from": null, "to": "x", "count": 2}}})", "sweep.g.from: should be a number"},
      {R"({"table": []})", "table: sets no parameter"},
      {R"({"table": [{"g": 1}, {"wnd": 2}]})", R"(table[1]: there is no parameter "wnd")"},
      {R"({"table": [{"g": 1, "Wind": "2"}]})", R"(Did you mean "wind"?)"},
      {R"({"table": [{"g": 1}], "sweep": {"g": {"from": 0, "to": 1, "count": 2}}})", "varied twice"}};
  for (const auto& [keys, text] : mistakes) expect_problem(ask("POST", "jobs", job(keys)), 422, text);
  expect_problem(ask("POST", "jobs", read_file(folder_ / "scene.json")), 422, "this is a scene");
  expect_problem(ask("POST", "jobs", "{\n\"scene\": ["), 400, "line 2: broken JSON");
  expect_problem(ask("POST", "jobs"), 400, "empty");
  expect_problem(ask("POST", "jobs", job(), {{"Content-Type", "multipart/form-data; boundary=x"}}), 415, "not a form");
  expect_problem(ask("PUT", "jobs", job()), 405, "takes POST, GET");
  expect_problem(ask("GET", "job"), 404, "nothing at");

  write_scene(R"({"damping": -1})");
  const std::string cause = pliant({"check", "scene.json", "--json"}).json()["error"];
  expect_problem(ask("POST", "jobs", counting_job(50'000)), 422, cause.substr(cause.find("damping")));
  EXPECT_EQ(get("jobs")["total"], 0);
}

TEST_F(Serve, RunsASmallJobBesideALargeOneAndCancels) {
  serve();
  const std::string large = post(counting_job(2, endless));
  const std::string next = post(counting_job(2, endless));
  EXPECT_EQ(results_of(post(counting_job(3))).size(), 3U);
  EXPECT_EQ(status_of(large), "running");
  EXPECT_EQ(status_of(next), "queued");
  EXPECT_EQ(get("health")["queue"], 2);

  Socket watcher(port_, request_text("GET", large + "/events"));
  EXPECT_EQ(ask("POST", large + "/cancel").json()["status"], "cancelled");
  EXPECT_THAT(Reply(watcher.read()).events().back()["data"], HasSubstr("cancelled"));
  EXPECT_TRUE(eventually([&] { return status_of(next) == "running"; }));
  EXPECT_EQ(ask("DELETE", next).status, 204);

  // No thread is left computing.
  const auto is_busy = [](const auto& task) {
    return read_file(task.path() / "stat").find(") R ") != std::string::npos;
  };
  EXPECT_TRUE(eventually([&] {
    const std::filesystem::directory_iterator tasks("/proc/" + std::to_string(server_) + "/task");
    return std::none_of(begin(tasks), end(tasks), is_busy);
  }));
  stop(SIGKILL);
  serve();
  EXPECT_EQ(status_of(large), "cancelled");
}

TEST(Schedule, StartsTheOldestTheMuchSmallerAndWhatFillsIdleThreads) {
  using server::due_to_start;
  EXPECT_THAT(due_to_start({{100, 50}, {100, 50}, {24, 50}, {10, 50}, {5, 50}}, 8), ElementsAre(0, 2, 4));
  EXPECT_THAT(due_to_start({{1000, 50}, {1, 50, true}}, 8), ElementsAre(0));
  EXPECT_THAT(due_to_start({{100, 3, true}, {100, 4}, {100, 4}, {100, 4}}, 8), ElementsAre(1, 2));
  EXPECT_THAT(due_to_start({{100, 8, true}, {25, 1}}, 8), IsEmpty());
  EXPECT_THAT(due_to_start({{1, 8, true, /*is_stalled=*/true}, {100, 8}, {100, 8}}, 8), ElementsAre(1));
}

TEST(Schedule, FindsAJobLaggingOnceItsStepsFallFarBehind) {
  server::StallDetector small(1000);
  EXPECT_FALSE(small.is_stalled_at(2, 0));
  EXPECT_TRUE(small.is_stalled_at(2.2, 0));
  EXPECT_TRUE(small.is_stalled_at(2.4, 1)) << "a step now and then does not do";
  EXPECT_FALSE(small.is_stalled_at(100, 1'000'000));
  EXPECT_TRUE(small.is_stalled_at(102.2, 1'000'000)) << "past speed does not count for long";

  server::StallDetector large(1e6);
  EXPECT_FALSE(large.is_stalled_at(100, 0));
  EXPECT_TRUE(large.is_stalled_at(103, 0));
}

TEST_F(Serve, KeepsToItsLimits) {
  serve({"--max-designs", "10", "--max-work", "3e10", "--max-queue", "2", "--max-streams", "1"});
  expect_problem(ask("POST", "jobs", counting_job(11)), 422, "11 designs, and this server's limit is 10");
  expect_problem(ask("POST", "jobs", job(R"({"sweep": {"g": {"from": 0, "to": 1, "count": 1e300}}})")), 422, "limit");
  expect_problem(ask("POST", "jobs", counting_job(3, endless)), 422, "3.84e+10");

  // The first is refused before any of it is sent.
  expect_problem(ask("POST", "jobs", "", {{"Content-Length", "16777217"}}), 413, "16,777,216 bytes");
  const std::string chunk = std::string("1000001\r\n").append(0x1000001, ' ').append("\r\n0\r\n\r\n");
  expect_problem(ask("POST", "jobs", chunk, {{"Transfer-Encoding", "chunked"}}), 413, "16,777,216 bytes");

  const std::string first = post(counting_job(1, endless), {{"Idempotency-Key", "1"}});
  post(counting_job(1, endless));
  const Reply full = ask("POST", "jobs", job());
  expect_problem(full, 429, "limit of 2 jobs");
  EXPECT_TRUE(full.headers.contains("Retry-After"));
  EXPECT_EQ(post(counting_job(1, endless), {{"Idempotency-Key", "1"}}), first);

  const auto watch = [&] { return std::make_unique<Socket>(port_, request_text("GET", first + "/events")); };
  auto watcher = watch();
  watcher->read("progress");
  expect_problem(ask("GET", first + "/events"), 429, "event streams");
  watcher.reset();
  EXPECT_TRUE(eventually([&] { return Reply(watch()->read("\r\n\r\n")).status == 200; }));
}

TEST_F(Serve, FailsAJobThatHidesItsWork) {
  serve({"--max-work", "10000"});
  write_scene(R"({"parameters": {"g": 10, "wind": 0, "end": 0.1}, "duration": "end"})");
  const std::string path = post(job(R"({"table": [{"end": 0.1}, {"end": 1e6}, {"end": 0.1}]})"));
  ask("GET", path + "/events");
  const json state = get(path);
  EXPECT_EQ(state["status"], "failed");
  EXPECT_THAT(state["error"].get<std::string>(), HasSubstr("limit of 10000"));
  EXPECT_EQ(state["done"], 1);
}

}  // namespace
}  // namespace pliant::testing
