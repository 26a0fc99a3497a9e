// Bodies: each element's material, the rigid pieces, and the lumped masses.

#include <utility>

#include "math/interruption.hpp"
#include "model/body_mesh.hpp"
#include "model/names.hpp"
#include "model/selection.hpp"

namespace pliant::core {

Key bodies_key() {
  const Key region =
      Key::object("regions", "Regions", "Region",
                  {
                      elements_key(),
                      Key::reference("material", "Material", "materials").optional().about("Another material there."),
                      Key::flag("rigid", "Rigid"),
                  })
          .list()
          .optional()
          .example(R"({"rigid": false})");
  const std::vector<Key> keys = {
      name_key(),
      Key::choice("kind", "Kind", {"soft", "rigid", "kinematic"}),
      Key::reference("material", "Material", "materials").optional(),
      Key::number("mu", "Friction").at_least(0).otherwise("default").about("Against bodies, not against colliders."),
      Key::whole("order", "Element order", 1, 2)
          .otherwise("auto")
          .rare()
          .about("1 gives three-node triangles, which are too stiff in bending, and 2 six-node ones."),
      pixels_key(),
      mesh_key(),
      shape_key(),
      region,
      pose_key(),
      Key::number("velocity", "Starting velocity", "mm/s").pair().by_default(0).rare(),
      Key::number("omega", "Starting spin", "rad/s").by_default(0).rare(),
      Key::number("E_scale", "Stiffness map")
          .list()
          .in_role("map")
          .above(0)
          .optional()
          .rare()
          .about("Multiplies the modulus: per element, or rows of pixels."),
      Key::number("fill", "Fill map")
          .list()
          .in_role("map")
          .at_least(0)
          .at_most(1)
          .optional()
          .rare()
          .about("It scales the modulus and the mass: per element, or rows of pixels."),
      Key::flag("fill_keeps_mass", "Fill keeps the mass").rare().about("Lets fill scale only the modulus."),
      directional_friction_key(),
  };
  return Key::object("bodies", "Bodies", "Body", keys).one_of({"pixels", "mesh", "shape"}).list();
}

namespace {

int material_named(const ModelBuilder& builder, const Value& name) {
  return read_reference(name, builder.scene["materials"].keys(), "material");
}

/// The unnamed default material is appended to the list when a body first needs it.
int default_material(ModelBuilder& builder) {
  if (builder.materials.empty() || !builder.layout.materials.back().empty()) {
    builder.materials.emplace_back();
    builder.layout.materials.emplace_back();
  }
  return count_of(builder.materials) - 1;
}

/// Rigid triangles that share a node are one piece. Pieces are numbered by their first triangle.
void find_pieces(MeshedBody& body, const std::vector<bool>& rigid) {
  const std::vector<int> roots = connected_components(body.mesh.node_count(), [&](const auto& join) {
    for (int t = 0; t < body.mesh.triangle_count(); ++t) {
      if (!rigid[t]) continue;
      for (const int k : {1, 2}) join(body.mesh.triangles[t][0], body.mesh.triangles[t][k]);
    }
  });
  std::vector<int> piece_of_root(body.mesh.node_count(), -1);
  for (int t = 0; t < body.mesh.triangle_count(); ++t) {
    if (!rigid[t]) continue;
    int& piece = piece_of_root[roots[body.mesh.triangles[t][0]]];
    if (piece < 0) piece = body.piece_count++;
    body.pieces[t] = piece;
  }
}

void read_regions(ModelBuilder& builder, MeshedBody& body) {
  const int count = body.mesh.triangle_count();
  const Value material = body.entry["material"];
  body.materials.assign(count, material ? material_named(builder, material) : default_material(builder));
  std::vector<bool> rigid(count, false);
  for (const Value& region : body.entry["regions"].entries()) {
    if (!region["material"] && !region["rigid"]) region.fail(R"(needs a "material" or "rigid": true.)");
    const std::vector<int> elements = select_elements(builder, body, region["elements"]);
    if (region["material"]) {
      const int other = material_named(builder, region["material"]);
      for (const int t : elements) body.materials[t] = other;
    }
    if (region["rigid"].flag()) {
      for (const int t : elements) rigid[t] = true;
    }
  }
  // A rigid body is one piece even if it is drawn in several parts.
  body.piece_count = body.kind == BodyKind::rigid ? 1 : 0;
  body.pieces.assign(count, body.piece_count - 1);
  if (body.kind == BodyKind::soft) find_pieces(body, rigid);
}

/// Reads `E_scale` or `fill` as one value for each triangle that users see.
std::vector<Real> read_map(const MeshedBody& body, const Value& map) {
  const int count = body.mesh.triangle_count() / body.parts();
  std::vector<Real> values(count, 1.0);
  if (!map) return values;
  const Drawing& drawing = body.drawing;
  if (!body.is_drawn() || map.size() == 0 || !map[0].is_list()) {
    map.expect_list(count, body.is_drawn() ? "one value for each element, or else rows of values, one for each pixel"
                                           : "one value for each triangle");
    for (int t = 0; t < count; ++t) values[t] = map.real_at(t);
    return values;
  }
  map.expect_list(drawing.rows, "one row of values for each row of pixels");
  std::vector<Real> of_pixel(drawing.paints.size());
  for (int iy = 0; iy < drawing.rows; ++iy) {
    const Value row = map[drawing.rows - 1 - iy];
    row.expect_list(drawing.columns, "one value for each column of pixels");
    for (int ix = 0; ix < drawing.columns; ++ix) {
      const int pixel = ix * drawing.rows + iy;
      if (drawing.paints[pixel] != no_paint) of_pixel[pixel] = row.real_at(ix);
    }
  }
  for (int t = 0; t < count; ++t) values[t] = of_pixel[drawing.pixel_of_triangle[t]];
  return values;
}

/// One variable for each value, which the parts of its triangle share.
std::vector<Real> as_variables(const MeshedBody& body, const std::vector<Real>& map) {
  std::vector<Real> variables;
  for (const Real& value : map) variables.insert(variables.end(), body.parts(), variable(value));
  return variables;
}

/// Empty material keeps `min_fill` of its stiffness, and only the square of that of its mass, so that it neither sags
/// nor rings. This is exactly 1 when full, and stays positive despite rounding.
Real share_of_mass(Real fill, Real min_fill) { return fill + (1 - fill) * square(min_fill); }

/// With what a curved side adds beyond its two chords. For a parabola that is a third of the triangle that they span.
Real area_of(const MeshedBody& body, int triangle) {
  const std::vector<Triangle>& triangles = body.mesh.triangles;
  Real area = triangle_area(body.nodes, triangles[triangle]);
  const int k = triangle % 4;
  if (!body.is_quadratic() || k == 3) return area;
  const Triangle* quarters = &triangles[triangle - k];
  for (const int side : {k, (k + 2) % 3}) {
    const int next = (side + 1) % 3;
    area += triangle_area(body.nodes, Triangle{quarters[side][side], quarters[3][side], quarters[next][next]}) / 6;
  }
  return area;
}

void lump_masses(const ModelBuilder& builder, MeshedBody& body) {
  heed_interruption();
  const Mesh& mesh = body.mesh;
  const bool keeps_mass = body.entry["fill_keeps_mass"].flag();
  body.masses.assign(mesh.node_count(), 0);
  body.solid_masses = body.masses;
  for (int t = 0; t < mesh.triangle_count(); ++t) {
    const Real solid = builder.materials[body.materials[t]].density * area_of(body, t) * builder.girth(body, t);
    const Real filled = keeps_mass ? solid : solid * share_of_mass(body.maps.fills[t], builder.min_fill);
    const auto lump = [&](const auto& nodes) {
      for (const int node : nodes) {
        body.masses[node] += filled / count_of(nodes);
        body.solid_masses[node] += solid / count_of(nodes);
      }
    };
    body.is_in_quadrilateral(t) ? lump(body.cell_corners(t)) : lump(mesh.triangles[t]);
  }
  Real mass = 0;
  RealVec2 moment;
  for (int i = 0; i < mesh.node_count(); ++i) {
    mass += body.masses[i];
    moment += body.masses[i] * (body.nodes[i] - body.nodes[0]);
  }
  body.centre_of_mass = body.nodes[0] + moment / mass;
}

Layout::Chamber describe_chamber(const MeshedBody& body, int chamber) {
  Layout::Chamber described{.area = chamber_area(body.mesh, body.walls(), chamber)};
  for (const int loop : body.walls().chambers[chamber]) {
    const Range edges = body.walls().loops[loop].edges;
    std::vector<int>& nodes = described.loops.emplace_back();
    for (int e = edges.first; e < edges.end(); ++e) nodes.push_back(body.walls().edges[e][0]);
  }
  return described;
}

Layout::Body describe(const MeshedBody& body) {
  Layout::Body described{body.name, std::string(body.entry["kind"].word())};
  for (const Vec2& node : body.mesh.nodes) described.nodes.push_back(to_point(node));
  described.triangles = body.mesh.triangles;
  described.boundary = body.boundary.edges;
  described.materials = body.materials;
  described.pieces = body.pieces;
  if (body.entry["fill"]) {
    for (const Real& fill : body.maps.fills) described.fill.push_back(plain(fill));
  }
  described.piece_count = body.piece_count;
  for (int c = 0; c < count_of(body.walls().chambers); ++c) described.chambers.push_back(describe_chamber(body, c));
  for (int t = 0; t < body.mesh.triangle_count(); ++t) described.area += plain(area_of(body, t));
  described.element_size = plain(body.element_size);
  described.quadrilaterals = body.element == ElementKind::quadrilateral;
  return described;
}

void check_total(const Value& entry, double total) {
  if (total <= limits::elements) return;
  entry[entry.alternative()].fail("with this the scene has " + count_text(total) + " elements, and the limit is " +
                                  count_text(limits::elements) +
                                  (entry["shape"] ? R"(. Raise its "element_size".)"
                                                  : R"(. Use a coarser mesh, fewer pixels or a smaller "refine".)"));
}

}  // namespace

void read_bodies(ModelBuilder& builder) {
  const std::vector<Value> entries = builder.scene["bodies"].entries();
  if (entries.empty())
    builder.scene["bodies"].fail(
        R"(the scene has no body. Add one with a "name" and "pixels", a "shape" or a "mesh".)");
  double total = 0;  // checked against the limit before any mesh is allocated
  double hidden = 0;
  for (const Value& entry : entries) {
    const double count = count_elements(entry);
    total += count;
    if (wants_hidden_midsides(entry)) hidden += 3 * count;
    check_total(entry, total);
  }

  double room = limits::elements - total - hidden;
  const bool has_room_for_midsides = room >= 0;
  total = 0;
  std::vector<BodyOf<Real>> records;
  BodyOf<Real> previous;
  for (const Value& entry : entries) {
    MeshedBody body{entry, read_name(entry, names_of(builder.bodies), "body")};
    body.kind = read_option<BodyKind>(entry["kind"]);
    read_body_mesh(builder.scene, body, has_room_for_midsides);
    const int count = body.mesh.triangle_count() / body.parts();
    check_total(entry, total += count);  // a shape's count was an estimate
    read_regions(builder, body);
    // A quadrilateral's one point would miss how the hoop strain varies through a wall that bends.
    if (body.element == ElementKind::quadrilateral && 3 * count <= room &&
        (builder.model.is_axisymmetric || has_confined_layer(builder, body))) {
      add_hidden_midsides(body);
      room -= 3 * count;
    }
    if (builder.model.is_axisymmetric) close_with_axis(body);
    body.maps.scales = as_variables(body, read_map(body, entry["E_scale"]));
    body.maps.fills = as_variables(body, read_map(body, entry["fill"]));

    body.first_node = previous.nodes.end();
    BodyOf<Real> record;
    record.nodes = {previous.nodes.end(), body.mesh.node_count()};
    record.triangles = {previous.triangles.end(), body.mesh.triangle_count()};
    record.edges = {previous.edges.end(), count_of(body.boundary.edges)};
    record.pieces = {previous.pieces.end(), body.piece_count};
    record.kinematic = body.kind == BodyKind::kinematic;
    record.is_soft = body.kind == BodyKind::soft;
    records.push_back(previous = record);
    builder.layout.bodies.push_back(describe(body));
    builder.bodies.push_back(std::move(body));
  }
  if (builder.model.is_axisymmetric) choose_girth(builder);
  for (MeshedBody& body : builder.bodies) lump_masses(builder, body);
  builder.model.bodies = std::move(records);
  builder.model.node_count = previous.nodes.end();
}

}  // namespace pliant::core
