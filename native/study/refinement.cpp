#include "study/refinement.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "mesh/mesh.hpp"

namespace pliant::study {
namespace {

using Document = nlohmann::ordered_json;

Document times(const Document& value, double factor) {
  if (value.is_number()) return value.get<double>() * factor;
  return "(" + value.get<std::string>() + ") * " + Document(factor).dump();
}

/// The lists in a scene that are indexed by, or hold indices of, one body's nodes or elements.
struct IndexLists {
  std::vector<Document*> nodes;
  std::vector<Document*> elements;
  std::vector<Document*> maps;
  bool is_all_groups = true;  ///< at order 2, only groups refer to the mesh as it is written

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

IndexLists find_indexed(Document& scene, Document& body) {
  IndexLists found;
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
  for (const char* key : {"E_scale", "fill"}) {
    if (body.contains(key) && !body[key][0].is_array()) found.maps.push_back(&body[key]);
  }
  found.is_all_groups = found.empty();
  for (Document* group : members_at(body, "/mesh/groups")) {
    note(*group, "/nodes", found.nodes);
    note(*group, "/elements", found.elements);
  }
  return found;
}

/// For an `order` that is an expression: every fourth triangle joins the middles of the three before it.
bool is_of_order_two(const Layout::Body& built) {
  const std::vector<core::Triangle>& parts = built.triangles;
  return parts.size() % 4 == 0 && parts[3] == core::Triangle{parts[0][1], parts[1][2], parts[0][2]};
}

/// Scaled and posed, but without the middle nodes of order 2.
core::Mesh mesh_as_written(const Layout::Body& built, std::size_t vertices, bool is_quadratic) {
  core::Mesh mesh;
  for (std::size_t i = 0; i < vertices; ++i) mesh.nodes.push_back({built.nodes[i][0], built.nodes[i][1]});
  const std::size_t step = is_quadratic ? 1 : 0;
  for (std::size_t t = 0; t < built.triangles.size(); t += 1 + 3 * step) {
    mesh.triangles.push_back({built.triangles[t][0], built.triangles[t + step][1], built.triangles[t + 2 * step][2]});
  }
  return mesh;
}

/// The number that each quarter of a triangle is to have, so that those of a rectangle again come in pairs.
std::vector<int> places_of_quarters(const core::Mesh& mesh, bool has_cells) {
  constexpr int rising[] = {0, 2, 4, 3, 1, 5, 6, 7};
  constexpr int falling[] = {0, 2, 4, 1, 3, 6, 5, 7};
  std::vector<int> places(4 * mesh.triangles.size());
  for (int quarter = 0; quarter < std::ssize(places); ++quarter) {
    const int cell = quarter / 8;
    const auto rises = [&] { return mesh.triangles[2 * cell][0] == mesh.triangles[2 * cell + 1][0]; };
    places[quarter] = has_cells ? 8 * cell + (rises() ? rising : falling)[quarter % 8] : quarter;
  }
  return places;
}

/// Uniform midpoint refinement. A new node is in a list if both ends of its edge are.
void refine_mesh(core::Mesh& mesh, const IndexLists& indexed, bool has_cells) {
  const int first_new = mesh.node_count();
  const std::vector<int> places = places_of_quarters(mesh, has_cells);
  const std::vector<core::Segment> sides = core::subdivide(mesh);
  const std::vector<core::Triangle> quarters = mesh.triangles;
  for (std::size_t q = 0; q < places.size(); ++q) mesh.triangles[places[q]] = quarters[q];
  for (Document* list : indexed.nodes) {
    const auto chosen = list->get<std::set<int>>();
    for (int i = 0; i < std::ssize(sides); ++i) {
      if (chosen.contains(sides[i][0]) && chosen.contains(sides[i][1])) list->push_back(first_new + i);
    }
  }
  for (Document* list : indexed.elements) {
    for (const Document& element : std::exchange(*list, Document::array())) {
      for (int k = 0; k < 4; ++k) list->push_back(places[4 * element.get<int>() + k]);
    }
  }
  for (Document* map : indexed.maps) {
    const Document values = std::exchange(*map, Document::array());
    for (std::size_t q = 0; q < places.size(); ++q) (*map)[places[q]] = values[q / 4];
  }
}

/// Returns whether it could be done.
bool refine_body(Document& scene, Document& body, const Layout::Body& built) {
  const IndexLists indexed = find_indexed(scene, body);
  const bool is_quadratic =
      body.contains("order") && (body["order"].is_number() ? body["order"] == 2 : is_of_order_two(built));
  const bool renumbers = body.contains("mesh") && (!is_quadratic || indexed.is_all_groups) && indexed.is_plain();
  if (!indexed.empty() && !renumbers) return false;
  if (!body.contains("mesh")) {
    Document& source = body[body.contains("pixels") ? "pixels" : "shape"];
    source["refine"] = times(source.value("refine", Document(1)), 2);
  } else {
    Document& mesh = body["mesh"];
    core::Mesh finer = mesh_as_written(built, mesh["vertices"].size(), is_quadratic);
    refine_mesh(finer, indexed, mesh.value("quadrilaterals", false));
    mesh["triangles"] = finer.triangles;
    mesh["vertices"].clear();
    for (const core::Vec2& node : finer.nodes) mesh["vertices"].push_back({node.x, node.y});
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
  // Diff_2D_FEM's reach is wide enough to matter, and follows the mesh.
  const Document contact = document.value("contact", Document::object());
  if (contact.value("law", "auto") != "auto" || contact.contains("kappa") || contact.contains("body_kappa"))
    document["contact"]["dhat"] = layout.dhat;
  return Scene::parse(document.dump());
}

Scene with_finer_step(Scene scene, const Layout& layout) {
  scene.set("duration", layout.steps * layout.dt);
  scene.set("dt", layout.dt / 2);
  // Sub-steps follow their error, which goes as the cube of their length.
  const Document error = Document::parse(scene.to_json()).value("/solver/step_error"_json_pointer, Document(2e-5));
  scene.set("solver.step_error", "(" + (error.is_string() ? error.get<std::string>() : error.dump()) + ") / 8");
  return scene;
}

Scene with_finer_dhat(Scene scene, const Layout& layout) {
  scene.set("contact.dhat", layout.dhat / 2);
  return scene;
}

}  // namespace pliant::study
