// Tests that walk a scene with every key in it: against the JSON Schema, and with nonsense in each place.
// The helpers of scenes.hpp are here too, as only this file needs a JSON library.

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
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
      Json::parse(json("{'pliant': 1, 'bodies': [{'name': 'b', 'pixels': {'grid': [8, 4], 'size': [0.008, 0.004], "
                       "'center': [0.004, 0.002]}}]}"));
  scene["bodies"][0].merge_patch(Json::parse(json("{" + body + "}")));
  Json patch = Json::parse(json("{" + changes + "}"));
  if (patch.contains("bodies") && !patch["bodies"].empty())
    patch["bodies"].insert(patch["bodies"].begin(), scene["bodies"][0]);
  scene.merge_patch(patch);
  return Scene::parse(scene.dump());
}

namespace {

using WordSet = std::set<std::string>;

/// Walks a scene and its schema side by side. At each object and each choice of words it makes a mistake on purpose,
/// and compares what the parser then offers with what the schema allows.
class Comparison {
 public:
  void run() { visit(schema, scene_); }

  /// The objects of the schema that the scene has no example of.
  [[nodiscard]] std::vector<std::string> unvisited(const Json& rule) const {
    std::vector<std::string> missed;
    if (rule.contains("properties") && visited_.count(&rule) == 0) missed.push_back(rule["properties"].dump());
    if (!rule.is_structured()) return missed;
    for (const Json& child : rule) {
      for (const std::string& one : unvisited(child)) missed.push_back(one);
    }
    return missed;
  }

  const Json schema = Json::parse(project_file("docs/scene.schema.json"));

 private:
  void visit(const Json& rule, Json& value) {
    if (rule.contains("$ref"))
      return visit(schema[Json::json_pointer(rule["$ref"].get<std::string>().substr(1))], value);
    if (rule.contains("properties")) return visit_object(rule, value);
    if (rule.contains("oneOf")) return visit_family(rule["oneOf"], value);
    if (rule.contains("anyOf") && value.is_object()) return visit(rule["anyOf"].back(), value);
    if (rule.contains("enum")) {
      EXPECT_EQ(offered_for(value), rule["enum"].get<WordSet>());
    }
    for (const char* members : {"items", "additionalProperties"}) {
      if (!rule.contains(members)) continue;
      for (Json& member : value) visit(rule[members], member);
    }
  }

  void visit_object(const Json& rule, Json& value, const std::string& tag = "") {
    visited_.insert(&rule);
    WordSet keys;
    for (const auto& property : rule["properties"].items()) keys.insert(property.key());
    value["zzzzzzzz"] = 0;
    EXPECT_EQ(offered("The keys here are "), keys);
    value.erase("zzzzzzzz");
    for (const auto& member : value.items()) {
      ASSERT_EQ(keys.count(member.key()), 1) << member.key();
      if (member.key() != tag) visit(rule["properties"][member.key()], member.value());
    }
  }

  /// Colliders, actuators or probes.
  void visit_family(const Json& forms, Json& value) {
    const std::string tag = value.contains("shape") ? "shape" : "type";
    WordSet names;
    for (const Json& form : forms) {
      for (const Json& name : form["properties"][tag]["enum"]) {
        names.insert(name.get<std::string>());
        if (name == value[tag]) visit_object(form, value, tag);
      }
    }
    EXPECT_EQ(offered_for(value[tag]), names);
  }

  WordSet offered_for(Json& word) {
    const Json right = std::exchange(word, "zzzzzzzz");
    WordSet words = offered("must be ");
    word = right;
    words.erase("zzzzzzzz");
    return words;
  }

  [[nodiscard]] WordSet offered(const std::string& after) const {
    const std::string message = complaint_of([&] { compile(Scene::parse(scene_.dump())); });
    std::istringstream rest(message.substr(std::min(message.find(after), message.size())));
    WordSet words;
    for (std::string word; std::getline(rest, word, '"') && std::getline(rest, word, '"');) words.insert(word);
    return words;
  }

  Json scene_ = Json::parse(project_file("tests/core/scene/everything.json"));
  std::set<const Json*> visited_;
};

TEST(Schema, HasTheKeysAndWordsOfTheParser) {
  Comparison comparison;
  comparison.run();
  EXPECT_THAT(comparison.unvisited(comparison.schema), testing::IsEmpty());
}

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
      try_nonsense_in({{"pliant", 1}, {"bodies", Json::array({body})}});
    } else {
      scene["bodies"].push_back(body);
    }
  }
  ASSERT_NO_THROW(compile(Scene::parse(scene.dump())));
  try_nonsense_in(scene);
}

}  // namespace
}  // namespace pliant::core
