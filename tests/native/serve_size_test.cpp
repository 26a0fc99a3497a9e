// What the server stores and holds grows no faster than what it is given.

#include <algorithm>
#include <csignal>
#include <functional>
#include <future>
#include <list>

#include "http/transfer_budget.hpp"
#include "native/client.hpp"
#include "server/sqlite.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;

class ServeSize : public Serve {
 protected:
  /// The most that the server has held so far.
  [[nodiscard]] long peak_megabytes() const {
    const std::string status = read_file("/proc/" + std::to_string(server_) + "/status");
    return std::stol(status.substr(status.find("VmHWM:") + 6)) >> 10;
  }
};

TEST_F(ServeSize, StoresLabelsNamesAndUnvariedValuesOnce) {
  json parameters = {{"g", 10}, {"wind", 0}, {"wind_gust", "2 * wind"}};
  for (int i = 0; i < 100; ++i) parameters["unvaried_" + std::to_string(i)] = i / 7.0;
  write_scene(json{{"parameters", parameters}, {"duration", 0.01}}.dump());
  const std::string note = std::string(50'000, 'x') + " µ";
  write("table.csv", "g,note\n1," + note + "\n2,\n");
  const Arguments options = {"--table", "table.csv", "--sweep", "wind=0:1:50"};

  serve();
  const std::string body = job(R"({"table": [{"g": 1, "note": ")" + note +
                               R"("}, {"g": 2}], "sweep": {"wind": {"from": 0, "to": 1, "count": 50}}})");
  const std::string path = post(body);
  EXPECT_TRUE(results_of(path) == batch_results(options));
  const std::string csv = ask("GET", path + "/results?format=csv").body;
  EXPECT_GT(csv.size(), 50 * note.size());
  stop(SIGTERM);
  EXPECT_LT(std::filesystem::file_size(folder_ / "jobs/jobs.sqlite"), 4 * body.size());

  serve();
  EXPECT_TRUE(ask("GET", path + "/results?format=csv").body == csv);
  EXPECT_EQ(get(path + "/results?offset=49&limit=2")["results"][1]["labels"], json({{"note", ""}}));
}

TEST_F(ServeSize, HoldsNoCopyForEachSceneRowOrDesign) {
  serve();
  const json scene = json::parse(read_file(folder_ / "scene.json"));
  const json scenes = {{"scenes", std::vector(200, scene)}, {"duration", std::string(2'000'000, '1')}};
  expect_problem(ask("POST", "jobs", scenes.dump()), 422, "duration: should be a number of seconds");

  json rows = std::vector(100'000, json::object());
  for (int i = 0; i < 99; ++i) rows[0]["note " + std::to_string(i)] = "x";
  rows[0]["g"] = 1;
  EXPECT_EQ(ask("DELETE", post(json{{"scene", scene}, {"table", rows}}.dump())).status, 204);

  write_scene(json{{"description", std::string(2'000'000, 'x')}}.dump());
  EXPECT_EQ(results_of(post(counting_job(100))).size(), 100U);
#ifndef PLIANT_SANITIZE  // which holds on to what is freed
  EXPECT_LT(peak_megabytes(), 150) << "copies would take over 300 MB for each of the three";
#endif
}

TEST_F(ServeSize, LetsStalledUploadsGiveWay) {
  serve();
  EXPECT_EQ(get("health")["limits"]["transfer_bytes"], 128 << 20);
  const std::string padding(16'000'000, ' ');  // NOLINT(bugprone-string-constructor): nearly the largest request
  const std::string most_of_it = request_text("POST", "jobs", padding, {{"Content-Length", "16777216"}});
  std::list<Socket> stalled;
  for (int i = 0; i < 9; ++i) stalled.emplace_back(port_, most_of_it);
  // On a busy machine the server may not have taken them up in this order.
  const auto answered = [&] { return std::find_if(stalled.begin(), stalled.end(), std::mem_fn(&Socket::has_news)); };
  ASSERT_TRUE(eventually([&] { return answered() != stalled.end(); }));
  const Reply refusal(answered()->read("}"));
  expect_problem(refusal, 429, "134,217,728 bytes");
  EXPECT_TRUE(refusal.headers.contains("Retry-After"));

  EXPECT_EQ(results_of(post(job() + padding)).size(), 1U);
}

TEST(TransferBudget, BreaksOffTheLongestHeldButNeverWhatIsSettledOrSmall) {
  using Reservation = http::TransferBudget::Reservation;
  constexpr std::size_t free = http::TransferBudget::free_bytes;
  const auto never = [] { ADD_FAILURE() << "the wrong one was broken off"; };
  http::TransferBudget budget(1000);
  Reservation settled(budget, never);
  Reservation small(budget, never);
  std::promise<void> broken_off;
  std::optional<Reservation> stalled(std::in_place, budget, [&] { broken_off.set_value(); });
  ASSERT_TRUE(settled.grow_to(free + 600) && settled.pin() && small.grow_to(free) && stalled->grow_to(free + 400));

  Reservation newcomer(budget, never);
  std::future<bool> has_room = std::async(std::launch::async, [&] { return newcomer.grow_to(free + 400); });
  broken_off.get_future().wait();
  EXPECT_FALSE(stalled->pin());
  stalled.reset();
  EXPECT_TRUE(has_room.get() && newcomer.pin());
  EXPECT_FALSE(Reservation(budget, never).grow_to(free + 1));
}

// tests/releases holds its answers to those of that version. One of its jobs has a result, and lacks another.
TEST_F(ServeSize, MigratesSchemaOneAndFinishesItsJobInTheNewForm) {
  std::filesystem::create_directory(folder_ / "jobs");
  std::filesystem::copy(PLIANT_SOURCE_DIR "/tests/releases/0.1/jobs.sqlite", folder_ / "jobs");
  serve();
  const json answers = json::parse(read_file(PLIANT_SOURCE_DIR "/tests/releases/0.1/answers.json"));
  for (const auto& [path, answer] : answers.items()) {
    if (path.find("/results") == path.npos) continue;
    EXPECT_EQ(ask("GET", path).body, answer.get<std::string>());
  }

  const std::string path = "jobs/" + get("jobs")["jobs"][0]["id"].get<std::string>();
  const json results = results_of(path);
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0]["parameters"]["time"], 0.01);
  EXPECT_EQ(results[1]["parameters"]["time"], 20);
  const std::string csv = ask("GET", path + "/results?format=csv").body;
  EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 3);
  stop(SIGTERM);

  server::Database database(folder_ / "jobs/jobs.sqlite", SQLite::OPEN_READWRITE);
  EXPECT_EQ(database.execAndGet("PRAGMA user_version").getInt(), 2);
  EXPECT_EQ(database.execAndGet("SELECT count(*) FROM results WHERE packed != ''").getInt(), 1);
}

}  // namespace
}  // namespace pliant::testing
