// A scene with every key in it, and nonsense in each place.
// The helpers of scenes.hpp are here too, as only this file needs a JSON library.

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/scene/scenes.hpp"

namespace pliant::core {

using Json = nlohmann::ordered_json;

std::string project_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(std::string(PLIANT_SOURCE_DIR) + "/" + path).rdbuf();
  return text.str();
}

std::string json(std::string text) {
  std::replace(text.begin(), text.end(), '\'', '"');
  return text;
}

Scene block(const std::string& changes, const std::string& body) {
  Json scene =
      Json::parse(json("{'pliant': 2, 'bodies': [{'name': 'b', 'pixels': {'grid': [8, 4], 'size': [0.008, 0.004], "
                       "'center': [0.004, 0.002]}}]}"));
  scene["bodies"][0].merge_patch(Json::parse(json("{" + body + "}")));
  Json patch = Json::parse(json("{" + changes + "}"));
  if (patch.contains("bodies") && !patch["bodies"].empty())
    patch["bodies"].insert(patch["bodies"].begin(), scene["bodies"][0]);
  scene.merge_patch(patch);
  return Scene::parse(scene.dump());
}

namespace {

void collect_values(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& child : value) collect_values(child, values);
}

void try_nonsense_in(Json scene) {
  std::vector<Json*> values;
  collect_values(scene, values);
  const Json nonsense = Json::parse(json("[null, true, 0, -1, 1e-30, 1e30, '', '0 / 0', [], [[]], {}]"));
  for (Json* value : values) {
    Json right = std::move(*value);  // what it holds stays where `values` points
    for (const Json& wrong : nonsense) {
      *value = wrong;
      complaint_of([&] {
        const Model model = compile(Scene::parse(scene.dump())).model;
        double sum = model.contact.kappa;
        for (const Vec2& point : model.points.rest) sum += norm(point);
        for (const Vec2& velocity : model.points.velocity) sum += norm(velocity);
        for (const double mass : model.points.mass) sum += 1 / (mass > 0 ? mass : 1);
        for (const double entry : model.elements.inverse_rest.xx) sum += entry;
        EXPECT_TRUE(is_finite(sum)) << right << " as " << wrong;
      });
    }
    *value = std::move(right);
  }
}

TEST(AnyValue, ReplacedByNonsenseGivesAnInputErrorOrAFiniteModel) {
  Json scene = Json::parse(project_file("tests/core/scene/everything.json"));
  // Each shape is tried alone, so that it is not meshed again for every other value.
  for (const Json& body : std::exchange(scene["bodies"], Json::array())) {
    if (body.contains("shape")) {
      try_nonsense_in({{"pliant", 2}, {"bodies", Json::array({body})}});
    } else {
      scene["bodies"].push_back(body);
    }
  }
  ASSERT_NO_THROW(compile(Scene::parse(scene.dump())));
  try_nonsense_in(scene);
}

}  // namespace
}  // namespace pliant::core
