// The .node and .ele files of Shewchuk's Triangle. Boundary markers and the first regional attribute become groups.

#include "files/mesh_builder.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// The numbers after the first on the opening line may be left out.
std::int64_t header_or(Cursor& in, std::string_view what, std::int64_t fallback) {
  return in.at_line_end() ? fallback : in.integer(what);
}

void expect_file_end(Cursor& in, std::int64_t count) {
  if (in.at_end()) return;
  in.word("");
  in.fail("there are more lines than the " + std::to_string(count) + " that the first line counts.");
}

void read_node_file(const File& file, MeshBuilder& mesh) {
  const std::string text = text_of(file);
  Cursor in(text, '#');
  const std::int64_t count = in.integer("the number of vertices");
  const std::int64_t dimension = header_or(in, "the dimension", 2);
  if (dimension != 2 && dimension != 3) in.fail("the dimension must be 2, but is " + std::to_string(dimension) + ".");
  const std::int64_t attributes = header_or(in, "the number of attributes", 0);
  const bool has_markers = header_or(in, "the number of boundary markers", 0) > 0;
  in.rest_of_line();
  for (std::int64_t i = 0; i < count; ++i, in.rest_of_line()) {
    const std::int64_t tag = in.integer("a vertex's number");
    Point3 position{};
    for (int axis = 0; axis < dimension; ++axis) position[axis] = in.on_line("a coordinate").number("a coordinate");
    mesh.add_vertex(in, tag, position);
    for (std::int64_t k = 0; k < attributes && !in.at_line_end(); ++k) in.word("an attribute");
    const std::int64_t marker = has_markers && !in.at_line_end() ? in.integer("a boundary marker") : 0;
    if (marker != 0)
      mesh.add_member(in, mesh.group(in, "boundary " + std::to_string(marker)).nodes, mesh.vertex_count() - 1);
  }
  expect_file_end(in, count);
}

void read_ele_file(const File& file, MeshBuilder& mesh) {
  const std::string text = text_of(file);
  Cursor in(text, '#');
  const std::int64_t count = in.integer("the number of triangles");
  const std::int64_t size = header_or(in, "the number of nodes in a triangle", 3);
  if (size == 4 || size == 10) refuse_as_3d(in, "its elements are tetrahedra");
  if (size != 3 && size != 6) in.fail("a triangle has 3 or 6 nodes, but these have " + std::to_string(size) + ".");
  const bool has_regions = header_or(in, "the number of attributes", 0) > 0;
  in.rest_of_line();
  std::vector<int> nodes(size);
  for (std::int64_t i = 0; i < count; ++i, in.rest_of_line()) {
    in.integer("a triangle's number");
    for (int& node : nodes) node = mesh.vertex(in, in.on_line("a vertex's number").integer("a vertex's number"));
    const int face = mesh.add_face(in, std::span<const int>(nodes).first(3), nodes);
    if (!has_regions || in.at_line_end()) continue;
    const double region = in.number("an attribute");
    if (region == floor(region)) mesh.add_member(in, mesh.group(in, "region " + number_text(region)).elements, face);
  }
  expect_file_end(in, count);
}

}  // namespace

std::string other_triangle_file(const std::string& name) {
  const bool capitals = name.back() == 'E';
  return name.substr(0, name.rfind('.')) +
         (extension_of(name) == ".node" ? (capitals ? ".ELE" : ".ele") : (capitals ? ".NODE" : ".node"));
}

void read_triangle(const File& file, const OpenFile& open, MeshBuilder& mesh) {
  const bool is_node = extension_of(file.name) == ".node";
  const std::string name = other_triangle_file(file.name);
  File other;
  try {
    other = open(name);
  } catch (const InputError& error) {
    throw InputError("Triangle saves a mesh as two files, and the other is " + in_quotes(name) + ": " + error.what());
  }
  reading(name, [&] { return format_of(other); });
  const File& nodes = is_node ? file : other;
  const File& elements = is_node ? other : file;
  reading(nodes.name, [&] { read_node_file(nodes, mesh); });
  reading(elements.name, [&] { read_ele_file(elements, mesh); });
}

}  // namespace pliant::core
