#include "native/program.hpp"

namespace pliant::testing {
namespace {

using ModesCommand = Program;
using ::testing::HasSubstr;

nlohmann::json first_mode(const Outcome& outcome) { return outcome.json().at("modes").at(0); }

TEST_F(ModesCommand, AColumnSlowsDownAsItsLoadNearsEulers) {
  const double factor = first_mode(pliant({"modes", "column", "--set", "load=20mN", "--buckling", "-n", "1", "--json"}))
                            .at("load_factor");
  EXPECT_NEAR(0.02 * factor, 0.03672, 0.0004);
  const double free = first_mode(pliant({"modes", "column", "--set", "load=0", "--json"})).at("frequency");
  const double loaded = first_mode(pliant({"modes", "column", "--set", "load=20mN", "--json"})).at("frequency");
  EXPECT_NEAR(free, 4.429, 0.04);
  EXPECT_NEAR(loaded * loaded / (free * free), 1 - 1 / factor, 0.03);
}

TEST_F(ModesCommand, PrintsShapesAndDrawsThem) {
  const Outcome outcome = pliant({"modes", "column", "--buckling", "-n", "2", "-o", "modes.svg"});
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("1 +0.87"));
  EXPECT_THAT(outcome.err, HasSubstr("already buckled"));
  EXPECT_THAT(read_file(folder_ / "modes.svg"), HasSubstr("mode 2: load × 7."));
  const nlohmann::json found = pliant({"modes", "column", "-n", "1", "--json", "--shapes"}).json();
  EXPECT_EQ(found.at("modes").at(0).at("shape").at("column").size(), 5 * 81);
  EXPECT_EQ(found.at("positions").at("column").size(), 5 * 81);
}

TEST_F(ModesCommand, RefusesWhatHasNoAnswer) {
  expect_refusal({"modes", "column", "-n", "0"}, "from 1 to 100");
  expect_refusal({"modes", "column", "-n", "101"}, "from 1 to 100");
  expect_refusal({"modes", "column", "--buckling", "--set", "load=0"}, "no load");
  expect_refusal({"modes", "column", "-o", "modes.txt"}, ".png");
}

}  // namespace
}  // namespace pliant::testing
