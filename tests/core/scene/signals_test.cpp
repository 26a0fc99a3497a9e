// Expressions, units and keyframes.

#include "core/scene/scenes.hpp"
#include "scene/signal_reader.hpp"

namespace pliant::core {
namespace {

using testing::HasSubstr;

/// The last signal is the one given.
Signals signals_with(const std::string& signal) {
  const Scene scene = Scene::parse(
      json("{'pliant': 2, 'parameters': {'a': 3, 'm': '2 * a', 'E': 5}, 'signals': {'wave': 'a * t', 'it': " + signal +
           "}}"));
  Scope scope;
  const Value root(scene, scope);
  read_parameters(root, scope);
  return SignalReader(root, scope).signals();
}

double value_of(const std::string& signal, double time) { return channels_at(signals_with(signal), time).back(); }

TEST(Expressions, HaveTheirValues) {
  const std::vector<std::pair<std::string, double>> cases = {
      {"1 + 2 * 3", 7},
      {"(1 + 2) * 3", 9},
      {"8 - 3 - 2", 3},
      {"8 / 4 / 2", 1},
      {"2^3^2", 512},
      {"-2^2", -4},
      {"-a^2", -9},
      {"2^-1", 0.5},
      {"2 * -a + +1", -5},
      {".5 + 1. + 1e2 + 1E-1", 101.6},
      {"t + wave + m + E", 19},
      {"2 m * m", 12},
      {"(10 mm)^2", 1e-4},
      {"sin(pi / 6) + cos(0) + tan(45 deg)", 2.5},
      {"exp(log(a)) + sqrt(16) + abs(-t) + floor(-0.5)", 8},
      {"min(a, t) + max(1, 7, a, t)", 9},
      {"mod(-1, a) + 10 * mod(1, -a)", -18},
      {"clamp(a, 0, 1) + clamp(-a, -t, 1)", -1},
      {"ramp(t, 1, 5) + ramp(t, 3, 4) + ramp(t, 0, 1)", 1.25},
      {"ease(t, 1, 4)", 0.25},
      {"ramp(t, 2, 2) + ease(t, 2.1, 2.1)", 1},
      {"si(−5\u00a0µm) * 1e6 + 180°", pi - 5},
  };
  for (const auto& [text, value] : cases) EXPECT_NEAR(value_of("'" + text + "'", 2), value, 1e-14 * abs(value)) << text;
}

TEST(Expressions, RoundAUnitOnce) {
  const std::vector<std::pair<std::string, double>> cases = {
      {"2.1 um", 2.1e-6}, {"4.05625mm", 0.00405625},
      {"0.7 cm", 0.007},  {"3 m", 3},
      {"9 ms", 0.009},    {"2 s", 2},
      {"5 Pa", 5},        {"1.1 kPa", 1100},
      {"0.3 MPa", 3e5},   {"1e-1 GPa", 1e8},
      {"2 rad", 2},       {"180 deg", pi},
      {"30 mT", 0.03},
  };
  for (const auto& [text, value] : cases) EXPECT_EQ(value_of("'" + text + "'", 0), value) << text;
}

TEST(Expressions, FoldTheirConstants) {
  EXPECT_EQ(signals_with("'sqrt(10^2 + 28^2) * 1 mm'").definitions[1].code.count, 1);
  EXPECT_EQ(signals_with("'2 * pi * t'").definitions[1].code.count, 3);
}

TEST(Keyframes, Interpolate) {
  const std::string frames = "'keyframes': [[1, 10], [2, 'a'], [2, 0], [5, 'm']]";
  const std::vector<std::tuple<std::string, double, double>> cases = {
      {"", 0, 10},
      {"", 1.5, 6.5},
      {"", 2, 0},
      {"", 3, 2},
      {"", 9, 6},
      {", 'ease': 'smooth'", 3, 1.5},
      {", 'repeat': true", 0, 10},
      {", 'repeat': true", 5, 10},
      {", 'repeat': true", 43, 2},
  };
  for (const auto& [options, time, value] : cases) {
    EXPECT_NEAR(value_of("{" + frames + options + "}", time), value, 1e-14) << options << " at " << time;
  }
  EXPECT_EQ(value_of("{'keyframes': [[1, 7]]}", 3), 7);
}

TEST(Keyframes, JumpAtTheirStepDespiteRounding) {
  const double dt = 0.03;
  ASSERT_LT(11 * dt, 0.33);
  for (const char* jump : {"{'keyframes': [[0.33, 0], [0.33, 1]]}", "'ramp(t, 0.33, 0.33)'"}) {
    EXPECT_EQ(value_of(jump, 10 * dt), 0);
    EXPECT_EQ(value_of(jump, 11 * dt), 1);
  }
  const Signals square = signals_with("{'keyframes': [[0, 1], [0.33, 1], [0.33, 0], [0.66, 0]], 'repeat': true}");
  for (int step = 1; step < 5000; ++step) ASSERT_EQ(channels_at(square, step * dt).back(), step % 22 < 11) << step;
}

TEST(Signals, ExplainTheirMistakes) {
  std::string tall = "t";
  for (int i = 0; i < stack_capacity; ++i) tall = "t + (" + tall + ")";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"''", "needs a number, a name or ( at its end"},
      {"'1 +'", "at its end"},
      {"'1 + $'", "at \"$\""},
      {"'(1'", "needs a )"},
      {"'1)'", "no ( before it"},
      {"'0,5'", "decimals with a point"},
      {"'a ** 2'", "written with ^"},
      {"'a t'", "needs an operator"},
      {"'a kPa'", "* 1 kPa"},
      {"'2 t'", "needs a * between"},
      {"'2 kpa'", "unknown unit \"kpa\". Did you mean \"kPa\"?"},
      {"'a * mm'", "right after a number"},
      {"'wav'", "Did you mean \"wave\"?"},
      {"'pressure'", "Add it to \"parameters\""},
      {"'ln(2)'", "Did you mean \"log\"?"},
      {"'sin'", "needs brackets"},
      {"'ramp(0, 1)'", "ramp(t, start, end)"},
      {"'min(1)'", "wrong number of arguments"},
      {"'it + 1'", "only those above it"},
      {"'1 \\u001b[2J'", "\\x1b[2J"},
      {"'" + std::string(5000, '(') + "'", "nested too deeply"},
      {"'" + std::string(5000, '-') + "1'", "nested too deeply"},
      {"'" + tall + "'", "nested too deeply"},
      {"'" + std::string(10001, '1') + "'", "limit of 10,000 characters"},
      {"true", "must be a number or an expression, but is true"},
      {"[1, 2]", "one number"},
      {"{'keyframes': []}", "is empty"},
      {"{'keyframes': [[0]]}", "[time, value]"},
      {"{'keyframes': [[1, 0], [0, 0]]}", "in order of time"},
      {"{'keyframes': [['t', 0]]}", "cannot change with time"},
      {"{'keyframes': [[1, 0], [1, 1]], 'repeat': true}", "later than the first"},
  };
  for (const auto& row : cases) {
    EXPECT_THAT(complaint_of([&] { signals_with(row.first); }),
                AllOf(testing::StartsWith("signals.it"), HasSubstr(row.second)));
  }
}

}  // namespace
}  // namespace pliant::core
