// Only the scene compiler knows how pixels are meshed and selected, so this compiles a scene of the one body.

#include "files/to_mesh.hpp"

#include <utility>

#include "files/inline.hpp"
#include "model/taped_model.hpp"
#include "scene/document.hpp"

namespace pliant::core {
namespace {

struct Selection {
  Json* json;
  bool of_nodes;
};

std::vector<Selection> selections_of(Json& root, Json& body) {
  std::vector<Selection> selections;
  const auto gather = [&](Json& owner) {
    if (owner.contains("nodes")) selections.push_back({&owner["nodes"], true});
    if (owner.contains("elements")) selections.push_back({&owner["elements"], false});
  };
  if (body.contains("regions")) {
    for (Json& region : body["regions"]) gather(region);
  }
  for (const char* list : {"actuators", "probes"}) {
    if (!root.contains(list)) continue;
    for (Json& entry : root[list]) {
      if (entry.contains("body") && entry["body"] == body["name"]) gather(entry);
    }
  }
  return selections;
}

/// The body alone, with an actuator that does nothing on each selection. Its pose and order count if it is `built`.
Layout layout_alone(const Json& root, const Json& body, bool built, TapedModel& taped,
                    const std::vector<Selection>& selections = {}) {
  Json alone = read_json(R"({"pliant": 2, "contact": {"bodies": "off"}, "bodies": [{"name": "b"}], "actuators": []})");
  if (root.contains("parameters")) alone["parameters"] = root["parameters"];
  alone["bodies"][0]["pixels"] = body["pixels"];
  for (const char* key : {"pose", "order"}) {
    if (built && body.contains(key)) alone["bodies"][0][key] = body[key];
  }
  for (const Selection& selection : selections) {
    Json actuator = read_json(selection.of_nodes ? R"({"type": "force", "body": "b", "force": [0, 0]})"
                                                 : R"({"type": "active", "body": "b", "stretch": 1})");
    actuator["name"] = std::to_string(alone["actuators"].size());
    actuator[selection.of_nodes ? "nodes" : "elements"] = *selection.json;
    alone["actuators"].push_back(std::move(actuator));
  }
  return compile(Scene(Scene::Document{std::move(alone)}), taped).layout;
}

/// Rows of values, as one for each element.
Json per_element(const Json& map, const Drawing& drawing) {
  if (map.empty() || !map[0].is_array()) return map;
  Json::array_t values;
  for (const int pixel : drawing.pixel_of_triangle)
    values.push_back(map[drawing.rows - 1 - pixel % drawing.rows][pixel / drawing.rows]);
  return values;
}

void convert_to_mesh(Json& root, Json& body) {
  const std::vector<Selection> selections = selections_of(root, body);
  TapedModel taped;
  const Layout built = layout_alone(root, body, true, taped, selections);
  for (std::size_t i = 0; i < selections.size(); ++i) {
    const Layout::Actuator& actuator = built.actuators[i];
    *selections[i].json = {{"indices", selections[i].of_nodes ? actuator.nodes : actuator.elements}};
  }

  for (const char* key : {"E_scale", "fill"}) {
    if (body.contains(key)) body[key] = per_element(body[key], taped.drawings[0]);
  }
  TapedModel unwanted;
  const Layout::Body shape =
      (body.contains("pose") || body.contains("order") ? layout_alone(root, body, false, unwanted) : built).bodies[0];
  MeshFile file{{{}, shape.triangles}};
  for (const auto& [x, y] : shape.nodes) file.mesh.nodes.push_back({x, y});
  Json mesh = json_of_mesh(file);
  mesh["element_size"] = built.bodies[0].element_size;
  mesh["quadrilaterals"] = true;
  Json converted;
  for (auto& [key, value] : body.get_ref<Json::object_t&>()) {
    converted[key == "pixels" ? "mesh" : key] = key == "pixels" ? mesh : value;
  }
  body = std::move(converted);
}

}  // namespace

Scene with_meshes(const Scene& scene) {
  Scene::Document document = scene.document();
  for (Json& body : document.root["bodies"]) {
    if (body.contains("pixels")) convert_to_mesh(document.root, body);
  }
  return Scene(std::move(document));
}

std::vector<double> element_map(const Scene& scene, int body, std::string_view key) {
  if (!scene.document().root["bodies"][body].contains(key)) return {};
  TapedModel taped;
  compile(scene, taped);
  std::vector<double> values;
  for (const Real& value : key == "fill" ? taped.maps[body].fills : taped.maps[body].scales)
    values.push_back(plain(value));
  return values;
}

}  // namespace pliant::core
