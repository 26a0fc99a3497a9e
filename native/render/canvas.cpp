#include "render/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "render/contours.hpp"
#include "render/polylines.hpp"

namespace pliant::render {
namespace {

constexpr double hatch_spacing = 8;

std::vector<Vec2> projected(const Camera& camera, const std::vector<Layout::Point>& points, const Vec2& offset = {}) {
  std::vector<Vec2> places;
  for (const auto& [x, y] : points) places.push_back(camera.project(offset + Vec2{x, y}));
  return places;
}

/// The part of a half-plane that can be seen: its surface, with the solid on the left, and then the rest.
Path half_plane(const Vec2& origin, const Vec2& normal, const Vec2& size) {
  const double reach = norm(size);
  const Vec2 tangent = left_of(normal);
  const Vec2 offset = 0.5 * size - origin;
  // Whole periods from the origin, so that the hatching slides with the plane.
  const Vec2 start = origin + hatch_spacing * std::round((dot(offset, tangent) - reach) / hatch_spacing) * tangent;
  const Vec2 end = start + 2 * reach * tangent;
  const Vec2 down = -std::max(reach - dot(offset, normal), 0.0) * normal;
  return {start, end, end + down, start + down, start};
}

void draw_collider(Canvas& canvas, const Layout::Collider& collider, const Vec2& position) {
  const Palette& palette = canvas.look.palette;
  Path shape = projected(canvas.camera, collider.outline, position);
  if (!shape.empty()) shape.push_back(shape.front());
  Path surface = shape;
  if (shape.empty()) {
    const Vec2 normal = Camera::flipped({collider.normal[0], collider.normal[1]});
    shape = half_plane(canvas.camera.project(position), normal, canvas.camera.size);
    surface = {shape[0], shape[1]};
  }
  canvas.under.fill({shape}, palette.collider);
  if (collider.outline.empty()) canvas.under.hatch({surface}, hatch_spacing, palette.collider_edge);
  canvas.under.lines({surface}, {palette.collider_edge, 1.5});
}

double shown_fill(const Layout::Body& body, int element) {
  return body.fill.empty() ? 1 : std::round(16 * body.fill[element]) / 16;
}

Colour element_colour(const Canvas& canvas, int index, int element) {
  const Layout::Body& body = canvas.run.layout.bodies[index];
  const Palette& palette = canvas.look.palette;
  if (!is_soft(body, element)) return body.kind == "kinematic" ? palette.kinematic : palette.rigid;
  const std::vector<double>& values = canvas.frame.bodies[index].values;
  const Colour colour =
      values.empty() ? material_colour(body.materials[element]) : canvas.look.scale->colour(values[element]);
  return blend(palette.background, colour, shown_fill(body, element));
}

/// Each shade is laid over all the lower ones, so that no seam can open between them.
void shade_smoothly(Canvas& canvas, int index, const std::vector<int>& soft) {
  const Layout::Body& body = canvas.run.layout.bodies[index];
  const std::vector<double>& values = canvas.frame.bodies[index].values;
  const Scale& scale = *canvas.look.scale;
  const double step = (scale.high - scale.low) / (ColourMap::shades - 1);
  double least = core::infinity;
  std::map<double, std::vector<int>> fills;
  for (const int t : soft) {
    least = std::min({least, values[3 * t], values[3 * t + 1], values[3 * t + 2]});
    if (shown_fill(body, t) < 1) fills[shown_fill(body, t)].push_back(t);
  }
  canvas.bodies.tile(polylines(outline_of(body, soft), canvas.places[index]), scale.colour(least));
  Contours contours(body, soft, values, canvas.places[index]);
  for (int shade = 1; shade < ColourMap::shades; ++shade) {
    const double value = scale.low + shade * step;
    if (value - step / 2 <= least) continue;
    std::vector<Path> paths = contours.above(value - step / 2);
    if (paths.empty()) break;
    canvas.bodies.tile(std::move(paths), scale.colour(value));
  }
  for (const auto& [fill, patch] : fills) {
    canvas.bodies.tile(polylines(outline_of(body, patch), canvas.places[index]), canvas.look.palette.background);
    canvas.bodies.shapes.back().opacity = 1 - fill;
  }
}

void draw_body(Canvas& canvas, int index) {
  const Layout::Body& body = canvas.run.layout.bodies[index];
  const Palette& palette = canvas.look.palette;
  const std::vector<Vec2>& places = canvas.places[index];
  const double element_pixels = body.element_size * canvas.camera.zoom;
  if (canvas.look.rest_shape) {
    const std::vector<Path> rest = polylines(body.boundary, projected(canvas.camera, body.nodes));
    canvas.backdrop.fill(rest, palette.ink(0.07));
    canvas.backdrop.lines(rest, {palette.ink(0.35), 1});
  }

  std::map<Colour, std::vector<int>> shades;
  std::vector<int> smooth;
  std::vector<int> rigid;
  std::vector<Path> edges;
  for (int t = 0; t < std::ssize(body.triangles); ++t) {
    const bool is_smooth = is_soft(body, t) && canvas.frame.bodies[index].values.size() > body.triangles.size();
    (is_smooth ? smooth : shades[element_colour(canvas, index, t)]).push_back(t);
    if (body.kind == "soft" && body.pieces[t] >= 0) rigid.push_back(t);
    for (int k = 0; k < 3 && canvas.look.mesh; ++k) {
      const int from = body.triangles[t][k];
      const int to = body.triangles[t][(k + 1) % 3];
      const auto is_in_other_half = [&](int node) {
        return std::count(body.triangles[t ^ 1].begin(), body.triangles[t ^ 1].end(), node) > 0;
      };
      if (body.quadrilaterals && is_in_other_half(from) && is_in_other_half(to)) continue;
      if (from < to) edges.push_back({places[from], places[to]});  // Draws each inner edge only once.
    }
  }
  if (!smooth.empty()) shade_smoothly(canvas, index, smooth);
  for (const auto& [colour, patch] : shades) canvas.bodies.tile(polylines(outline_of(body, patch), places), colour);
  // A middle grey shows on the light and the dark end of a scale.
  const Colour wire = canvas.look.scale && canvas.look.scale->map->name != "coolwarm" ? 0xb0b0b0 : 0x202020;
  if (!edges.empty()) canvas.bodies.shapes.push_back({std::move(edges), wire, std::min(element_pixels / 10, 0.7), 0.5});

  const double width = std::clamp(element_pixels / 4, 0.6, 1.0);  // It must not hide a thin wall.
  canvas.regions.lines(polylines(outline_of(body, rigid), places), {palette.outline, 0.8 * width});
  canvas.regions.lines(polylines(body.boundary, places), {palette.outline, width});
}

void draw_forces(Canvas& canvas, int body, double longest) {
  const Colour colour = canvas.look.palette.contact;
  const std::vector<Vec2>& forces = canvas.frame.bodies[body].forces;
  for (std::size_t node = 0; node < forces.size(); ++node) {
    if (forces[node] == Vec2{}) continue;
    const Vec2 from = canvas.places[body][node];
    const Vec2 arrow = longest / canvas.look.largest_force * Camera::flipped(forces[node]);
    if (norm(arrow) < 1.5) {
      canvas.over.disc(from, 1.2, colour);
    } else {
      canvas.over.arrow(from, from + arrow, {colour, 1.2});
    }
  }
}

}  // namespace

Layer draw_scene(const Look& look, const RecordedRun& run, const FigureFrame& frame, const Camera& camera,
                 const Vec2& origin, double weight) {
  // It is drawn larger, with lines of the usual size, and then shrunk.
  Canvas canvas{look, run, frame, {camera.size / weight, camera.centre, camera.zoom / weight}};
  for (const FigureFrame::Body& body : frame.bodies) {
    std::vector<Vec2>& places = canvas.places.emplace_back();
    for (const Vec2& node : body.nodes) places.push_back(canvas.camera.project(node));
  }
  const Layout& layout = run.layout;
  for (std::size_t c = 0; c < layout.colliders.size(); ++c)
    draw_collider(canvas, layout.colliders[c], frame.colliders[c]);
  for (int b = 0; b < std::ssize(layout.bodies); ++b) draw_body(canvas, b);
  for (int a = 0; a < std::ssize(layout.actuators) && look.actuators; ++a) draw_actuator(canvas, a);
  for (int b = 0; b < std::ssize(layout.bodies); ++b) draw_forces(canvas, b, force_arrow / weight);

  Layer panel{.clip = Bounds{origin, origin + camera.size}};
  for (Layer* layer : {&canvas.backdrop, &canvas.under, &canvas.bodies, &canvas.regions, &canvas.over}) {
    for (Shape& shape : layer->shapes) {
      shape.width *= weight;
      for (Path& path : shape.paths) {
        for (Vec2& point : path) point = origin + weight * point;
      }
      panel.shapes.push_back(std::move(shape));
    }
  }
  return panel;
}

}  // namespace pliant::render
