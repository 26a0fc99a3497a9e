// Only the scene compiler knows how pixels are meshed and selected, so this compiles a scene of the one body.

#include "files/to_mesh.hpp"

#include <utility>

#include "files/inline.hpp"
#include "pliant/simulation.hpp"
#include "scene/document.hpp"
#include "scene/parameters.hpp"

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
Layout layout_alone(const Json& root, const Json& body, bool built, const std::vector<Selection>& selections = {}) {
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
  return Simulation(Scene(Scene::Document{std::move(alone)})).layout();
}

/// Rows of values, as one for each element. Pixels are numbered up each column, and each gives two triangles.
Json per_element(const Json& map, const Json& pixels, std::size_t triangles, std::size_t elements) {
  if (map.empty() || !map[0].is_array()) return map;
  const std::size_t rows = map.size();
  const std::size_t columns = map[0].size();
  std::vector<bool> solid;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string drawn =
        pixels.contains("rows") ? pixels["rows"][row].get<std::string>() : std::string(columns, '#');
    for (const char byte : drawn) {
      if ((static_cast<unsigned char>(byte) & 0xc0) != 0x80) solid.push_back(byte != '.');
    }
  }
  const auto drawn_triangles = static_cast<double>(2 * std::count(solid.begin(), solid.end(), true));
  const auto refine = static_cast<std::size_t>(sqrt(static_cast<double>(triangles) / drawn_triangles));
  Json::array_t values;
  for (std::size_t ix = 0; ix < columns * refine; ++ix) {
    for (std::size_t half = 0; half < 2 * rows * refine; ++half) {
      const std::size_t row = rows - 1 - half / (2 * refine);
      if (solid[row * columns + ix / refine]) values.insert(values.end(), elements / triangles, map[row][ix / refine]);
    }
  }
  return values;
}

void convert_to_mesh(Json& root, Json& body) {
  const std::vector<Selection> selections = selections_of(root, body);
  const Layout built = layout_alone(root, body, true, selections);
  for (std::size_t i = 0; i < selections.size(); ++i) {
    const Layout::Actuator& actuator = built.actuators[i];
    *selections[i].json = {{"indices", selections[i].of_nodes ? actuator.nodes : actuator.elements}};
  }

  const Layout::Body shape =
      (body.contains("pose") || body.contains("order") ? layout_alone(root, body, false) : built).bodies[0];
  const std::size_t elements = built.bodies[0].triangles.size();
  for (const char* key : {"E_scale", "fill"}) {
    if (body.contains(key)) body[key] = per_element(body[key], body["pixels"], shape.triangles.size(), elements);
  }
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
  const Scene meshed = with_meshes(scene);
  Scope scope;
  const Value root(meshed, scope);
  read_parameters(root, scope);
  const Value map = root["bodies"][body][key];
  std::vector<double> values(map.size());
  for (int t = 0; t < map.size(); ++t) values[t] = map[t].number();
  return values;
}

}  // namespace pliant::core
