#include <cmath>
#include <set>

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

const std::filesystem::path source = PLIANT_SOURCE_DIR;
using Gallery = Program;

TEST_F(Gallery, HoldsEveryExampleFileAsItIsWritten) {
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source / "examples")) {
    if (entry.path().extension() == ".json")
      files.insert(entry.path().lexically_relative(source / "examples").replace_extension());
  }
  const std::string listing = pliant({"examples"}).out;
  const json examples = pliant({"examples", "--json"}).json().at("examples");
  std::set<std::string> listed;
  for (const json& example : examples) {
    const std::string name = example.at("name");
    listed.insert(name);
    EXPECT_NE(example.at("title"), "") << name;
    EXPECT_NE(example.at("description"), "") << name;
    EXPECT_THAT(listing, HasSubstr(example.at("title").get<std::string>()));
    EXPECT_EQ(pliant({"examples", name}).out, read_file(source / "examples" / (name + ".json")));
  }
  EXPECT_EQ(listed, files);
}

TEST_F(Gallery, ASavedCopyRunsAsTheExampleDoes) {
  write("my.json", pliant({"examples", "strip"}).out);
  EXPECT_EQ(pliant({"run", "my.json", "--json"}).json().at("state_hash"),
            pliant({"run", "strip", "--json"}).json().at("state_hash"));
}

TEST_F(Gallery, AFileWinsOverAnExampleButAFolderDoesNot) {
  write_scene();
  std::filesystem::rename(folder_ / "scene.json", folder_ / "strip");
  std::filesystem::create_directory(folder_ / "ring");
  EXPECT_THAT(pliant({"check", "strip"}).out, HasSubstr("Free fall"));
  EXPECT_THAT(pliant({"check", "ring"}).out, HasSubstr("An inflated ring"));
}

TEST_F(Gallery, SuggestsTheNearestName) {
  expect_refusal({"run", "pnuenet"}, R"(Did you mean "pneunet"?)");
  expect_refusal({"run", "PneuNet"}, R"(Did you mean "pneunet"?)");
  expect_refusal({"check", "crawler.json"}, R"(Did you mean "crawler"?)");
  expect_refusal({"examples", "pinch"}, R"(Did you mean "pinch_and_lift"?)");
  expect_refusal({"run", "zzzzzz"}, R"(zzzzzz: no such file or example. "pliant examples" lists)");
  write_scene();
  expect_refusal({"run", "scene"}, R"(Did you mean "scene.json"?)");
}

TEST_F(Gallery, TheFeedbackProgramReachesItsTarget) {
  const Outcome outcome = shell("cd \"" PLIANT_SOURCE_DIR R"(" && "${0%/*}/feedback")");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NEAR(std::stod(outcome.out.substr(outcome.out.find(" at ") + 4)), 5.0, 0.01);
}

/// An independent solver's answers for the examples on Diff_2D_FEM's model: a probe must come within a distance of its
/// value.
const json& cases() {
  static const json all = json::parse(read_file(source / "tests/expected.json"));
  return all;
}

double distance(const json& a, const json& b) {
  if (a.is_number()) return std::abs(a.get<double>() - b.get<double>());
  return std::hypot(distance(a.at(0), b.at(0)), distance(a.at(1), b.at(1)));
}

class ExpectedAnswer : public Program, public ::testing::WithParamInterface<std::size_t> {};

TEST_P(ExpectedAnswer, IsReachedOnLinearTriangles) {
  const json& expected = cases()[GetParam()];
  write("scene.json", diff2dfem_example(expected.at("scene"), expected.value("diagonals", "rising")).dump());
  Arguments arguments = {"run", "scene.json", "--json"};
  for (const auto& [name, value] : expected.at("set").items()) {
    arguments.insert(arguments.end(), {"--set", name + "=" + value.dump()});
  }
  const Outcome outcome = pliant(arguments);
  ASSERT_EQ(outcome.status, 0) << outcome.err;

  const json result = outcome.json();
  EXPECT_EQ(result.at("unconverged_steps"), 0);
  for (const auto& [name, probe] : expected.at("probes").items()) {
    const json& value = result.at("probes").at(name);
    EXPECT_LE(distance(value, probe.at("value")), probe.at("within").get<double>())
        << name << " is " << value << ", expected " << probe.at("value");
  }
}

std::string case_name(const ::testing::TestParamInfo<std::size_t>& index) {
  const json& expected = cases()[index.param];
  std::string name = std::filesystem::path(expected.at("scene").get<std::string>()).stem();
  for (const auto& setting : expected.at("set").items()) name += "_" + setting.key();
  return name;
}

INSTANTIATE_TEST_SUITE_P(Gallery, ExpectedAnswer, ::testing::Range<std::size_t>(0, cases().size()), case_name);

}  // namespace
}  // namespace pliant::testing
