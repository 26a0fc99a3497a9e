// Units, dimensions, and the migration from format 1, in which a unit was only a factor.

#include "core/scene/scenes.hpp"
#include "pliant/definitions.hpp"
#include "scene/signal_reader.hpp"

namespace pliant::core {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string fault_in(const std::string& changes, const std::string& body = "") {
  return complaint_of([&] { compile(block(changes, body)); });
}

std::string pulled_by(const std::string& tension) {
  return "'actuators': [{'name': 'c', 'type': 'tendon', 'body': 'b', 'through': [[0, 0], ['8 mm', 0]], 'tension': " +
         tension + "}]";
}

const std::string definitions =
    "'parameters': {'w': '5 mm', 'h': '2 mm', 'T': '40 N/m', 'k': 3, 'f': '2 Hz', 'share': '50 %', 'm': '2 g'}, "
    "'probes': [{'name': 'tip', 'type': 'position', 'body': 'b'}], 'states': {'sum': {'rate': 'tip.y'}}, "
    "'signals': {'wave': 'w * sin(2 * pi * f * t)', 'ramped': {'keyframes': [[0, 0], ['1 s', 'w']]}}, ";

TEST(Units, HaveTheirSizes) {
  // From the definitions of the inch, the pound and standard gravity, and from NIST's Special Publication 811.
  const std::vector<std::tuple<std::string, std::string, double>> cases = {
      {"12.5 mm^2", "m²", 12.5e-6},
      {"12.5 mm²", "m²", 12.5e-6},
      {"12.5 mm2", "m²", 12.5e-6},
      {"(5 mm)^2", "m²", 25e-6},
      {"2 N", "N", 2},
      {"2mN", "N", 0.002},
      {"3 N/m", "N/m", 3},
      {"3 N/mm", "N/m", 3000},
      {"3 N m", "N m", 3},
      {"3 N·mm", "N m", 0.003},
      {"3 N*m", "N m", 3},
      {"5 g", "kg", 0.005},
      {"1100 kg/m^3", "kg/m³", 1100},
      {"1.1 g/cm^3", "kg/m³", 1100},
      {"1.1 g / cm³", "kg/m³", 1100},
      {"2 mL", "m³", 2e-6},
      {"50 Hz", "1/s", 50},
      {"50 1/s", "Hz", 50},
      {"50/s", "Hz", 50},
      {"50 s^-1", "Hz", 50},
      {"50 s⁻¹", "Hz", 50},
      {"1 psi", "Pa", 6894.757293168},
      {"0.2 bar", "Pa", 2e4},
      {"15 %", "", 0.15},
      {"9.81 m/s^2", "m/s²", 9.81},
      {"60 mm/min", "m/s", 0.001},
      {"100 mPa s", "Pa s", 0.1},
      {"80 kA/m", "A/m", 8e4},
      {"90 deg/s", "rad/s", pi / 2},
      {"0.5 in", "m", 0.0127},
      {"60 rpm", "rad/s", 2 * pi},
      {"10 Pa.s", "Pa s", 10},
      {"10 mPa.s", "cP", 0.01},
      {"1.1 g/cc", "kg/m³", 1100},
      {"pi/2 rad", "deg", pi / 2},
      {"1 kgf", "N", 9.80665},
      {"1.5 * 10^3 kPa", "Pa", 1.5e6},
      {"1.5×10^-3 m", "m", 0.0015},
      {"10 mm / 2 s", "m/s", 0.005},
      {"1 / (2 ms)", "Hz", 500},
      {"2 N m/deg", "N m/rad", 360 / pi},
  };
  for (const auto& [text, unit, value] : cases) EXPECT_NEAR(read_quantity(text, unit), value, 1e-12 * value) << text;
}

TEST(Units, ThatAreAmbiguousOrUnknownAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1/2 mm", "divide by (2 mm)"},
      {"3 / 8 in", "ambiguous"},
      {"pi/4 deg", "ambiguous"},
      {"3 kPa * 1/2 mm", "ambiguous"},
      {"1 mPa", "\"MPa\""},
      {"5 Mm", "unknown unit"},
      {"5 kpa", "Did you mean \"kPa\"?"},
      {"2 mm^0.5", "no whole number"},
      {"(1 + 2) mm", "follows no number"},
  };
  for (const auto& row : cases)
    EXPECT_THAT(complaint_of([&] { read_quantity(row.first); }), HasSubstr(row.second)) << row.first;
}

TEST(Units, AreWrittenSoThatTheyReadBackExactly) {
  EXPECT_EQ(with_unit(18000, "kPa"), "18 kPa");
  EXPECT_EQ(with_unit(0.0021, "mm"), "2.1 mm");
  EXPECT_EQ(with_unit(0.333, "%"), "33.3 %");
  for (const char* unit : {"mm", "deg", "psi", "%", "g/cm^3"}) {
    for (double value = 1e-7; value < 1e7; value *= 1.0371)
      ASSERT_EQ(read_quantity(with_unit(value, unit), unit), value) << unit;
  }
}

TEST(Dimensions, ThatDoNotSuitAKeyAreNamed) {
  EXPECT_THAT(fault_in("'materials': {'a': {'E': '5 mm'}}"),
              AllOf(HasSubstr("materials.a.E"), HasSubstr("a length (m)"), HasSubstr("a pressure (Pa)")));
  EXPECT_THAT(fault_in("", "'omega': '5 Hz'"), AllOf(HasSubstr("a frequency"), HasSubstr("an angular speed")));
  EXPECT_THAT(fault_in("", "'pose': {'angle': '5 %'}"), HasSubstr("an angle"));
  EXPECT_THAT(fault_in("", "'mu': '30 deg'"), HasSubstr("a pure number"));
  EXPECT_THAT(fault_in(pulled_by("'2 N'")), HasSubstr("Without a \"depth\""));
  EXPECT_THAT(fault_in("'depth': '1 cm', " + pulled_by("'2 N/m'")), HasSubstr("has a \"depth\""));
  EXPECT_EQ(fault_in("'depth': '1 cm', " + pulled_by("'2 N'")), "");
  EXPECT_THAT(fault_in(pulled_by("{'keyframes': [['1 mm', 0]]}")), HasSubstr("a time"));
  EXPECT_THAT(fault_in(pulled_by("{'keyframes': [['1 s', '1 s']]}")), HasSubstr("keyframes[0][1]"));
}

TEST(Dimensions, FollowAnExpression) {
  for (const std::string wrong :
       {"w", "2 * w * ease(t, 0, 1)", "5 mm * t", "wave", "ramped", "T + w", "k + w", "T * w", "share",
        "T * ease(t, 0, w)", "T * ease(t, 0, f)", "T * sin(w)", "k * (tip.y - 5 kPa)", "max(T, 1 s)", "T^2"}) {
    EXPECT_THAT(fault_in(definitions + pulled_by("'" + wrong + "'")), HasSubstr("actuators[0].tension")) << wrong;
  }
  for (const std::string right : {"T",
                                  "40",
                                  "t",
                                  "20 * t",
                                  "T * t / 0.5",
                                  "T * t / 0.5 s",
                                  "40 * t / 30 ms",
                                  "k * t / 30 ms",
                                  "T * share",
                                  "40 * share",
                                  "40 * w / h",
                                  "T + 1",
                                  "k * w",
                                  "100 * (w - tip.y) + 2 * sum",
                                  "T * wave / w",
                                  "sqrt(T^2)",
                                  "1 kPa * w",
                                  "1000 * si(w)",
                                  "T * sin(t + 30 deg)",
                                  "1000 * max(t - 100 ms, 0)",
                                  "5 N/m",
                                  "m * 9.81 m/s^2 / w",
                                  "4 g / m * T"}) {
    EXPECT_EQ(fault_in(definitions + pulled_by("'" + right + "'")), "") << right;
  }
}

TEST(Parameters, ABareNumberBesideAMultipleIsAmbiguous) {
  EXPECT_THAT(fault_in("'parameters': {'P': {'value': 20, 'unit': 'kPa'}}"),
              AllOf(HasSubstr("parameters.P.value"), HasSubstr("\"20 kPa\"")));
  EXPECT_THAT(fault_in("'parameters': {'P': {'value': 0, 'max': '30', 'unit': 'psi'}}"), HasSubstr("\"30 psi\""));
  EXPECT_THAT(fault_in("'parameters': {'E': {'value': '2 MPa', 'min': 1}}"), HasSubstr("\"1 MPa\""));
  EXPECT_THAT(fault_in("'parameters': {'P': {'value': '2 mm', 'unit': 'kPa'}}"), HasSubstr("a length"));
  EXPECT_THAT(fault_in("'parameters': {'P': {'value': '2 kPa', 'max': '3 mm'}}"), HasSubstr("parameters.P.max"));
  EXPECT_THAT(fault_in("'parameters': {'P': {'value': 2, 'unit': 'torr'}}"), HasSubstr("unknown unit"));
  EXPECT_EQ(
      fault_in(
          "'parameters': {'a': {'value': '2 * 15 deg', 'unit': 'deg'}, 'b': {'value': '0.1 * 100 %', 'unit': '%'}}"),
      "");
  EXPECT_EQ(
      fault_in("'parameters': {'P': {'value': 0, 'max': '3 bar', 'unit': 'kPa'}, 'T': {'value': 4, 'unit': 'N/m'}}"),
      "");
}

TEST(Parameters, KeepTheirUnitWhenTheyAreSetInSI) {
  Scene scene = block("'parameters': {'P': {'value': 0, 'unit': 'kPa'}, 'w': '2 mm'}");
  scene.set_parameter("P", 18e3);
  scene.set("parameters.P.max", 3e4);
  scene.set_parameter("w", "0.004");
  scene.add(parts::Parameter{.name = "a", .value = 0.5, .unit = "%"});
  EXPECT_THAT(scene.to_json(),
              AllOf(HasSubstr("\"18 kPa\""), HasSubstr("\"30 kPa\""), HasSubstr("\"4 mm\""), HasSubstr("\"50 %\"")));
  EXPECT_EQ(compile(scene).layout.parameters[1].unit, "mm");
  EXPECT_THAT(complaint_of([&] { scene.set_parameter("w", "4 s"); }),
              AllOf(HasSubstr("a time"), HasSubstr("a length")));
}

TEST(Parameters, BareEndsStayInSIWhenTheValueIsGivenAUnit) {
  Scene scene = block("'parameters': {'E': {'value': 2e6, 'min': 1e5}}");
  scene.set_parameter("E", "3 MPa");
  EXPECT_EQ(compile(scene).layout.parameters[0].min, 1e5);
}

TEST(Parameters, ABareOneWhoseLabelNamesItsUnitTakesNoOther) {
  Scene scene = block("'parameters': {'p': {'value': 5, 'label': 'Supply (bar)'}}");
  EXPECT_THAT(complaint_of([&] { scene.set_parameter("p", "6 bar"); }), HasSubstr("converted twice"));
}

TEST(Format1, KeepsBareEndsBesideAValueWithAUnit) {
  const Layout layout = compile(block("'pliant': 1, 'parameters': {'s': 2, 'E': {'value': '2 MPa', 'min': 1e5}, 'A': "
                                      "{'value': 1e-5, 'unit': 'mm^2'}, 'v': {'value': 0.005, 'unit': 'mm/s'}}"))
                            .layout;
  EXPECT_THAT((std::array{*layout.parameters[1].min, layout.parameters[2].value, layout.parameters[3].value}),
              ElementsAre(1e5, 1e-5, 0.005));
}

TEST(Format1, KeepsTheValueOfEachExpression) {
  // Each value is the one that version 0.1 gave.
  const std::vector<std::tuple<std::string, std::string, double>> cases = {
      {"12.5 mm^2", "(12.5 mm)^2", 0.0125 * 0.0125},  {"1/2 mm", "1/(2 mm)", 500},
      {"2^3 mm", "si(2^(3 mm))", 1.002081605},        {"10 mm/s", "(10 mm)/s", 0.0025},
      {"5 mm + 3 kPa", "si(5 mm + 3 kPa)", 3000.005}, {"floor(1.5 m)", "si(floor(1.5 m))", 1},
      {"2 * 4 µm / s", "2 * 4 µm / s", 2e-6},         {"10 mm / 2 s", "10 mm / 2 s", 0.005},
  };
  for (const auto& [old, rewritten, value] : cases) {
    const Scene scene = block("'pliant': 1, 'parameters': {'s': 4, 'it': '" + old + "'}");
    EXPECT_THAT(scene.to_json(), AllOf(HasSubstr("\"pliant\": 2"), HasSubstr('"' + rewritten + '"')));
    EXPECT_NEAR(compile(Scene::parse(scene.to_json())).layout.parameters[1].value, value, 1e-9 * value) << old;
    EXPECT_EQ(compile(scene).layout.warnings.size(), old == rewritten ? 0 : 1) << old;
  }
}

TEST(Format1, KeepsAUnitOfTheWrongDimensionAsAFactor) {
  const Scene scene = block(
      "'pliant': 1, 'damping': '5 mm', 'parameters': {'L': '3 mm'}, 'signals': {'mixed': {'keyframes': [[0, '1 mm'], "
      "['1 kPa', '1 s']]}}, " +
      pulled_by("'L * mixed'"));
  const CompiledScene compiled = compile(scene);
  EXPECT_EQ(compiled.model.damping, 0.005);
  EXPECT_EQ(channels_at(compiled.model.signals, 1000).back(), 0.003);
  EXPECT_THAT(compiled.layout.warnings[0], HasSubstr("is kept as format 1 read it"));
  EXPECT_THAT(fault_in("'pliant': 1, 'damping': '5 N'"), HasSubstr("a force"));  // which it never read
}

TEST(Format1, KeepsASignalWhoseKeyframesAreOfSeveralDimensions) {
  const Scene scene =
      block("'pliant': 1, 'signals': {'k': {'keyframes': [[0, '2 cm'], [1, '3 rad * 2 rad']]}}, " + pulled_by("'k'"));
  EXPECT_EQ(channels_at(compile(scene).model.signals, 1).back(), 6);
}

TEST(Format1, KeepsTheValuesOfSliders) {
  const Layout layout =
      compile(block("'pliant': 1, 'parameters': {'P': {'value': 20, 'min': '10', 'max': '100 m', 'unit': 'kPa'}, "
                    "'a': {'value': 0.5, 'unit': 'deg'}, 'Q': {'value': 2, 'unit': 'bar', 'label': 'Supply'}}"))
          .layout;
  const auto& [pressure, angle, supply] = std::tie(layout.parameters[0], layout.parameters[1], layout.parameters[2]);
  EXPECT_THAT((std::array{pressure.value, *pressure.min, *pressure.max, angle.value, supply.value}),
              ElementsAre(20, 10, 100, 0.5, 2));
  EXPECT_THAT((std::array{pressure.unit, angle.unit, supply.label}), ElementsAre("kPa", "deg", "Supply (bar)"));
  EXPECT_THAT(supply.unit, IsEmpty());
}

}  // namespace
}  // namespace pliant::core
