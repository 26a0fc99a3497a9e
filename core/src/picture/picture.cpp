#include "picture/picture.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "picture/palette.hpp"
#include "picture/symbol.hpp"
#include "picture/water.hpp"
#include "simulation/impl.hpp"

namespace pliant::picture {

/// What all the pictures of a simulation share.
struct Stencil {
  std::vector<Skin> skins;
  std::vector<Chains> outlines;  ///< of each body
  std::vector<Chains> seams;     ///< round the rigid pieces of each soft body
  std::vector<Footprint> footprints;
};

namespace {

/// The nodes that only round off a rigid body's arcs. Their fans of thin triangles would blacken its mesh.
std::vector<char> rounding_nodes(const Layout::Body& body) {
  std::vector<char> rounding(body.nodes.size());
  if (body.kind == "soft") return rounding;
  std::vector<int> uses(body.nodes.size());
  for (const core::Triangle& triangle : body.triangles) {
    for (const int node : triangle) ++uses[node];
  }
  for (const core::Segment& edge : body.boundary) {
    if (norm(vector_of(body.nodes[edge[0]]) - vector_of(body.nodes[edge[1]])) >= body.element_size / 3) continue;
    for (const int node : edge) rounding[node] = uses[node] == 2;
  }
  return rounding;
}

Skin skin_of(const Layout& layout, const Layout::Body& body) {
  const bool is_kinematic = body.kind == "kinematic";
  const std::vector<char> rounding = rounding_nodes(body);
  Skin skin;
  std::vector<int> known(layout.materials.size() + 1, -1);  // the key of each material, and last that of the rest
  for (int t = 0; t < std::ssize(body.triangles); ++t) {
    const int material = body.materials[t];
    const bool is_soft = !is_kinematic && body.pieces[t] < 0;
    int& key = is_soft ? known[material] : known.back();
    if (key < 0) {
      key = static_cast<int>(skin.keys.size());
      Skin::Key entry{is_kinematic ? "kinematic" : "rigid", is_kinematic ? inks::kinematic : inks::rigid};
      if (is_soft) {
        const Colour colour = material_colours[material % material_colours.size()];
        entry = {layout.materials[material].empty() ? "soft" : layout.materials[material], {colour, colour}, true};
      }
      skin.keys.push_back(std::move(entry));
    }
    skin.key_of.push_back(key);

    for (int k = 0; k < 3; ++k) {
      const int from = body.triangles[t][k];
      const int to = body.triangles[t][(k + 1) % 3];
      int in_other_half = 0;
      for (int i = 0; i < 3 && body.quadrilaterals; ++i)
        in_other_half += body.triangles[t ^ 1][i] == from || body.triangles[t ^ 1][i] == to;
      // An inner edge runs upwards in one of its two triangles.
      if (from < to && in_other_half < 2 && !rounding[from] && !rounding[to]) skin.wires.push_back(3 * t + k);
    }
  }
  return skin;
}

const Stencil& stencil_of(const Simulation& simulation) {
  std::shared_ptr<const Stencil>& kept = simulation.impl()->stencil;
  if (kept) return *kept;
  const Layout& layout = simulation.layout();
  const auto stencil = std::make_shared<Stencil>();
  std::vector<std::vector<core::Segment>> surfaces;
  for (const Layout::Body& body : layout.bodies) {
    const Skin& skin = stencil->skins.emplace_back(skin_of(layout, body));
    std::vector<int> rigid;
    for (int t = 0; t < std::ssize(body.triangles) && body.kind == "soft"; ++t) {
      if (!skin.key(t).is_soft) rigid.push_back(t);
    }
    stencil->outlines.push_back(chains_of(surfaces.emplace_back(off_axis(layout, body, body.boundary))));
    stencil->seams.push_back(outline_of(body, rigid));
  }
  for (const Layout::Actuator& actuator : layout.actuators)
    stencil->footprints.emplace_back(layout.bodies[actuator.body], surfaces[actuator.body], actuator);
  return *(kept = stencil);
}

std::vector<Item> collider_items(const Layout::Collider& collider, const Vec2& position) {
  Item solid{.layer = Layer::under, .endless = collider.outline.empty(), .ink = inks::collider};
  Path& surface = solid.paths.emplace_back();
  for (const Layout::Point& corner : collider.outline) surface.push_back({position + vector_of(corner)});
  if (solid.endless) surface.push_back({position, -perpendicular(vector_of(collider.normal))});
  surface.push_back(solid.endless ? Spot{position} : surface.front());
  Item edge = solid;
  edge.width = 1.5;
  edge.ink = inks::collider_edge;
  std::vector<Item> items = {solid, edge};
  if (solid.endless) items.push_back(hatching(edge, 8));
  return items;
}

/// They go over every body, so that an overlap can be seen, and thin so as not to hide a thin wall.
Item outline_item(const Chains& chains, const std::vector<Vec2>& nodes, double width, double element_size) {
  return {.paths = paths_along(chains, nodes),
          .width = width,
          .most_width = width * element_size / 4,
          .layer = Layer::regions,
          .ink = inks::outline};
}

/// Returns the largest.
double add_forces(const Points& forces, const std::vector<Vec2>& nodes, std::vector<Item>& items) {
  Item arrows{.width = 1.3, .layer = Layer::forces, .heads = 1, .ink = inks::contact};
  Item dots{.width = 2.6, .layer = Layer::forces, .ink = inks::contact};
  double largest = 0;
  for (int node = 0; node < forces.rows(); ++node) {
    const Vec2 force{forces(node, 0), forces(node, 1)};
    if (force == Vec2{}) continue;
    arrows.paths.push_back({{nodes[node]}, {nodes[node], force}});
    dots.paths.push_back({{nodes[node]}});
    largest = std::max(largest, norm(force));
  }
  if (largest == 0) return 0;
  items.push_back(std::move(dots));
  items.push_back(std::move(arrows));
  return round_up(largest);
}

/// Adds the mirror image of each item, and a centre line.
void add_other_half(Picture& picture) {
  for (Part& part : picture.parts) {
    for (Item item : std::vector(part.items)) {
      if (item.paths.empty() || (item.endless && item.paths[0][0].offset.y == 0)) continue;  // it is its own image
      for (Path& path : item.paths) {
        for (Spot& spot : path) spot = {{-spot.at.x, spot.at.y}, {-spot.offset.x, spot.offset.y}};
        if (item.endless || item.spacing > 0) std::reverse(path.begin(), path.end());  // to keep its left
      }
      part.items.push_back(std::move(item));
    }
  }
  const Item axis{.paths = {{{}, {{}, {0, 1}}}},
                  .width = 0.8,
                  .layer = Layer::regions,
                  .endless = true,
                  .spacing = 18,
                  .tick = {{-6, 0}, {6, 0}},
                  .ink = inks::rest_edge};
  picture.parts.push_back({"colliders", "", {axis}});
}

}  // namespace

const std::vector<Skin>& skins_of(const Simulation& simulation) { return stencil_of(simulation).skins; }

Picture picture_of(const Simulation& simulation, Contents contents) {
  const Layout& layout = simulation.layout();
  const Stencil& stencil = stencil_of(simulation);
  Picture picture;
  for (const Layout::Collider& collider : layout.colliders) {
    const Eigen::Vector2d position = simulation.collider_position(collider.name);
    picture.parts.push_back({"colliders", collider.name, collider_items(collider, {position[0], position[1]})});
  }
  for (std::size_t b = 0; b < layout.bodies.size(); ++b) {
    const Layout::Body& body = layout.bodies[b];
    const Points positions = simulation.positions(body.name);
    std::vector<Vec2>& nodes = picture.nodes.emplace_back();
    for (int i = 0; i < positions.rows(); ++i)
      nodes.push_back(contents.as_built ? vector_of(body.nodes[i]) : Vec2{positions(i, 0), positions(i, 1)});
    std::vector<Item> items;
    if (!stencil.seams[b].empty()) items.push_back(outline_item(stencil.seams[b], nodes, 0.8, body.element_size));
    items.push_back(outline_item(stencil.outlines[b], nodes, 1, body.element_size));
    if (contents.forces) {
      const double largest = add_forces(simulation.contact_forces(body.name), nodes, items);
      picture.largest_force = std::max(picture.largest_force, largest);
    }
    picture.parts.push_back({"bodies", body.name, std::move(items)});
  }
  if (std::vector<Item> water = water_items(simulation, picture.nodes); !water.empty())
    picture.parts.push_back({"fluid", "", std::move(water)});
  for (std::size_t a = 0; a < layout.actuators.size(); ++a) {
    const Layout::Actuator& actuator = layout.actuators[a];
    const auto is_its_own = [&](const Emblem& emblem) { return emblem.type == actuator.type; };
    const Emblem& emblem = *std::find_if(emblems().begin(), emblems().end(), is_its_own);
    Symbol symbol{simulation, actuator, stencil.footprints[a], picture, emblem.ink};
    emblem.draw(symbol);
    picture.parts.push_back({"actuators", actuator.name, std::move(symbol.items)});
  }
  if (layout.axisymmetric) add_other_half(picture);
  return picture;
}

double reach_of(const Skin& skin, std::span<const double> corners, Field field) {
  // Stress is singular at corners, so the highest hundredth is left out, of a sample of a few thousand. The stride
  // meets each corner of a pixel in turn. A contact has few corners, and only those count.
  const bool is_sparse = field == Field::contact_pressure;
  const std::size_t stride = is_sparse ? 1 : 6 * (corners.size() / 18'000) + 1;
  std::vector<double> sizes;
  for (std::size_t i = 0; i < corners.size(); i += stride) {
    if (skin.key(i / 3).is_soft && !(is_sparse && corners[i] == 0)) sizes.push_back(std::abs(corners[i]));
  }
  const double floor = field_scales[static_cast<int>(field)].floor;
  if (sizes.empty()) return floor;
  const auto peak = sizes.end() - 1 - std::ssize(sizes) / 100;
  std::nth_element(sizes.begin(), peak, sizes.end());
  return *peak > floor ? round_up(*peak) : floor;
}

}  // namespace pliant::picture
