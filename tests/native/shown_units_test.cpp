// A parameter is held in SI, whichever unit it is shown in.

#include "native/program.hpp"

namespace pliant::testing {
namespace {

using ShownUnits = Program;

TEST_F(ShownUnits, ConvertTheValueBesideThem) {
  struct Case {
    std::string unit;
    std::string value;
    std::string printed;
    std::string drawn;
  };
  for (const auto& [unit, value, printed, drawn] : {Case{"%", "15 %", "15 %", "15 %"},
                                                    {"°", "0.5 rad", "28.648°", "28.65°"},
                                                    {"µm", "2e-5 m", "20 µm", "20 µm"},
                                                    {"mN", "0.005 N", "5 mN", "5 mN"},
                                                    {"kN/m", "2000 N/m", "2 kN/m", "2 kN/m"},
                                                    {"N mm", "0.03 N m", "30 N mm", "30 N mm"},
                                                    {"g/cm^3", "1100 kg/m^3", "1.1 g/cm^3", "1.1 g/cm^3"},
                                                    {"psi", "1 bar", "14.504 psi", "14.5 psi"}}) {
    write_scene(R"({"duration": 0.01, "parameters": {"g": 10, "wind": 0, "k": {"value": ")" + value +
                R"(", "unit": ")" + unit + "\"}}}");
    EXPECT_THAT(pliant({"run", "scene.json"}).out, ::testing::HasSubstr("k = " + printed + ","));
    EXPECT_THAT(pliant({"check", "scene.json"}).out, ::testing::HasSubstr("  " + printed));
    pliant({"render", "scene.json", "--sweep", "k=0:" + value + ":2", "-o", "a.svg"});
    EXPECT_THAT(read_file(folder_ / "a.svg"), ::testing::HasSubstr(">k = " + drawn));
  }
}

TEST_F(ShownUnits, HoldInEveryReport) {
  write_scene(
      R"({"parameters": {"g": 10, "wind": {"value": "15 %", "min": "5 %", "max": "30 %", "unit": "%"}}, "gravity": ["1 m/s^2 * wind", "-g"]})");
  EXPECT_THAT(pliant({"check", "scene.json"}).out, ::testing::ContainsRegex("15 % +5 % to 30 %"));
  EXPECT_THAT(pliant({"grad", "scene.json", "--of", "speed.x"}).out, ::testing::ContainsRegex("wind +15 %"));
  EXPECT_THAT(pliant({"batch", "scene.json", "--sweep", "wind=0.15:0.25:2"}).out,
              ::testing::ContainsRegex(" % [^\n]*\n +0 +15 [^\n]*\n +1 +25 "));
  EXPECT_THAT(pliant({"optimize", "scene.json", "--maximize", "speed.x", "--vary", "wind"}).out,
              ::testing::ContainsRegex("wind +15 % +30 %"));
}

TEST_F(ShownUnits, OneOfAnotherDimensionIsRefusedWhereverItIsGiven) {
  write_scene(R"({"parameters": {"g": 10, "wind": "2 mm/s^2"}})");
  write("heading.csv", "g (kPa)\n1\n");
  write("cell.csv", "wind\n1 m/s^2\n2 * 3 kPa\n");
  const std::vector<std::vector<std::string>> commands = {{"run", "--set", "g=1kPa"},
                                                          {"run", "--set", "wind=1kPa"},
                                                          {"batch", "--sweep", "g=0:1kPa:2"},
                                                          {"batch", "--sweep", "wind=0:1kPa:2"},
                                                          {"batch", "--table", "heading.csv"},
                                                          {"batch", "--table", "cell.csv"},
                                                          {"optimize", "--vary", "g=0:1kPa", "--maximize", "speed.x"}};
  for (std::vector<std::string> command : commands) {
    command.insert(command.begin() + 1, "scene.json");
    EXPECT_THAT(pliant(command).err,
                ::testing::AllOf(::testing::HasSubstr("a pressure"), ::testing::HasSubstr("an acceleration")))
        << command[3];
  }
  const auto swept = pliant({"batch", "scene.json", "--json", "--sweep", "g=0:981cm/s^2:2"}).json();
  EXPECT_EQ(swept.at("results").at(1).at("parameters").at("g"), 9.81);
}

TEST_F(ShownUnits, ABareNumberIsSIAndSaysSoWhereThatIsUnlikely) {
  write_scene(R"({"parameters": {"g": 10, "wind": "20 mm/s^2"}})");
  const Outcome doubtful = pliant({"run", "scene.json", "--set", "wind=30"});
  EXPECT_THAT(doubtful.out, ::testing::HasSubstr("wind = 30000 mm/s^2"));
  EXPECT_THAT(doubtful.err, ::testing::HasSubstr("Did you mean 30 mm/s^2?"));
  EXPECT_EQ(pliant({"run", "scene.json", "--set", "wind=0.03"}).err, "");
}

TEST_F(ShownUnits, APercentageIsTypedAsItIsPrinted) {
  write_scene(
      R"({"parameters": {"g": 10, "wind": {"value": "15 %", "unit": "%"}}, "gravity": ["1 m/s^2 * wind", "-g"]})");
  EXPECT_THAT(pliant({"run", "scene.json", "--set", "wind=7 %"}).out, ::testing::HasSubstr("wind = 7 %"));
  const auto swept = pliant({"batch", "scene.json", "--json", "--sweep", "wind=5%:25%:2"}).json();
  EXPECT_EQ(swept.at("results").at(1).at("parameters").at("wind"), 0.25);
  const auto search =
      pliant({"optimize", "scene.json", "--json", "--maximize", "speed.x", "--vary", "wind=5%:40%"}).json();
  EXPECT_EQ(search.at("best").at("parameters").at("wind"), 0.4);
}

}  // namespace
}  // namespace pliant::testing
