// What the server keeps when things go wrong around it.

#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "native/client.hpp"
#include "server/sqlite.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

/// Adds the results of an event stream, which must go on from those before.
void add_arrivals(const Reply& stream, std::vector<json>& arrivals) {
  for (const Headers& event : stream.events()) {
    if (!event.contains("id")) continue;
    arrivals.push_back(json::parse(event.at("data")));
    EXPECT_EQ(event.at("id"), std::to_string(arrivals.size()));
  }
}

/// Beyond this many bytes no file takes a write, as on a full disk.
void leave_room(pid_t process, rlim_t bytes) {
  rlimit limit{};
  ASSERT_EQ(prlimit(process, RLIMIT_FSIZE, nullptr, &limit), 0);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  ASSERT_EQ(prlimit(process, RLIMIT_FSIZE, &limit, nullptr), 0);
}

TEST_F(Serve, GivesEachResultOnceThroughTwentyKills) {
#ifdef PLIANT_SANITIZE
  constexpr int count = 60;
#else
  constexpr int count = 800;
#endif
  const unsigned seed = std::random_device()();
  SCOPED_TRACE("seed " + std::to_string(seed));
  std::minstd_rand random(seed);
  const auto key = [](int round) { return Headers{{"Idempotency-Key", std::to_string(round)}}; };

  serve();
  const std::string large = post(counting_job(count, 2));
  std::vector<json> arrivals;
  const auto resume = [&] { return request_text("GET", large + "/events?after=" + std::to_string(arrivals.size())); };
  std::vector<std::string> small;
  for (int round = 0; round < 20; ++round) {
    Socket watcher(port_, resume());
    // Some kills come as a job is being stored, and the others anywhere in the work.
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 400));
    Socket poster(port_, request_text("POST", "jobs", counting_job(2), key(round)));
    std::this_thread::sleep_for(std::chrono::microseconds(1 << random() % 16));
    stop(SIGKILL);
    add_arrivals(Reply(watcher.read()), arrivals);
    Reply answer(poster.read());

    serve();
    EXPECT_GE(get(large)["done"], arrivals.size());
    small.push_back(post(counting_job(2), key(round)));
    if (answer.status == 202) {
      EXPECT_EQ(answer.headers["Location"], "/api/v1/" + small.back());
    }
  }
  add_arrivals(Reply(Socket(port_, resume()).read()), arrivals);

  const json expected =
      batch_results({"--duration", "2", "--sweep", "g=0:" + std::to_string(count - 1) + ":" + std::to_string(count)});
  EXPECT_EQ(results_of(large), expected);
  std::sort(arrivals.begin(), arrivals.end(), [](const json& a, const json& b) { return a["index"] < b["index"]; });
  EXPECT_EQ(json(arrivals), expected);
  const json pair = batch_results({"--sweep", "g=0:1:2"});
  for (const std::string& path : small) EXPECT_EQ(results_of(path), pair);
  EXPECT_EQ(get("jobs")["total"], 21);
}

TEST_F(Serve, LosesNothingOnAFullDisk) {
  serve();
  const std::string path = post(counting_job(100'000, 10));
  const auto done = [&] { return get(path)["done"].get<int>(); };
  const auto is_troubled = [&] { return get("health").contains("trouble"); };
  ASSERT_TRUE(eventually([&] { return done() > 0; }));

  leave_room(server_, 4096);
  ASSERT_TRUE(eventually(is_troubled));
  const int before = done();
  expect_problem(ask("POST", "jobs", job()), 507, "disk full");
  EXPECT_EQ(get("jobs")["total"], 1);
  EXPECT_EQ(get(path + "/results")["results"].size(), static_cast<std::size_t>(before));

  leave_room(server_, RLIM_INFINITY);
  ASSERT_TRUE(eventually([&] { return !is_troubled() && done() > before; }));
  leave_room(server_, 4096);
  ASSERT_TRUE(eventually(is_troubled));
  const int kept = done();
  EXPECT_THAT(stop(SIGKILL), HasSubstr("Is the disk full?"));

  serve();
  ASSERT_TRUE(eventually([&] { return done() > kept; }));
  const int last = ask("POST", path + "/cancel").json()["done"].get<int>() - 1;
  EXPECT_EQ(
      get(path + "/results")["results"],
      batch_results({"--duration", "10", "--sweep", "g=0:" + std::to_string(last) + ":" + std::to_string(last + 1)}));
}

TEST_F(Serve, RefusesASecondServerOnItsFolderOrItsPort) {
  serve();
  const std::string path = post(job());
  std::filesystem::create_directory_symlink("jobs", folder_ / "link");
  expect_refusal({"serve", "--port", "0", "--data", "link"}, "another server is using this folder");
  expect_refusal({"serve", "--port", std::to_string(port_), "--data", "other"}, "Choose another with --port");
  EXPECT_EQ(results_of(path).size(), 1U);

  stop(SIGKILL);
  serve({"--port", std::to_string(port_)});
  EXPECT_EQ(status_of(path), "done");
}

TEST_F(Serve, LeavesADatabaseThatIsNotItsOwnUntouched) {
  serve({"--data", "my jobs #1?%41"});
  results_of(post(job()));
  stop(SIGINT);
  const std::filesystem::path data = folder_ / "my jobs #1?%41";
  const auto expect_untouched = [&](const std::string& refusal) {
    const auto contents = [&] {
      Headers files;
      for (const auto& file : std::filesystem::directory_iterator(data)) {
        files[file.path()] = file.path().filename() == "reserve" ? std::to_string(file.file_size()) : read_file(file);
      }
      files.erase(data / "jobs.sqlite-shm");  // an index that any reader rebuilds
      return files;
    };
    const Headers before = contents();
    expect_refusal({"serve", "--port", "0", "--data", data}, refusal);
    EXPECT_TRUE(contents() == before);
  };
  {
    server::Database later(data / "jobs.sqlite", SQLite::OPEN_READWRITE);
    later.exec("PRAGMA user_version = 3");
    expect_untouched("its schema is version 3");  // which only the log says so far
  }
  expect_untouched("its schema is version 3");
  server::Database(data / "jobs.sqlite", SQLite::OPEN_READWRITE)
      .exec("PRAGMA user_version = 1; PRAGMA application_id = 7");
  expect_untouched("is not Pliant's");
  std::ofstream(data / "jobs.sqlite") << "Notes that someone saved under this name.";
  expect_untouched("not a database");
  expect_refusal({"serve", "--port", "0", "--data", "scene.json"}, "cannot use it as a folder");
}

}  // namespace
}  // namespace pliant::testing
