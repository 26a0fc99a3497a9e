#include "model/selection.hpp"

#include <set>
#include <utility>

#include "math/interruption.hpp"
#include "mesh/describe.hpp"
#include "model/builder.hpp"
#include "scene/encoding.hpp"

namespace pliant::core {

Key indices_key(const char* name, const char* label, int length) {
  Key key = Key::number(name, label).list(length).example("[0]");
  key.type = Key::Type::whole;
  return key;
}

Key nodes_key() {
  const std::vector<Key> keys = {
      Key::choice("side", "Side", {"left", "right", "top", "bottom"}).about("The nodes furthest that way."),
      Key::place("box", "Corner").pair().in_role("corners").about("Those in a box with these two opposite corners."),
      Key::place("near", "Near").about("The one node nearest to this point."),
      indices_key("indices", "Indices"),
      Key::text("group", "Group").in_role("group").about("A group of the body's mesh."),
  };
  return Key::object("nodes", "Nodes", "NodeSelection", keys)
      .one_of({"side", "box", "near", "indices", "group"})
      .in_role("nodes")
      .otherwise("all")
      .about("Nodes, by their rest positions.");
}

Key elements_key() {
  const std::vector<Key> keys = {
      Key::text("paint", "Paint").in_role("paint").about("A character of the body's rows."),
      Key::place("box", "Corner").pair().in_role("corners").about("Those in a box with these two opposite corners."),
      indices_key("indices", "Indices"),
      Key::text("group", "Group").in_role("group").about("A group of the body's mesh."),
  };
  return Key::object("elements", "Elements", "ElementSelection", keys)
      .one_of({"paint", "box", "indices", "group"})
      .in_role("elements")
      .otherwise("all")
      .about("Elements, by their centres.");
}

namespace {

std::string extent_of(const MeshedBody& body) {
  const Bounds bounds = bounds_of(body.mesh.nodes);
  return in_quotes(body.name) + " reaches from " + describe_point(bounds.low) + " to " + describe_point(bounds.high) +
         ". A number without a unit is in metres.";
}

/// The message for a point that is more than one element away from the body; otherwise empty.
std::string distance_fault(const MeshedBody& body, const Vec2& point, int nearest) {
  const double reach = max(plain(body.element_size), body.edge_lengths.median) + rounding_allowance(body);
  if (norm(body.mesh.nodes[nearest] - point) <= reach) return "";
  const double distance = distance_to_mesh(body.mesh, body.boundary, point);
  if (distance <= reach) return "";
  return "the point " + describe_point(point) + " is " + describe_length(distance) +
         " outside the body. Move it onto the material: " + extent_of(body);
}

std::vector<int> read_indices(const Value& list, int count, std::string_view thing) {
  std::vector<int> indices(list.size());
  if (indices.empty()) list.fail("is empty, so it selects nothing. Add an index, or leave the selection out for all.");
  for (int i = 0; i < count_of(indices); ++i) indices[i] = list.index_at(i, count, thing);
  sort_unique(indices);
  return indices;
}

/// Adds to visible nodes the hidden ones that are between two of them.
std::vector<int> with_midsides(const MeshedBody& body, std::vector<int> nodes) {
  if (!body.hides_midsides) return nodes;
  std::vector<bool> is_in(body.corner_count());
  for (const int node : nodes) is_in[node] = true;
  for (int i = 0; i < count_of(body.halved_sides); ++i) {
    if (is_in[body.halved_sides[i][0]] && is_in[body.halved_sides[i][1]]) nodes.push_back(body.corner_count() + i);
  }
  return nodes;
}

std::vector<int> with_parts(const std::vector<int>& wholes, int parts) {
  std::vector<int> triangles;
  for (const int whole : wholes) {
    for (int part = 0; part < parts; ++part) triangles.push_back(parts * whole + part);
  }
  return triangles;
}

std::vector<int> in_box(const MeshedBody& body, const Value& box, int count, double slack, const auto& place_of) {
  const std::array<Vec2, 2> corners = box.box();
  const double allowance = rounding_allowance(body) + slack;
  return indices_where(count, [&](int i) {
    const Vec2 before = corners[0] - place_of(i);
    const Vec2 after = place_of(i) - corners[1];
    return max(max(before.x, before.y), max(after.x, after.y)) <= allowance;
  });
}

std::vector<int> unless_empty(const MeshedBody& body, const Value& box, std::vector<int> chosen) {
  if (!chosen.empty()) return chosen;
  box.fail_at(0.5 * (box.box()[0] + box.box()[1]), "selects nothing. Move or widen it: " + extent_of(body));
}

std::vector<int> on_side(const MeshedBody& body, const Value& side) {
  const Vec2 outward = read_side(side);
  const int count = body.visible_node_count();
  double furthest = -infinity;
  for (int i = 0; i < count; ++i) furthest = max(furthest, dot(outward, body.mesh.nodes[i]));
  const double least = furthest - rounding_allowance(body);
  return indices_where(count, [&](int i) { return dot(outward, body.mesh.nodes[i]) >= least; });
}

std::vector<int> painted(const MeshedBody& body, const Value& paint) {
  const Value rows = body.entry["pixels"]["rows"];
  if (!rows) paint.fail(R"(only a body drawn in "rows" has paints. Select by "box" or "indices".)");
  const std::string_view letter = paint.text();
  if (letter.empty() || first_character(letter).bytes != letter.size()) {
    paint.fail("must be one character of the body's rows, but is " + in_quotes(letter) + ".");
  }
  const std::uint32_t code = first_character(letter).code;
  const Drawing& drawing = body.drawing;
  std::vector<int> chosen = indices_where(count_of(drawing.pixel_of_triangle),
                                          [&](int t) { return drawing.paints[drawing.pixel_of_triangle[t]] == code; });
  if (!chosen.empty()) return chosen;

  std::set<std::string_view> used;
  for (int i = 0; i < rows.size(); ++i) {
    for (std::string_view row = rows[i].text(); !row.empty(); row.remove_prefix(first_character(row).bytes)) {
      if (row[0] != '.') used.insert(row.substr(0, first_character(row).bytes));
    }
  }
  paint.fail("selects nothing: no pixel is painted " + in_quotes(letter) + ". The paints of " + in_quotes(body.name) +
             " are " + list_text({used.begin(), used.end()}, "and") + ".");
}

Value find_group(const MeshedBody& body, const Value& name) {
  const Value groups = body.entry["mesh"]["groups"];
  if (groups[name.text()]) return groups[name.text()];
  const Words known = groups.keys();
  name.fail(in_quotes(body.name) + " has no group " + in_quotes(name.text()) + "." + suggestion(name.text(), known) +
            (known.empty() ? " Groups come from a mesh file, and it has none at all."
                           : " It has " + list_text(known, "and") + "."));
}

/// A group is of the mesh as it is written, at any order.
std::vector<int> elements_of_group(const MeshedBody& body, const Value& name) {
  const Value elements = find_group(body, name)["elements"];
  if (!elements) name.fail(in_quotes(name.text()) + " has no elements: it is a group of points or curves.");
  const int parts = body.is_quadratic() ? 4 : 1;
  return with_parts(read_indices(elements, body.mesh.triangle_count() / parts, "element"), parts / body.parts());
}

/// The group's nodes and the boundary's midside nodes between them. If it lists no nodes, those of its elements.
/// Hidden ones are left out.
std::vector<int> nodes_of_group(const MeshedBody& body, const Value& name) {
  std::vector<bool> is_in(body.mesh.node_count());
  if (const Value nodes = find_group(body, name)["nodes"]) {
    for (const int node : read_indices(nodes, body.corner_count(), "node")) is_in[node] = true;
    for (const Segment& edge : body.boundary.edges) {
      if (edge[0] < body.corner_count()) continue;
      const auto [a, b] = body.halved_sides[edge[0] - body.corner_count()];
      is_in[edge[0]] = is_in[a] && is_in[b];
    }
  } else {
    for (const int t : with_parts(elements_of_group(body, name), body.parts())) {
      for (const int node : body.mesh.triangles[t]) is_in[node] = true;
    }
  }
  return indices_where(body.visible_node_count(), [&](int i) { return static_cast<bool>(is_in[i]); });
}

/// Counts towards the scene's limits. `pick(method, value)` resolves the selection's one key.
std::vector<int> read_selection(ModelBuilder& builder, const Value& selection, int count, const auto& pick) {
  count_search(builder, count, selection);
  std::vector<int> chosen;
  if (selection) {
    if (!selection.is_object())
      selection.fail("must be an object with one key, " + list_text(selection.key().alternatives) + ".");
    const std::string_view method = selection.alternative();
    chosen = pick(method, selection[method]);
  } else {
    chosen = indices_where(count, [](int) { return true; });
  }
  count_selected(builder, count_of(chosen), selection);
  return chosen;
}

}  // namespace

Vec2 read_side(const Value& side) {
  constexpr Vec2 outwards[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
  return outwards[side.choice()];
}

std::vector<int> select_nodes(ModelBuilder& builder, const MeshedBody& body, const Value& selection) {
  const int count = body.visible_node_count();
  const auto pick = [&](std::string_view method, const Value& value) {
    if (method == "side") return on_side(body, value);
    if (method == "box")
      return unless_empty(body, value,
                          in_box(body, value, count, body.box_slack, [&](int i) { return body.mesh.nodes[i]; }));
    if (method == "indices") return read_indices(value, count, "node");
    if (method == "group") return nodes_of_group(body, value);
    const int nearest = body.node_finder.nearest_to(value.point());
    const std::string fault = distance_fault(body, value.point(), nearest);
    if (!fault.empty()) builder.warn(value, fault);
    return std::vector<int>{nearest};
  };
  return with_midsides(body, read_selection(builder, selection, count, pick));
}

std::vector<int> select_elements(ModelBuilder& builder, const MeshedBody& body, const Value& selection) {
  const int count = body.mesh.triangle_count() / body.parts();
  const auto pick = [&](std::string_view method, const Value& value) {
    if (method == "paint") return painted(body, value);
    if (method == "indices") return read_indices(value, count, "element");
    if (method == "group") return elements_of_group(body, value);
    std::vector<int> chosen = in_box(body, value, count, 0, [&](int t) { return body.centre_of(t); });
    check_box_fit(body, value, chosen);
    return unless_empty(body, value, std::move(chosen));
  };
  return with_parts(read_selection(builder, selection, count, pick), body.parts());
}

std::vector<Real> boundary_shares(const MeshedBody& body, const std::vector<int>& nodes) {
  std::vector<int> places(body.mesh.node_count(), -1);
  for (int i = 0; i < count_of(nodes); ++i) places[nodes[i]] = i;
  std::vector<Real> lengths(nodes.size());
  const auto radius = [&](Real x) { return body.is_axisymmetric ? x : 1; };
  for (const auto& [a, b] : body.boundary.edges) {
    if (places[a] < 0 || places[b] < 0) continue;
    const Real length = norm(body.nodes[b] - body.nodes[a]);
    if (!body.is_quadratic()) {
      for (const int end : {a, b})
        lengths[places[end]] += length / 2 * radius((body.nodes[a].x + body.nodes[b].x + body.nodes[end].x) / 3);
      continue;
    }
    // The integrals of the shape functions, wherever the middle node is along its side.
    const int middle = max(a, b);
    const auto [from, to] = body.halved_sides[middle - body.corner_count()];
    const Real side = norm(body.nodes[middle] - body.nodes[from]) + norm(body.nodes[to] - body.nodes[middle]);
    lengths[places[middle]] += side / 3 * radius(body.nodes[middle].x);
    lengths[places[min(a, b)]] += (4 * length - side) / 6 * radius(body.nodes[min(a, b)].x);
  }
  return lengths;
}

void count_search(ModelBuilder& builder, double count, const Value& place) {
  heed_interruption();
  builder.searched += count;
  if (builder.searched > limits::searched) {
    place.fail("with this, the scene's points and selections search more than the limit of " +
               count_text(limits::searched) + " nodes and elements. Use fewer of them, or a coarser body.");
  }
}

void count_selected(ModelBuilder& builder, int count, const Value& place) {
  builder.selected += count;
  if (builder.selected > limits::selected) {
    place.fail("with this, the scene's selections hold more than the limit of " + count_text(limits::selected) +
               " nodes and elements. Select fewer.");
  }
}

int snap_to_node(const MeshedBody& body, const Vec2& point, const Value& place) {
  const int node = body.node_finder.nearest_to(point);
  const std::string fault = distance_fault(body, point, node);
  if (!fault.empty()) place.fail_at(point, fault);
  return node;
}

int read_node(ModelBuilder& builder, const MeshedBody& body, const Value& at) {
  count_search(builder, body.visible_node_count(), at);
  return snap_to_node(body, at.point(), at);
}

double rounding_allowance(const MeshedBody& body) {
  return 1e-6 * body.edge_lengths.median + 1e-14 * norm(body.mesh.nodes[0]);
}

}  // namespace pliant::core
