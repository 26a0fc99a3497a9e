// Simulation: reading states and signals by name.

#include <gmock/gmock.h>

#include "pliant/pliant.hpp"

namespace pliant::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

Scene controlled_block(const std::string& settings = "") {
  return Scene::parse(R"x({"pliant": 2, "dt": "10 ms", )x" + settings + R"x(
    "parameters": {"gain": 2},
    "states": {"distance": {"initial": "1 mm", "rate": 0.5}, "integral": {"rate": "1 mm - tip.y"},
               "peak": {"next": "max(peak, tip.x)"}, "slide": {"rate": "gain / 1000"}, "count": {"next": "count + 1"}},
    "signals": {"air": "2 kPa * ramp(t, 0, 1)", "feed": "5 mm/s * t", "vague": "5 mm * t"},
    "bodies": [{"name": "block", "pixels": {"grid": [2, 2], "size": ["10 mm", "10 mm"]}}],
    "colliders": [{"name": "floor", "shape": "ground", "height": "-1 m + feed"},
                  {"name": "peg", "shape": "disc", "center": [1, 1], "radius": 0.1}],
    "actuators": [{"name": "clamp", "type": "hold", "body": "block", "nodes": {"side": "left"}, "translation": ["slide", 0]},
                  {"name": "push", "type": "force", "body": "block", "nodes": {"side": "right"}, "force": [0, "t"]}],
    "probes": [{"name": "tip", "type": "displacement", "body": "block"}]})x");
}

std::vector<std::string> described_signals(const Scene& scene) {
  const Simulation simulation(scene);
  std::vector<std::string> lines;
  for (const Layout::Signal& signal : simulation.layout().signals)
    lines.push_back(signal.type + " " + signal.name + " (" + signal.unit + ")");
  return lines;
}

TEST(NamedSignals, HaveTheUnitsThatTheSceneTells) {
  EXPECT_THAT(described_signals(controlled_block()),
              ElementsAre("state distance (m)", "state integral (m s)", "state peak (m)", "state slide (m)",
                          "state count ()", "signal air (Pa)", "signal feed (m)", "signal vague ()",
                          "command clamp.translation (m)", "command push.force (N/m)", "command floor.height (m)"));
  EXPECT_THAT(described_signals(controlled_block(R"("depth": "5 mm", "gravity": [0, "-t"],)")),
              testing::IsSupersetOf({"command push.force (N)", "command gravity (m/s²)"}));
}

TEST(NamedSignals, ReadAsTheLastStepUsedThem) {
  for (const char* settings : {"", R"("integrator": "static", "gravity": [0, -10], "depth": "5 mm",)"}) {
    Simulation simulation(controlled_block(settings));
    EXPECT_THAT(simulation.signal("distance"), ElementsAre(1e-3));
    EXPECT_THAT(simulation.signal("count"), ElementsAre(0));
    for (int step = 0; step < 3; ++step) simulation.step();
    EXPECT_THAT(simulation.signal("distance"), ElementsAre(DoubleEq(0.016)));
    EXPECT_THAT(simulation.signal("count"), ElementsAre(3));
    EXPECT_THAT(simulation.signal("air"), ElementsAre(DoubleEq(60)));
    EXPECT_THAT(simulation.signal("floor.height"), ElementsAre(DoubleEq(-1 + 1.5e-4)));
    EXPECT_THAT(simulation.signal("push.force"), ElementsAre(0, DoubleEq(0.03)));

    simulation.command("push", "force", {0.1, 0.2});
    simulation.step();
    EXPECT_THAT(simulation.signal_values().segment(10, 2), ElementsAre(0.1, 0.2));
    EXPECT_THAT([&] { return simulation.signal("cuont"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(R"(Did you mean "count"?)")));
  }
}

}  // namespace
}  // namespace pliant::test
