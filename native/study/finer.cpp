#include "study/finer.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

namespace pliant::study {
namespace {

using Document = nlohmann::ordered_json;

Document times(const Document& value, double factor) {
  if (value.is_number()) return value.get<double>() * factor;
  return "(" + value.get<std::string>() + ") * " + Document(factor).dump();
}

/// The lists of a scene that go by the numbers of one body's nodes or elements.
struct Numbered {
  std::vector<Document*> nodes;
  std::vector<Document*> elements;
  std::vector<Document*> maps;

  [[nodiscard]] bool empty() const { return nodes.empty() && elements.empty() && maps.empty(); }
  /// Whether each index is a plain number, and no expression.
  [[nodiscard]] bool is_plain() const {
    const auto plain = [](const Document* list) {
      return std::all_of(list->begin(), list->end(), [](const Document& index) { return index.is_number(); });
    };
    return std::all_of(nodes.begin(), nodes.end(), plain) && std::all_of(elements.begin(), elements.end(), plain);
  }
};

/// The members of what is at a JSON pointer, but for notes; none if nothing is there.
std::vector<Document*> members_at(Document& owner, const char* pointer) {
  std::vector<Document*> members;
  const Document::json_pointer place(pointer);
  if (!owner.contains(place)) return members;
  for (const auto& member : owner[place].items()) {
    if (!member.key().starts_with("x-") && member.value().is_object()) members.push_back(&member.value());
  }
  return members;
}

Numbered find_numbered(Document& scene, Document& body) {
  Numbered found;
  const auto note = [](Document& owner, const char* pointer, std::vector<Document*>& lists) {
    if (const Document::json_pointer place(pointer); owner.contains(place)) lists.push_back(&owner[place]);
  };
  for (const char* section : {"/actuators", "/probes"}) {
    for (Document* entry : members_at(scene, section)) {
      if (body["name"] != entry->value("body", "")) continue;
      note(*entry, "/nodes/indices", found.nodes);
      note(*entry, "/elements/indices", found.elements);
    }
  }
  for (Document* region : members_at(body, "/regions")) note(*region, "/elements/indices", found.elements);
  for (Document* group : members_at(body, "/mesh/groups")) {
    note(*group, "/nodes", found.nodes);
    note(*group, "/elements", found.elements);
  }
  for (const char* key : {"E_scale", "fill"}) {
    if (body.contains(key) && !body[key][0].is_array()) found.maps.push_back(&body[key]);
  }
  return found;
}

/// Triangle t becomes 4t … 4t + 3. A new node is in a list if both ends of its edge are.
void quarter(Layout::Body& mesh, const Numbered& numbered) {
  std::map<std::pair<int, int>, int> middles;
  const auto middle = [&](int a, int b) {
    const auto [entry, is_new] = middles.emplace(std::minmax(a, b), static_cast<int>(mesh.nodes.size()));
    if (is_new)
      mesh.nodes.push_back({(mesh.nodes[a][0] + mesh.nodes[b][0]) / 2, (mesh.nodes[a][1] + mesh.nodes[b][1]) / 2});
    return entry->second;
  };
  for (const auto& [a, b, c] : std::exchange(mesh.triangles, {})) {
    const int ab = middle(a, b);
    const int bc = middle(b, c);
    const int ca = middle(c, a);
    mesh.triangles.insert(mesh.triangles.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
  }
  for (Document* list : numbered.nodes) {
    const auto chosen = list->get<std::set<int>>();
    for (const auto& [ends, node] : middles) {
      if (chosen.contains(ends.first) && chosen.contains(ends.second)) list->push_back(node);
    }
  }
  for (Document* list : numbered.elements) {
    for (const Document& element : std::exchange(*list, Document::array())) {
      for (int k = 0; k < 4; ++k) list->push_back(4 * element.get<int>() + k);
    }
  }
  for (Document* map : numbered.maps) {
    for (const Document& value : std::exchange(*map, Document::array())) map->insert(map->end(), 4, value);
  }
}

/// Returns whether it could be done. `built` is scaled and posed, and at order 2 it is quartered already.
bool refine_body(Document& scene, Document& body, Layout::Body built) {
  const Numbered numbered = find_numbered(scene, body);
  const bool is_quadratic = body.value("order", Document(1)) != 1;
  const bool renumbers = body.contains("mesh") && !is_quadratic && numbered.is_plain();
  if (!numbered.empty() && !renumbers) return false;
  if (body.contains("pixels")) {
    body["pixels"]["refine"] = times(body["pixels"].value("refine", Document(1)), 2);
  } else if (body.contains("shape")) {
    body["shape"]["element_size"] = is_quadratic ? built.element_size : built.element_size / 2;
  } else {
    if (!is_quadratic) quarter(built, numbered);
    Document& mesh = body["mesh"];
    mesh["vertices"] = built.nodes;
    mesh["triangles"] = built.triangles;
    if (mesh.contains("element_size")) mesh["element_size"] = times(mesh["element_size"], 0.5);
    mesh.erase("scale");
    body.erase("pose");
  }
  return true;
}

}  // namespace

Scene with_finer_mesh(const Scene& scene, const Layout& layout, std::vector<std::string>& kept) {
  Document document = Document::parse(scene.to_json());
  for (std::size_t b = 0; b < layout.bodies.size(); ++b) {
    if (!refine_body(document, document["bodies"][b], layout.bodies[b])) kept.push_back(layout.bodies[b].name);
  }
  document["contact"]["dhat"] = layout.dhat;
  return Scene::parse(document.dump());
}

Scene with_finer_step(Scene scene, const Layout& layout) {
  scene.set("duration", layout.steps * layout.dt);
  scene.set("dt", layout.dt / 2);
  return scene;
}

Scene with_finer_dhat(Scene scene, const Layout& layout) {
  scene.set("contact.dhat", layout.dhat / 2);
  return scene;
}

}  // namespace pliant::study
