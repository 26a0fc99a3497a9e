// The display list.

#include "picture/picture.hpp"

#include <algorithm>

#include "core/simulation/rig.hpp"
#include "picture/palette.hpp"
#include "picture/symbol.hpp"

namespace pliant::test {
namespace {

using picture::Item;

std::vector<Item> items_named(const Simulation& simulation, const std::string& name, picture::Contents contents = {}) {
  const picture::Picture drawn = picture::picture_of(simulation, contents);
  return std::ranges::find(drawn.parts, name, &picture::Part::name)->items;
}

/// In pixels of a metre, from the origin.
Simulation pictured(const std::string& rows, int width, int height, const std::string& actuator) {
  const auto pair = [&](double share) { return std::to_string(share * width) + "," + std::to_string(share * height); };
  return Simulation(Scene::parse(R"({"pliant": 1, "bodies": [{"name": "body", "pixels": {)" + rows + R"(, "size": [)" +
                                 pair(1) + R"(], "center": [)" + pair(0.5) +
                                 R"(]}}], "actuators": [{"name": "it", "body": "body", )" + actuator + "}]}"));
}

TEST(Pictures, DrawEveryPartUnderItsOwnName) {
  const Simulation simulation(rig());
  const picture::Picture drawn = picture::picture_of(simulation, {});
  ASSERT_EQ(drawn.parts.size(), 2U + 4 + 10);
  for (const picture::Part& part : drawn.parts) EXPECT_FALSE(part.items.empty()) << part.name;
  EXPECT_EQ(drawn.parts[0].section, "colliders");
  EXPECT_EQ(drawn.parts[2].section, "bodies");
  EXPECT_EQ(drawn.parts.back().section, "actuators");
  EXPECT_EQ(drawn.parts.back().name, "nail");
}

TEST(Pictures, PutRollersOutsideTheBodyAndTakeThemAwayOnceTheyLetGo) {
  Simulation simulation = pictured(R"("grid": [4, 2])", 4, 2,
                                   R"("type": "hold", "nodes": {"side": "bottom"}, "along": [0, 1], "active": 1)");
  const picture::Path wheels = items_named(simulation, "it").back().paths.at(0);
  EXPECT_EQ(wheels.front().at.y, 0);
  EXPECT_LT(wheels.front().offset.y, 0);
  EXPECT_EQ(std::abs(wheels.back().at.x - wheels.front().at.x), 4);
  simulation.command("it", "active", 0);
  simulation.step();
  EXPECT_EQ(items_named(simulation, "it").size(), 1U);
}

TEST(Pictures, ShowWaterBelowItsSurfaceAndNoneInChambers) {
  Simulation simulation(Scene::parse(R"({"pliant": 2, "gravity": [0, -1], "fluid": {"level": 0.5},
      "bodies": [{"name": "hull", "pixels": {"rows": ["###", "#.#", "###"], "size": [3, 3]}}]})"));
  const std::vector<Item> items = items_named(simulation, "");
  ASSERT_EQ(items.size(), 3U);
  const picture::Path& surface = items[0].paths.at(0);
  EXPECT_EQ(surface[0].at, (core::Vec2{0, 0.5}));
  EXPECT_EQ(perpendicular(surface[1].offset - surface[0].offset), (core::Vec2{0, -1}));  // the area is on its left
  EXPECT_EQ(items[2].ink.light, picture::inks::paper.light);
  EXPECT_EQ(items[2].paths.at(0).size(), 4U);
}

TEST(Pictures, FollowCommandsAndMotion) {
  Simulation simulation(rig());
  const auto is_arrow = [](const Item& item) { return item.heads > 0; };
  EXPECT_TRUE(std::ranges::none_of(items_named(simulation, "push"), is_arrow));
  simulation.command("push", "force", Vector2d(0, 1));
  simulation.step();
  const picture::Path arrow = items_named(simulation, "push").back().paths.at(0);
  EXPECT_EQ(arrow.back().offset, (core::Vec2{0, 32}));
  EXPECT_GT(arrow.front().at.y, 10.001 * mm);
  EXPECT_NEAR(items_named(simulation, "push", {.as_built = true}).back().paths.at(0).front().at.y, 10 * mm, 1e-12);
}

TEST(Pictures, LeaveAnIslandOutOfItsChamber) {
  const std::string rows = R"("rows": ["#########", "#...#...#", "#.#.#...#", "#...#...#", "#########"])";
  const std::vector<Item> shades = items_named(pictured(rows, 9, 5, R"("type": "pressure", "pressure": 0)"), "it");
  ASSERT_EQ(shades.size(), 2U);
  EXPECT_THAT((std::vector{shades[0].paths.size(), shades[1].paths.size()}), testing::UnorderedElementsAre(1U, 2U));
}

TEST(Pictures, ShowOneLevelOfFibresAtEachZoom) {
  const Simulation muscle = pictured(R"("grid": [64, 2])", 64, 2, R"("type": "active", "fiber": 0, "stretch": 1)");
  const std::vector<Item> items = items_named(muscle, "it");
  for (const double zoom : {0.01, 2.0, 5.0, 20.0, 1e9}) {
    std::vector<std::size_t> counts;
    for (const Item& item : items) {
      if (item.heads == 2 && item.least_zoom <= zoom && zoom < item.most_zoom) counts.push_back(item.paths.size());
    }
    ASSERT_EQ(counts.size(), 1U) << zoom;
    const double apart = 64 * zoom / static_cast<double>(counts[0]);
    EXPECT_TRUE(zoom < 1 || zoom > 100 || (apart > 45 && apart < 105)) << zoom << ": " << apart;
  }
}

TEST(Pictures, HaveAPlainSymbolForWhateverAnActuatorReads) {
  const Simulation simulation(rig());
  const picture::Picture drawn = picture::picture_of(simulation, {});
  for (const Layout::Actuator& actuator : simulation.layout().actuators) {
    const Layout::Body& body = simulation.layout().bodies[actuator.body];
    const picture::Footprint footprint(body, body.boundary, actuator);
    picture::Symbol symbol{simulation, actuator, footprint, drawn, picture::inks::linkage};
    symbol.plain();
    EXPECT_FALSE(symbol.items.empty()) << actuator.name;
  }
}

TEST(Pictures, EndAScaleAtARoundNumberBelowItsOutliers) {
  const picture::Skin skin{.keys = {{.is_soft = true}, {}}, .key_of = std::vector<int>(100)};
  std::vector<double> corners(300, -2100);
  corners[7] = corners[200] = 1e9;
  EXPECT_EQ(picture::reach_of(skin, corners, Field::signed_stress), 2400);
  EXPECT_EQ(picture::reach_of(skin, std::vector<double>(300, 1e-9), Field::stress), 1);
}

}  // namespace
}  // namespace pliant::test
