#include "model/body_mesh.hpp"

#include <algorithm>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/check.hpp"
#include "mesh/describe.hpp"
#include "mesh/pixels.hpp"
#include "model/names.hpp"
#include "scene/encoding.hpp"

namespace pliant::core {

Key pixels_key() {
  const int most = limits::elements / 2;
  const std::vector<Key> keys = {
      Key::number("size", "Size", "mm").pair().above(0).about("Of the whole grid."),
      Key::place("center", "Centre").by_default(0),
      Key::whole("grid", "Columns, rows", 1, most).pair().about("All solid."),
      Key::text("rows", "Rows").list().about(R"(A picture, top row first, in which "." is empty.)"),
      Key::whole("refine", "Refine", 1, static_cast<int>(sqrt(1.0 * most)))
          .by_default(1)
          .about("Splits each pixel n × n."),
      Key::choice("diagonals", "Diagonals", {"alternate", "rising"}).rare().about("How pixels are cut into triangles."),
      Key::text("image", "Image").about("A PNG, .npy, CSV or text file, relative to the scene."),
      Key::whole("columns", "Columns", 1, most)
          .optional()
          .needs("image")
          .about("It resamples the image to this width."),
      Key::flag("invert", "Invert").needs("image").about("It says that the image is light on dark."),
      Key::number("threshold", "Threshold")
          .above(0)
          .at_most(1)
          .otherwise("0.5")
          .needs("image")
          .about("It is how dark or opaque material is."),
      Key::flag("fill_outlines", "Fill outlines").needs("image").about("It says that the image is a line drawing."),
      Key::table("paints", "Paints", Key::text("", "Colour"))
          .needs("image")
          .about(R"(It gives each paint's colour, such as "L": "#ff8800".)"),
  };
  return Key::object("pixels", "Pixels", "Pixels", keys).one_of({"rows", "grid", "image"});
}

Key mesh_key() {
  const Key group = Key::object(
      "", "Group", "Group", {indices_key("nodes", "Nodes").optional(), indices_key("elements", "Elements").optional()});
  const std::vector<Key> keys = {
      Key::number("vertices", "Vertices", "m").pair().list().in_role("coordinates"),
      indices_key("triangles", "Triangles", 3).list().optional().needs("vertices"),
      Key::number("scale", "Scale", "m").above(0).by_default(1).about("Multiplies the coordinates."),
      Key::number("element_size", "Element size", "mm")
          .above(0)
          .otherwise("auto")
          .rare()
          .about("By default, the median boundary edge."),
      Key::text("file", "File").about("A Gmsh, OBJ or Triangle file, relative to the scene."),
      Key::flag("quadrilaterals", "Pairs are rectangles")
          .rare()
          .about("Triangles 2k and 2k + 1 then act as a pixel does."),
      Key::table("groups", "Groups", group).needs("vertices").rare().about("They are named selections."),
  };
  return Key::object("mesh", "Mesh", "Mesh", keys).one_of({"vertices", "file"});
}

Key pose_key() {
  const std::vector<Key> keys = {
      Key::number("translation", "Move by", "mm").pair().by_default(0),
      Key::number("angle", "Turn by", "°").by_default(0).about("About the centroid."),
  };
  return Key::object("pose", "Pose", "Placement", keys).optional().rare().about("Moves the rest shape.");
}

namespace {

struct GridSize {
  int columns = 0;
  int rows = 0;
  int refine = 1;
  double solid = 0;  ///< pixels, before `refine`
};

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

GridSize measure_rows(const Value& rows) {
  GridSize size{0, rows.size()};
  for (int i = 0; i < size.rows; ++i) {
    const std::string_view row = rows[i].text();
    const auto length = static_cast<int>(std::count_if(row.begin(), row.end(), starts_character));
    if (i == 0) size.columns = length;
    if (length != size.columns) {
      rows[i].fail("has " + count_text(length) + " pixels, but the first row has " + count_text(size.columns) +
                   ". Fill short rows with \".\", which is empty.");
    }
    size.solid += length - static_cast<double>(std::count(row.begin(), row.end(), '.'));
  }
  if (size.solid == 0) rows.fail(R"(has no material. "." is empty; draw with any other character, such as "#".)");
  return size;
}

/// Scene::read_files replaces each file name by the file's contents, so a name that remains was never read.
void refuse_unread(const Value& file) {
  if (!file) return;
  file.fail("names the file " + in_quotes(file.text()) +
            R"(, but this scene came without its files. Put them into it with "pliant pack SCENE".)");
}

GridSize measure_grid(const Value& pixels) {
  refuse_unread(pixels["image"]);
  GridSize size;
  if (pixels.alternative() == "rows") {
    size = measure_rows(pixels["rows"]);
  } else {
    const Value grid = pixels["grid"];
    grid.expect_list(2, "[columns, rows]");
    size = {grid[0].whole_number(), grid[1].whole_number()};
    size.solid = static_cast<double>(size.columns) * size.rows;
  }
  size.refine = pixels["refine"].whole_number();
  return size;
}

std::vector<std::uint32_t> read_paints(const Value& rows, const GridSize& size) {
  std::vector<std::uint32_t> paints(static_cast<std::size_t>(size.columns) * size.rows, '#');
  for (int iy = 0; rows && iy < size.rows; ++iy) {
    std::string_view row = rows[size.rows - 1 - iy].text();
    for (int ix = 0; ix < size.columns; ++ix) {
      const Character paint = first_character(row);
      paints[ix * size.rows + iy] = paint.code;
      row.remove_prefix(paint.bytes);
    }
  }
  return paints;
}

void read_pixels(const Value& pixels, MeshedBody& body) {
  const GridSize size = measure_grid(pixels);
  const double cells = square<double>(size.refine) * size.columns * size.rows;
  if (cells > limits::pixels) {
    pixels.fail("has " + count_text(cells) + " pixels, and the limit is " + count_text(limits::pixels) +
                ". Trim the empty rows and columns.");
  }
  const RealVec2 extent = pixels["size"].real_point("[width, height]");
  const RealVec2 center = pixels["center"].real_point();
  PixelGrid grid{size.columns, size.rows, {}, plain(extent), plain(center), size.refine};
  grid.diagonals = read_option<Diagonals>(pixels["diagonals"]);
  std::vector<std::uint32_t> paints = read_paints(pixels["rows"], size);
  for (const std::uint32_t paint : paints) grid.solid.push_back(paint != no_paint);

  PixelMesh meshed = mesh_pixels(grid);
  body.mesh = std::move(meshed.mesh);
  body.drawing = {size.columns, size.rows, std::move(paints), std::move(meshed.pixel_of_triangle)};
  body.element_size = extent.x / (size.columns * size.refine);
  body.nodes.reserve(body.mesh.nodes.size());
  for (const Vec2& node : body.mesh.nodes) {
    const Vec2 offset = node - grid.center;
    body.nodes.push_back(
        with_value(center + RealVec2{offset.x / grid.size.x * extent.x, offset.y / grid.size.y * extent.y}, node));
  }
}

/// Before subdivision for `order` 2.
double count_triangles(const Value& body) {
  const std::string_view source = body.alternative();
  if (source == "shape") return estimate_shape_triangles(body);
  if (source == "pixels") {
    const GridSize size = measure_grid(body["pixels"]);
    return 2 * size.solid * square<double>(size.refine);
  }
  const Value mesh = body["mesh"];
  refuse_unread(mesh["file"]);
  return mesh["triangles"].size();
}

void read_mesh(const Value& source, MeshedBody& body) {
  const Real scale = source["scale"].real();
  const Value vertices = source["vertices"];
  const Value triangles = source["triangles"];
  Mesh& mesh = body.mesh;
  mesh.nodes.resize(vertices.size());
  mesh.triangles.resize(triangles.size());
  if (mesh.node_count() < 3) vertices.fail("needs at least three vertices, each [x, y].");
  for (int i = 0; i < mesh.node_count(); ++i) {
    body.nodes.push_back(scale * vertices[i].real_point());
    mesh.nodes[i] = plain(body.nodes[i]);
  }
  for (int t = 0; t < mesh.triangle_count(); ++t) {
    heed_interruption();
    const Value triangle = triangles[t];
    triangle.expect_list(3, "the indices of its vertices");
    for (int k = 0; k < 3; ++k) mesh.triangles[t][k] = triangle.index_at(k, mesh.node_count(), "vertex");
  }
  check_mesh(mesh, source.path());
  if (source["quadrilaterals"].flag()) pair_triangles(mesh, source["quadrilaterals"].path());
}

ElementKind element_of(const Value& body) {
  if (body["order"]) return body["order"].whole_number() == 2 ? ElementKind::quadratic : ElementKind::linear;
  // What cannot deform needs no better element.
  if (body["kind"].word() != "soft") return ElementKind::linear;
  const bool has_cells = body["pixels"] || body["mesh"]["quadrilaterals"].flag();
  return has_cells ? ElementKind::quadrilateral : ElementKind::quadratic;
}

/// Far from the origin, floating-point coordinates are too coarse to resolve a small element.
void check_resolved(const MeshedBody& body) {
  heed_interruption();
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    const auto [a, b, c] = body.mesh.triangles[t];
    const std::vector<Vec2>& nodes = body.mesh.nodes;
    const double span = max(norm(nodes[b] - nodes[a]), norm(nodes[c] - nodes[a]));
    if (triangle_area(body.mesh, t) > max(1e-12 * span * norm(nodes[a]), square(limits::smallest))) continue;
    body.entry.fail("triangle " + std::to_string(t) + ", at " + describe_point(nodes[a]) +
                    ", is too small or too far from the origin to compute with. Lengths are in metres.");
  }
}

/// For each quarter of a triangle, the whole one's value.
std::vector<int> quartered(const std::vector<int>& values) {
  std::vector<int> quarters;
  for (const int value : values) quarters.insert(quarters.end(), 4, value);
  return quarters;
}

void trace_boundary(MeshedBody& body) {
  body.boundary = find_boundary(body.mesh);
  body.edge_lengths = boundary_edge_lengths(body.mesh.nodes, body.boundary);
}

}  // namespace

void apply_pose(const Value& pose, MeshedBody& body) {
  const RealVec2 translation = pose["translation"].real_point();
  if (const Real angle = pose["angle"].angle(); angle != 0 || !is_constant(angle)) {
    const RealVec2 centroid = centroid_of(body.nodes, body.mesh.triangles);
    const Matrix2<Real> turn = rotation(angle);
    for (RealVec2& node : body.nodes) {
      const RealVec2 turned = centroid + turn * (node - centroid);
      node = angle == 0 ? with_value(turned, plain(node)) : turned;
    }
  }
  for (int i = 0; i < body.mesh.node_count(); ++i) body.mesh.nodes[i] = plain(body.nodes[i] += translation);
}

void make_quadratic(MeshedBody& body) {
  body.halved_sides = subdivide(body.mesh);
  for (const auto& [a, b] : body.halved_sides) body.nodes.push_back(0.5 * (body.nodes[a] + body.nodes[b]));
  if (body.hides_midsides) return;
  body.drawing.pixel_of_triangle = quartered(body.drawing.pixel_of_triangle);
  body.element_size = body.element_size / 2;
}

void add_hidden_midsides(MeshedBody& body) {
  body.element = ElementKind::quadratic;
  body.hides_midsides = true;
  make_quadratic(body);
  trace_boundary(body);
  body.materials = quartered(body.materials);
  body.pieces = quartered(body.pieces);
}

double count_elements(const Value& body) {
  const double triangles = count_triangles(body);
  return element_of(body) == ElementKind::quadratic && !wants_hidden_midsides(body) ? 4 * triangles : triangles;
}

bool wants_hidden_midsides(const Value& body) {
  return body["mesh"] && !body["order"] && element_of(body) == ElementKind::quadratic;
}

Mesh MeshedBody::visible_mesh() const {
  Mesh visible{{mesh.nodes.begin(), mesh.nodes.begin() + visible_node_count()}};
  for (int t = 0; t < mesh.triangle_count() / parts(); ++t) visible.triangles.push_back(corners_of(t));
  return visible;
}

Triangle MeshedBody::corners_of(int visible) const {
  const int t = visible * parts();
  if (!hides_midsides) return mesh.triangles[t];
  return {mesh.triangles[t][0], mesh.triangles[t + 1][1], mesh.triangles[t + 2][2]};
}

Vec2 MeshedBody::centre_of(int visible) const {
  if (is_drawn()) return pixel_centre(mesh, visible * parts(), is_quadratic());
  const auto [a, b, c] = corners_of(visible);
  return (mesh.nodes[a] + mesh.nodes[b] + mesh.nodes[c]) / 3.0;
}

void read_body_mesh(const Value& scene, MeshedBody& body, bool has_room_for_midsides) {
  body.element = element_of(body.entry);
  if (wants_hidden_midsides(body.entry)) {
    body.hides_midsides = has_room_for_midsides;
    if (!has_room_for_midsides) body.element = ElementKind::linear;
  }
  const Value mesh = body.entry["mesh"];
  if (mesh) {
    read_mesh(mesh, body);
  } else if (body.entry["shape"]) {
    read_body_shape(scene, body);
  } else {
    read_pixels(body.entry["pixels"], body);
  }
  check_resolved(body);
  if (body.entry["pose"] && !body.entry["shape"]) {
    apply_pose(body.entry["pose"], body);
    check_resolved(body);
  }
  if (body.is_quadratic() && body.halved_sides.empty()) make_quadratic(body);
  body.node_finder = NodeFinder({body.mesh.nodes.begin(), body.mesh.nodes.begin() + body.visible_node_count()});
  trace_boundary(body);
  if (!mesh) return;
  const Real edge = boundary_edge_lengths(body.nodes, body.boundary).median;
  body.element_size = mesh["element_size"].real_or(body.hides_midsides ? 2 * edge : edge);
}

}  // namespace pliant::core
