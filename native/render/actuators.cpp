// The symbol of each kind of actuator.

#include <algorithm>
#include <cmath>

#include "render/canvas.hpp"
#include "render/polylines.hpp"

namespace pliant::render {
namespace {

Vec2 mean_of(const Path& points) {
  Vec2 sum;
  for (const Vec2& point : points) sum += point;
  return sum / static_cast<double>(points.size());
}

/// Where a point of a body is, with its nodes at these places.
Vec2 place_of(const Layout::BodyPoint& point, const auto& places) {
  Vec2 sum;
  for (std::size_t i = 0; i < point.nodes.size(); ++i) {
    const auto [x, y] = places[point.nodes[i]];
    sum += point.weights[i] * Vec2{x, y};
  }
  return sum;
}

class ActuatorSymbol {
 public:
  ActuatorSymbol(Canvas& canvas, int index)
      : canvas_(canvas),
        palette_(canvas.look.palette),
        actuator_(canvas.run.layout.actuators[index]),
        body_(canvas.run.layout.bodies[actuator_.body]),
        places_(canvas.places[actuator_.body]),
        commands_(canvas.frame.commands[index]) {}

  void draw() {
    const std::string& type = actuator_.type;
    if (type == "hold") hold();
    if (type == "force") force();
    if (type == "pin") pin();
    if (type == "joint") joint();
    if (type == "pressure") pressure();
    if (type == "tendon") tendon();
    if (type == "spring") spring();
    if (type == "active") active();
    if (type == "magnet") magnet();
  }

 private:
  static constexpr double arrow_reach = 10;
  static constexpr double marker_spacing = 64;

  [[nodiscard]] Vec2 command(std::string_view key) const {
    const auto found = std::find(actuator_.commands.begin(), actuator_.commands.end(), key);
    return found == actuator_.commands.end() ? Vec2{} : commands_[found - actuator_.commands.begin()];
  }
  [[nodiscard]] Stroke haloed(Colour colour, double width) const { return {colour, width, palette_.background}; }
  [[nodiscard]] Vec2 anchor() const { return canvas_.camera.project({actuator_.anchor[0], actuator_.anchor[1]}); }
  [[nodiscard]] Vec2 rest(int node) const { return {body_.nodes[node][0], body_.nodes[node][1]}; }

  /// Dots its nodes that are on no selected edge of the boundary. Returns those edges, with the outside on their left.
  std::vector<Path> mark_selection(Colour colour) {
    const std::vector<int>& nodes = actuator_.nodes;
    const auto is_selected = [&](int node) { return std::binary_search(nodes.begin(), nodes.end(), node); };
    std::vector<core::Segment> edges;
    std::vector<bool> on_edge(places_.size());
    for (const auto& [from, to] : body_.boundary) {
      if (!is_selected(from) || !is_selected(to)) continue;
      edges.push_back({to, from});
      on_edge[from] = on_edge[to] = true;
    }
    const double radius = nodes.size() <= 4 ? 3.5 : std::min(2.5, body_.element_size * canvas_.camera.zoom / 7);
    for (const int node : nodes) {
      if (!on_edge[node] && nodes.size() < places_.size()) canvas_.over.disc(places_[node], radius, colour);
    }
    return polylines(edges, places_);
  }

  void hold() {
    const std::vector<Path> clamped = mark_selection(palette_.outline);
    // Hatching all round a body that is held whole would hide what it touches.
    const bool whole = actuator_.nodes.size() == places_.size();
    if (!whole) canvas_.over.hatch(clamped, 7, palette_.outline);
    canvas_.over.lines(clamped, {palette_.outline, whole ? 1.5 : 2.5});
  }

  void force() {
    const Stroke stroke = haloed(palette_.force, 2.5);
    canvas_.over.lines(mark_selection(palette_.force), stroke);
    const Vec2 direction = unit(Camera::flipped(command("force")));
    if (direction == Vec2{}) return;
    // The arrow reaches past the front of the selection, so that it does not vanish along a loaded edge.
    const Path points = path_through(actuator_.nodes, places_);
    const Vec2 centre = mean_of(points);
    double front = 0;
    for (const Vec2& point : points) front = std::max(front, dot(point - centre, direction));
    canvas_.over.arrow(centre, centre + (front + 22) * direction, stroke);
  }

  void pin() {
    Layer& pen = canvas_.over;
    const Vec2 at = anchor();
    const Path support = {at, at + Vec2{-10, 18}, at + Vec2{10, 18}, at};
    const Path base = {at + Vec2{15, 18}, at + Vec2{-15, 18}};
    pen.fill({support}, palette_.background);
    pen.lines({support, base}, haloed(palette_.spring, 2));
    pen.hatch({base}, 6, palette_.spring);
    pen.disc(at, 6, palette_.spring);
    pen.disc(at, 3.5, palette_.background);
  }

  void joint() {
    const Vec2 at = place_of(actuator_.points[0], places_);
    canvas_.over.disc(at, 7.5, palette_.spring);
    canvas_.over.disc(at, 5, palette_.background);
    canvas_.over.disc(at, 2.5, palette_.spring);
  }

  /// Chambers take a tint that deepens with the pressure. Ambient pressure is a rim of arrows on the outline.
  void pressure() {
    constexpr double half_tint = 10e3;  // Pa
    const double value = command("pressure").x;
    const Colour tint =
        blend(palette_.background, palette_.pressure, 0.15 + 0.55 * std::abs(value) / (std::abs(value) + half_tint));
    std::vector<Path> loops;
    for (const std::vector<int>& loop : actuator_.loops) {
      loops.push_back(path_through(loop, places_));
      loops.back().push_back(loops.back().front());
    }
    if (!actuator_.ambient) return canvas_.under.fill(loops, tint);
    canvas_.under.lines(loops, {tint, 7});
    if (value == 0) return;
    for (const auto& [at, tangent] : sample_along(loops, 34)) {
      const Vec2 near = at - 5.0 * left_of(tangent);
      const Vec2 far = at - 19.0 * left_of(tangent);
      canvas_.under.arrow(value > 0 ? far : near, value > 0 ? near : far, {palette_.pressure, 1.3});
    }
  }

  void tendon() {
    Layer& pen = canvas_.over;
    const std::vector<Layout::BodyPoint>& points = actuator_.points;
    Path eyelets;
    for (const Layout::BodyPoint& point : points) eyelets.push_back(place_of(point, places_));
    const bool pulling = command("tension").x > 0 || command("reel").x > 0;
    pen.lines({eyelets}, haloed(palette_.tendon, pulling ? 2.2 : 1.2));
    for (std::size_t i = 0; i < eyelets.size(); ++i) {
      const bool is_end = i == 0 || i + 1 == eyelets.size();
      // Close eyelets would hide the cable. They are measured at rest, so that none flickers.
      const auto gap = [&](std::size_t k) {
        return canvas_.camera.zoom * norm(place_of(points[k + 1], body_.nodes) - place_of(points[k], body_.nodes));
      };
      if (!is_end && std::max(gap(i - 1), gap(i)) < 18) continue;
      pen.disc(eyelets[i], 4.5, palette_.background);
      pen.disc(eyelets[i], 3.5, palette_.tendon);
      if (!is_end) pen.disc(eyelets[i], 1.7, palette_.background);
    }
  }

  void spring() {
    constexpr int turns = 18;
    Layer& pen = canvas_.over;
    const Vec2 from = place_of(actuator_.points[0], places_);
    const Vec2 to = actuator_.to_body < 0 ? anchor() : place_of(actuator_.to_point, canvas_.places[actuator_.to_body]);
    const Vec2 side = left_of(unit(to - from));
    const auto along = [&](double share) { return from + (0.15 + 0.7 * share) * (to - from); };
    Path zigzag = {from, along(0)};
    for (int turn = 0; turn < turns; ++turn)
      zigzag.push_back(along((turn + 0.5) / turns) + (turn % 2 ? 7.0 : -7.0) * side);
    zigzag.insert(zigzag.end(), {along(1), to});
    pen.lines({zigzag}, haloed(palette_.spring, 2));
    if (actuator_.to_body < 0) {
      const Path wall = {to + 14.0 * side, to - 14.0 * side};
      pen.lines({wall}, {palette_.spring, 2});
      pen.hatch({wall}, 6, palette_.spring);
    }
    for (const Vec2& end : {from, to}) pen.disc(end, 4, palette_.spring);
  }

  /// Double arrows along the fibre, or a cross where there is none. The outline swells as the region works.
  void active() {
    double effort = 0;
    for (const Vec2& stretch : commands_) effort = std::clamp(std::abs(stretch.x - 1) / 0.1, effort, 1.0);
    canvas_.regions.lines(polylines(outline_of(body_, actuator_.elements), places_),
                          {palette_.active, 1.2 + 1.3 * effort});
    const Stroke stroke = haloed(palette_.active, 1.5);
    const double reach = arrow_reach * (1 + 0.3 * effort);
    if (const auto& fibre = actuator_.direction)
      return mark(actuator_.elements, {(*fibre)[0], (*fibre)[1]}, reach, stroke, 2);
    for (const Vec2& axis : {Vec2{1, 0}, Vec2{0, 1}}) mark(actuator_.elements, axis, 0.7 * reach, stroke, 0);
  }

  /// Arrows of the magnetization on the region, and faint ones of the field behind everything.
  void magnet() {
    constexpr double spacing = 72;
    const Vec2 field = arrow_reach * unit(Camera::flipped(command("field")));
    const Vec2 size = canvas_.camera.size;
    for (double x = std::fmod(size.x / 2 - 16, spacing) + 16; x < size.x - 16 && field != Vec2{}; x += spacing) {
      for (double y = std::fmod(size.y / 2 - 16, spacing) + 16; y < size.y - 16; y += spacing) {
        canvas_.backdrop.arrow(Vec2{x, y} - field, Vec2{x, y} + field,
                               {blend(palette_.background, palette_.magnet, 0.3), 1.2});
      }
    }
    canvas_.regions.lines(polylines(outline_of(body_, actuator_.elements), places_), {palette_.magnet, 1.5});
    const auto [x, y] = actuator_.direction.value_or(Layout::Point{});
    if (x != 0 || y != 0) mark(actuator_.elements, {x, y}, arrow_reach, haloed(palette_.magnet, 2), 1);
  }

  [[nodiscard]] Vec2 rest_centre(int element) const {
    const auto [a, b, c] = body_.triangles[element];
    return (rest(a) + rest(b) + rest(c)) / 3.0;
  }

  /// Maps a vector of the rest shape by the element's deformation gradient, into the drawing's coordinates.
  [[nodiscard]] Vec2 deformed(int element, const Vec2& vector) const {
    const auto [a, b, c] = body_.triangles[element];
    const Vec2 u = rest(b) - rest(a);
    const Vec2 v = rest(c) - rest(a);
    return (cross(vector, v) * (places_[b] - places_[a]) + cross(u, vector) * (places_[c] - places_[a])) / cross(u, v);
  }

  /// Bisects the elements until no part is long, and puts an arrow that moves with the material in the middle of each.
  void mark(std::vector<int> elements, const Vec2& direction, double reach, const Stroke& stroke, int heads) {
    Path centres;
    for (const int t : elements) centres.push_back(rest_centre(t));
    const Bounds box = core::bounds_of(centres);
    const Vec2 size = box.high - box.low;
    const Vec2 axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
    const auto is_first = [&](int t) { return dot(rest_centre(t) - box.low, axis) <= dot(size, axis) / 2; };
    if (dot(size, axis) * canvas_.camera.zoom > 1.4 * marker_spacing) {
      const auto cut = std::partition(elements.begin(), elements.end(), is_first);
      mark({elements.begin(), cut}, direction, reach, stroke, heads);
      return mark({cut, elements.end()}, direction, reach, stroke, heads);
    }
    const Vec2 middle = mean_of(centres);
    const auto distance = [&](int t) { return norm(rest_centre(t) - middle); };
    const int nearest =
        *std::min_element(elements.begin(), elements.end(), [&](int a, int b) { return distance(a) < distance(b); });
    const int corner = body_.triangles[nearest][0];
    // The middle of a bent part may lie outside the region.
    const Vec2 at =
        places_[corner] +
        deformed(nearest, (distance(nearest) < body_.element_size ? middle : rest_centre(nearest)) - rest(corner));
    const Vec2 half = reach * unit(deformed(nearest, direction));
    canvas_.over.arrow(at - half, at + half, stroke, heads);
  }

  Canvas& canvas_;
  const Palette& palette_;
  const Layout::Actuator& actuator_;
  const Layout::Body& body_;
  const std::vector<Vec2>& places_;
  const std::vector<Vec2>& commands_;
};

}  // namespace

void draw_actuator(Canvas& canvas, int index) { ActuatorSymbol(canvas, index).draw(); }

}  // namespace pliant::render
