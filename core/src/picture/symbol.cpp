#include "picture/symbol.hpp"

#include <algorithm>
#include <utility>

#include "picture/palette.hpp"

namespace pliant::picture {
namespace {

Vec2 unit(const Vec2& v) { return norm(v) > 0 ? v / norm(v) : v; }

Vec2 place_of(const Layout::BodyPoint& point, const auto& nodes) {
  Vec2 sum;
  for (std::size_t i = 0; i < point.nodes.size(); ++i) {
    const auto [x, y] = nodes[point.nodes[i]];
    sum += point.weights[i] * Vec2{x, y};
  }
  return sum;
}

std::vector<Path> closed_paths(Chains loops, const std::vector<Vec2>& nodes) {
  for (std::vector<int>& loop : loops) loop.push_back(loop.front());
  return paths_along(loops, nodes);
}

}  // namespace

std::vector<Path> paths_along(const Chains& chains, const std::vector<Vec2>& nodes) {
  std::vector<Path> paths;
  for (const std::vector<int>& chain : chains) {
    Path& path = paths.emplace_back();
    for (const int node : chain) path.push_back({nodes[node]});
  }
  return paths;
}

Item hatching(Item item, double depth) {
  item.width = 1.1;
  item.spacing = depth;
  item.tick[1] = {0.7 * depth, depth};
  return item;
}

Vec2 Symbol::command(std::string_view key, const Vec2& otherwise) const {
  if (std::find(actuator.commands.begin(), actuator.commands.end(), key) == actuator.commands.end()) return otherwise;
  const Values value = simulation.command_value(actuator.name, key);
  return {value[0], value.size() > 1 ? value[1] : 0};
}

Vec2 Symbol::point() const {
  if (!actuator.points.empty()) return place_of(actuator.points[0], nodes());
  Vec2 middle;
  for (const int node : actuator.nodes) middle += nodes()[node] / static_cast<double>(actuator.nodes.size());
  return middle;
}

Vec2 Symbol::other_end() const {
  return actuator.to_body < 0 ? vector_of(actuator.anchor)
                              : place_of(actuator.to_point, picture.nodes[actuator.to_body]);
}

void Symbol::add(Item item, double strength) {
  item.ink = faded(ink, strength);
  if (!item.paths.empty() || item.spacing > 0) items.push_back(std::move(item));
}

void Symbol::disc(const Vec2& at, double diameter, double strength) {
  add({.paths = {{{at}}}, .width = diameter}, strength);
}

void Symbol::selection(double width, bool halo, double strength) {
  add({.paths = paths_along(footprint.edges, nodes()), .width = width, .halo = halo}, strength);
  // Dots shrink where many lie close together.
  Item dots =
      footprint.loose.size() <= 4 ? Item{.width = 7} : Item{.width = 5, .most_width = body().element_size / 3.5};
  for (const int node : footprint.loose) dots.paths.push_back({{nodes()[node]}});
  add(std::move(dots), strength);
}

void Symbol::clamp() {
  // Hatching all round a body that is held whole would hide what it touches.
  const bool is_whole = actuator.nodes.size() == nodes().size();
  if (!is_whole && !footprint.edges.empty()) add(hatching({paths_along(footprint.edges, nodes())}, 7));
  selection(is_whole ? 1.8 : 2.8, /*halo=*/false);
}

void Symbol::rollers(const Vec2& normal) {
  selection(1.8, /*halo=*/false);
  // They stand on the side that is away from the body, under the nodes that reach furthest that way.
  const Vec2 middle = point();
  double bulk = 0;
  for (const Vec2& node : nodes()) bulk += dot(node - middle, normal);
  const Vec2 out = bulk < 0 ? normal : -normal;
  const Vec2 track = -perpendicular(out);
  Vec2 least{core::infinity, core::infinity};
  Vec2 most = -least;
  for (const int node : actuator.nodes) {
    const Vec2 place{dot(nodes()[node], track), dot(nodes()[node], out)};
    least.x = std::min(least.x, place.x);
    most = {std::max(most.x, place.x), std::max(most.y, place.y)};
  }
  const Vec2 ends[] = {least.x * track + most.y * out, most.x * track + most.y * out};
  const auto line = [&](double height, double overhang) {
    return Path{{ends[0], height * out - overhang * track}, {ends[1], height * out + overhang * track}};
  };
  const Item ground{.paths = {line(10, 12)}, .width = 1.8};
  add(ground);
  add(hatching(ground, 6));
  for (const Vec2& ring : {Vec2{8, 1}, Vec2{5, 0}})
    add({.paths = {line(5, 7)}, .width = ring.x, .spacing = 13, .tick = {{-0.01, 0}, {0.01, 0}}}, ring.y);
}

void Symbol::open_clamp() { selection(1.8, /*halo=*/false, 0.35); }

void Symbol::arrow(const Vec2& way) {
  const Vec2 ahead = unit(way);
  if (ahead == Vec2{}) return;
  // It reaches past the front of the selection, so that it does not vanish along a loaded edge.
  const Vec2 middle = point();
  double front = 0;
  for (const int node : actuator.nodes) front = std::max(front, dot(nodes()[node] - middle, ahead));
  add({.paths = {{{middle}, {middle + front * ahead, 32.0 * ahead}}}, .width = 2.5, .halo = true, .heads = 1});
}

void Symbol::cable(double width) {
  const std::vector<Layout::BodyPoint>& points = actuator.points;
  Path line;
  Item eyelets{.width = 7, .halo = true};
  double length = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    line.push_back({place_of(points[i], nodes())});
    if (i > 0) length += norm(place_of(points[i], body().nodes) - place_of(points[i - 1], body().nodes));
    if (i > 0 && i + 1 < points.size()) eyelets.paths.push_back({line.back()});
  }
  add({.paths = {line}, .width = width, .halo = true});
  add({.paths = {{line.front()}, {line.back()}}, .width = 7, .halo = true});
  // Close eyelets would hide the cable. They are measured at rest, so that they do not flicker.
  eyelets.least_zoom = 18 * static_cast<double>(points.size() - 1) / length;
  add(eyelets);
  add({.paths = eyelets.paths, .width = 3.4, .least_zoom = eyelets.least_zoom}, 0);
}

void Symbol::coil(const Vec2& from, const Vec2& to) {
  constexpr int turns = 18;
  const Vec2 side = perpendicular(unit(to - from));
  const auto along = [&](double share) { return from + (0.15 + 0.7 * share) * (to - from); };
  Path zigzag = {{from}, {along(0)}};
  for (int turn = 0; turn < turns; ++turn)
    zigzag.push_back({along((turn + 0.5) / turns), (turn % 2 ? 7.0 : -7.0) * side});
  for (const Vec2& end : {along(1), to}) zigzag.push_back({end});
  add({.paths = {zigzag}, .width = 2, .halo = true});
  for (const Vec2& end : {from, to}) disc(end, 8);
}

void Symbol::wall(const Vec2& from, const Vec2& at) {
  const Vec2 side = 14.0 * perpendicular(unit(at - from));
  const Item face{.paths = {{{at, side}, {at, -side}}}, .width = 2};
  add(face);
  add(hatching(face, 6));
}

void Symbol::pivot(const Vec2& at) {
  for (const Vec2& ring : {Vec2{17, 0}, Vec2{15, 1}, Vec2{10, 0}, Vec2{5, 1}}) disc(at, ring.x, ring.y);
}

void Symbol::support(const Vec2& at) {
  const Path foot = {{at}, {at, {-10, -18}}, {at, {10, -18}}, {at}};
  const Path base = {{at, {15, -18}}, {at, {-15, -18}}};
  add({{foot}}, 0);
  add({.paths = {foot, base}, .width = 2, .halo = true});
  add(hatching({{base}}, 6));
  disc(at, 12);
  disc(at, 7, 0);
}

void Symbol::shade(double strength) {
  const std::size_t before = items.size();
  for (Path& loop : closed_paths(actuator.loops, nodes())) {
    double area = 0;
    for (std::size_t i = 1; i < loop.size(); ++i) area += cross(loop[i - 1].at - loop[0].at, loop[i].at - loop[0].at);
    // With the material on their left, a wall runs clockwise, and its islands the other way.
    if (area > 0 && items.size() > before) {
      items.back().paths.push_back(std::move(loop));
    } else {
      add({.paths = {loop}, .layer = Layer::under}, strength);
    }
  }
}

void Symbol::rim(double strength, double push) {
  std::vector<core::Segment> surface;
  for (const std::vector<int>& loop : actuator.loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) surface.push_back({loop[i], loop[(i + 1) % loop.size()]});
  }
  const std::vector<Path> loops = paths_along(chains_of(off_axis(simulation.layout(), body(), surface)), nodes());
  add({.paths = loops, .width = 7, .layer = Layer::under}, strength);
  if (push == 0) return;
  Item arrows{
      .paths = loops, .width = 1.3, .layer = Layer::under, .heads = 1, .spacing = 34, .tick = {{0, -19}, {0, -5}}};
  if (push < 0) std::swap(arrows.tick[0], arrows.tick[1]);
  add(std::move(arrows));
}

void Symbol::outline(double width) {
  add({.paths = paths_along(footprint.outline, nodes()), .width = width, .layer = Layer::regions});
}

void Symbol::fibres(const Vec2& way, double length, double width, int heads) {
  constexpr double furthest_apart = 100;  // pixels
  if (way == Vec2{}) return;
  double zoom = 0;
  for (std::size_t level = 0; level < footprint.markers.size(); ++level) {
    Item lines{.width = width, .halo = true, .heads = heads, .least_zoom = zoom};
    zoom = (1 << level) * furthest_apart / footprint.size;
    if (level + 1 < footprint.markers.size()) lines.most_zoom = zoom;
    for (const auto& [element, rest] : footprint.markers[level]) {
      const auto [a, b, c] = body().triangles[element];
      const Vec2 corner = vector_of(body().nodes[a]);
      const Vec2 u = vector_of(body().nodes[b]) - corner;
      const Vec2 v = vector_of(body().nodes[c]) - corner;
      const Vec2 origin = nodes()[a];
      const Vec2 sides[] = {nodes()[b] - origin, nodes()[c] - origin};
      const auto deformed = [&](const Vec2& w) {
        return (cross(w, v) * sides[0] + cross(u, w) * sides[1]) / cross(u, v);
      };
      const Vec2 at = origin + deformed(rest - corner);
      const Vec2 half = length / 2 * unit(deformed(way));
      lines.paths.push_back({{at, -half}, {at, half}});
    }
    add(std::move(lines));
  }
}

void Symbol::field(const Vec2& way) {
  const Vec2 half = 10.0 * unit(way);
  if (half != Vec2{})
    add({.width = 1.2, .layer = Layer::backdrop, .heads = 1, .spacing = 72, .tick = {-half, half}}, 0.3);
}

void Symbol::plain() {
  shade(0.3);
  outline(1.5);
  if (actuator.to_body >= 0) add({.paths = {{{point()}, {other_end()}}}, .width = 2, .halo = true});
  if (actuator.points.empty()) return selection(2.5);
  cable(2);
}

}  // namespace pliant::picture
