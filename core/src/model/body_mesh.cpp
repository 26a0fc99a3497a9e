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
  if (pixels["columns"])
    pixels["columns"].fail(R"(only resamples an "image". Use "grid": [columns, rows] or "refine".)");
  for (const std::string_view key : {"invert", "threshold", "fill_outlines", "paints"}) {
    if (pixels[key]) pixels[key].fail(R"(only says how to read an "image". Remove it.)");
  }
  pixels.allow({"size", "center", "rows", "grid", "refine", "diagonals", "image", "columns", "invert", "threshold",
                "fill_outlines", "paints"});
  GridSize size;
  if (pixels.one_key_of({"rows", "grid"}) == "rows") {
    size = measure_rows(pixels["rows"]);
  } else {
    const Value grid = pixels["grid"];
    grid.expect_list(2, "[columns, rows]");
    size = {grid[0].whole_number(1, limits::elements / 2), grid[1].whole_number(1, limits::elements / 2)};
    size.solid = static_cast<double>(size.columns) * size.rows;
  }
  if (pixels["refine"]) size.refine = pixels["refine"].whole_number(1, static_cast<int>(sqrt(limits::elements / 2.0)));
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
  pixels["size"].expect_list(2, "[width, height]");
  const RealVec2 extent{pixels["size"].real_at(0, Domain::positive), pixels["size"].real_at(1, Domain::positive)};
  const RealVec2 center = pixels["center"].real_point_or({});
  PixelGrid grid{size.columns, size.rows, {}, plain(extent), plain(center), size.refine};
  grid.diagonals = read_option<Diagonals>(pixels["diagonals"], {"alternate", "rising"});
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
  const std::string_view source = body.one_key_of({"pixels", "mesh", "shape"});
  if (source == "shape") return estimate_shape_triangles(body);
  if (source == "pixels") {
    const GridSize size = measure_grid(body["pixels"]);
    return 2 * size.solid * square<double>(size.refine);
  }
  const Value mesh = body["mesh"];
  refuse_unread(mesh["file"]);
  mesh.allow({"vertices", "triangles", "groups", "file", "scale", "element_size", "quadrilaterals"});
  for (const std::string_view name : mesh["groups"].keys()) mesh["groups"][name].allow({"nodes", "elements"});
  return mesh["triangles"].size();
}

void read_mesh(const Value& source, MeshedBody& body) {
  const Real scale = source["scale"].real_or(1, Domain::positive);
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
  if (source["quadrilaterals"].flag_or(false)) pair_triangles(mesh, source["quadrilaterals"].path());
}

ElementKind element_of(const Value& body) {
  if (body["order"]) return body["order"].whole_number(1, 2) == 2 ? ElementKind::quadratic : ElementKind::linear;
  // What cannot deform needs no better element.
  if (body["kind"].text_or("soft") != "soft") return ElementKind::linear;
  const bool has_cells = body["pixels"] || body["mesh"]["quadrilaterals"].flag_or(false);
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
  pose.allow({"translation", "angle"});
  const RealVec2 translation = pose["translation"].real_point_or({});
  if (const Real angle = pose["angle"].angle_or_zero(); angle != 0 || !is_constant(angle)) {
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
  body.element_size = mesh["element_size"].real_or(body.hides_midsides ? 2 * edge : edge, Domain::positive);
}

}  // namespace pliant::core
