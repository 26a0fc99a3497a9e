// What is too large is refused before the memory for it is taken.

#include <sys/resource.h>

#include "native/client.hpp"

namespace pliant::testing {
namespace {

using ::testing::HasSubstr;

class Limits : public Serve {
 protected:
  void SetUp() override {
    Serve::SetUp();
#ifdef PLIANT_SANITIZE
    GTEST_SKIP() << "AddressSanitizer cannot run under a limit on its address space.";
#endif
  }

  /// With a quarter of a GiB.
  void expect_capped_refusal(const std::string& arguments, const std::string& text) {
    const Outcome outcome = shell(R"(ulimit -v 262144 && "$0" )" + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(text));
  }

  void write_grid(const std::string& grid) {
    write_scene(R"({"bodies": [{"name": "block", "pixels": {"size": [1, 1], "grid": )" + grid + "}}]}");
  }
};

TEST_F(Limits, OfTheCommandLine) {
  write("large", "");
  std::filesystem::resize_file(folder_ / "large", 1 << 30);
  expect_capped_refusal("check large", "limit of 128 MiB");
  expect_capped_refusal("batch scene.json --table large", "limit of 256 MiB");
  expect_capped_refusal("batch scene.json --sweep g=0:1:10000 --sweep wind=0:1:1001", "limit is 10,000,000");
  expect_capped_refusal("render scene.json --sweep g=0:1:257 -o a.png", "256 panels");
  shell("(echo g; yes 1 | head -n 10000001) > rows.csv");
  expect_capped_refusal("batch scene.json --table rows.csv", "limit of 10,000,000 rows");
  write_scene(R"({"bodies": [{"name": "block", "pixels": {"size": [1, 1], "image": "cells.txt"}}]})");
  shell("yes $(printf '01%.0s' $(seq 4000)) | head -n 8001 > cells.txt");
  expect_capped_refusal("check scene.json", "limit is 64,000,000");
  shell(R"((echo '{"bodies": ['; yes '{"name": "a"},' | head -n 1000000; echo ']}') > bodies.json)");
  expect_capped_refusal("check bodies.json", "limit of 1,000,000 objects and keys");
  write_grid("[2000, 1001]");
  expect_capped_refusal("run scene.json", "limit is 4,000,000");
}

TEST_F(Limits, OfMemoryAreReportedWhileADocumentIsHalfBuilt) {
  shell(R"((echo [; for i in 1 2 3; do echo [; yes [], | head -n 3000000; echo ],; done; echo ]) > lists.json)");
  const Outcome outcome = shell(R"(ulimit -v 262144 && "$0" check lists.json)");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("out of memory"));
}

TEST_F(Limits, OfWorkOnTheServer) {
  serve();
  const rlimit cap{512 << 20, 512 << 20};
  ASSERT_EQ(prlimit(server_, RLIMIT_DATA, &cap, nullptr), 0);
  write_grid("[2000, 1000]");
  expect_problem(ask("POST", "jobs", counting_job(1000, 10)), 422, "at least 4e+12, and this server's limit is 1e+12");
  write_grid("[2000, 1001]");
  expect_problem(ask("POST", "jobs", counting_job(1000, 10)), 422, "limit is 4,000,000");
}

}  // namespace
}  // namespace pliant::testing
