// Wavefront OBJ: vertices and faces. Objects, groups and materials become groups; all else is passed over.

#include <algorithm>

#include "files/mesh_builder.hpp"
#include "scene/typography.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// Each is written as vertex/texture/normal, and counts back from the last vertex if it is negative.
void read_references(Cursor& in, MeshBuilder& mesh, std::vector<int>& vertices) {
  vertices.clear();
  while (!in.at_line_end()) {
    const std::string_view word = in.word("a vertex's number");
    const std::int64_t number = in.integer_in(word.substr(0, word.find('/')), "a vertex's number");
    vertices.push_back(mesh.vertex(in, number < 0 ? number + mesh.vertex_count() + 1 : number));
  }
}

/// A line `g` lists several names; the others have one, which may hold spaces.
std::vector<Group*> read_group_names(Cursor& in, MeshBuilder& mesh, bool several) {
  std::vector<Group*> groups;
  std::string name;
  while (!in.at_line_end()) {
    name = (several || name.empty() ? "" : name + ' ') + std::string(in.word("a name").substr(0, 256));
    if (name.size() > 1024) in.fail("this name is too long.");
    if (several || in.at_line_end()) groups.push_back(&mesh.group(in, name));
  }
  return groups;
}

/// Unknown keywords are skipped, but skipping a mistyped vertex or face would silently change the mesh.
void refuse_mistyped(const Cursor& in, std::string_view keyword) {
  const std::string typed = normalise_typography(std::string(keyword));
  if (typed.find_first_of("vVfF") != 0 || (typed.size() > 1 && typed.find_first_of(" ,;.-0123456789") != 1)) return;
  in.fail(in_quotes(keyword) + R"( is no keyword. A line starts with "v" or "f", and then a plain space.)");
}

}  // namespace

void read_obj(const File& file, MeshBuilder& mesh) {
  const std::string text = text_of(file);
  Cursor in(text, '#');
  constexpr std::array<std::string_view, 3> group_tags = {"g", "o", "usemtl"};
  std::array<std::vector<Group*>, group_tags.size()> current;
  std::vector<int> vertices;
  for (; !in.at_end(); in.rest_of_line()) {
    const std::string_view keyword = in.word("a keyword");
    if (keyword == "v") {
      Point3 position{in.on_line("x").number("a vertex's x"), in.on_line("y").number("a vertex's y")};
      if (!in.at_line_end()) position[2] = in.number("a vertex's z");
      mesh.add_vertex(in, mesh.vertex_count() + 1, position);
    } else if (keyword == "f") {
      read_references(in, mesh, vertices);
      const int face = mesh.add_face(in, vertices);
      for (const std::vector<Group*>& groups : current) {
        for (Group* group : groups) mesh.add_member(in, group->elements, face);
      }
    } else if (keyword == "l" || keyword == "p") {
      read_references(in, mesh, vertices);
      for (Group* group : current[0]) {
        for (const int vertex : vertices) mesh.add_member(in, group->nodes, vertex);
      }
    } else if (const auto tag = std::find(group_tags.begin(), group_tags.end(), keyword); tag != group_tags.end()) {
      current[tag - group_tags.begin()] = read_group_names(in, mesh, keyword == "g");
    } else {
      refuse_mistyped(in, keyword);
    }
  }
  if (mesh.vertex_count() == 0) throw InputError(R"(this is no OBJ mesh: it has no line of a vertex, "v x y z".)");
}

}  // namespace pliant::core
