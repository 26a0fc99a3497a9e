#include "render/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "render/contours.hpp"

namespace pliant::render {
namespace {

using picture::Item;

/// As much of an endless line as can be seen. For an area, all that can be seen on its left.
Path extended(const Path& line, const Item& item, const Vec2& view) {
  const Vec2 ahead = unit(line[1] - line[0]);
  const Vec2 to_centre = 0.5 * view - line[0];
  // Whole periods from its start, so that its ticks slide with it.
  const double period = std::max(item.spacing, 1.0);
  const Vec2 start = line[0] + period * std::round((dot(to_centre, ahead) - norm(view)) / period) * ahead;
  const Vec2 end = start + 2 * norm(view) * ahead;
  const Vec2 depth = std::max(dot(to_centre, left_of(ahead)) + norm(view), 0.0) * left_of(ahead);
  return item.width > 0 ? Path{start, end} : Path{start, end, end + depth, start + depth, start};
}

/// Those that can be seen.
std::vector<Path> ticks_of(std::vector<Path> paths, const Item& item, const Vec2& view) {
  if (paths.empty()) {
    const double edge = norm(item.tick[1]);  // A panel has no frame, so none may be cut off.
    for (double y = item.spacing / 2; y < view.y - edge; y += item.spacing)
      paths.push_back({{0, y}, {view.x - edge, y}});
  }
  std::vector<Path> ticks;
  for (const Path& path : paths) {
    double next = item.spacing / 2;
    for (std::size_t i = 1; i < path.size(); next -= norm(path[i] - path[i - 1]), ++i) {
      const Vec2 ahead = unit(path[i] - path[i - 1]);
      const double middle = dot(0.5 * view - path[i - 1], ahead);
      next += item.spacing * std::ceil((std::max(middle - norm(view), 0.0) - next) / item.spacing);
      for (; next < std::min(norm(path[i] - path[i - 1]), middle + norm(view)); next += item.spacing) {
        const auto place = [&](const Vec2& end) {
          return path[i - 1] + (next + end.x) * ahead + end.y * left_of(ahead);
        };
        ticks.push_back({place(item.tick[0]), place(item.tick[1])});
      }
    }
  }
  return ticks;
}

struct Canvas {
  const Look& look;
  const RecordedRun& run;
  const FigureFrame& frame;
  Camera camera;
  Layer pen;

  [[nodiscard]] Colour colour_of(const picture::Ink& ink) const { return ink.in(look.palette.is_dark); }

  [[nodiscard]] std::vector<Vec2> projected(const auto& points, double side) const {
    std::vector<Vec2> places;
    for (const auto& [x, y] : points) places.push_back(camera.project({side * x, y}));
    return places;
  }

  void paint(picture::Layer layer, double offset_scale = 1) {
    for (const picture::Part& part : frame.picture.parts) {
      for (const Item& item : part.items) {
        if (item.layer == layer && look.shows(part) && item.least_zoom <= camera.zoom && camera.zoom < item.most_zoom)
          paint(item, offset_scale);
      }
    }
  }

  void paint(const Item& item, double offset_scale) {
    std::vector<Path> paths;
    for (const picture::Path& spots : item.paths) {
      Path& path = paths.emplace_back();
      for (const auto& [at, offset] : spots) path.push_back(camera.project(at, offset_scale * offset));
      if (item.endless) path = extended(path, item, camera.size);
    }
    if (item.spacing > 0) paths = ticks_of(std::move(paths), item, camera.size);
    if (item.width == 0) return pen.fill(std::move(paths), colour_of(item.ink));
    const double width = std::min(item.width, std::max(item.most_width * camera.zoom, 0.6));
    paths = with_heads(std::move(paths), width, item.heads);
    if (item.halo) pen.lines(paths, {look.palette.background, width + 2});
    pen.lines(std::move(paths), {colour_of(item.ink), width});
  }

  void paint_rest_shape(const Layout::Body& body, double side) {
    const std::vector<Path> outline = polylines(picture::chains_of(body.boundary), projected(body.nodes, side));
    pen.fill(outline, colour_of(inks::rest));
    pen.lines(outline, {colour_of(inks::rest_edge), 1});
  }

  void paint_skin(int index, double side) {
    const Layout::Body& body = run.layout.bodies[index];
    const picture::Skin& skin = run.skins[index];
    const std::vector<double>& values = frame.values[index];
    const std::vector<Vec2> places = projected(frame.picture.nodes[index], side);
    const std::size_t each = values.size() / body.triangles.size();
    std::vector<Colour> colours;
    std::map<Colour, std::vector<int>> patches;
    std::map<double, std::vector<int>> fills;
    std::vector<int> smooth;
    for (int t = 0; t < std::ssize(body.triangles); ++t) {
      const bool is_soft = skin.key(t).is_soft;
      const double fill = body.fill.empty() || !is_soft ? 1 : std::round(16 * body.fill[t]) / 16;
      const double sum = std::accumulate(values.data() + each * t, values.data() + each * (t + 1), 0.0);
      const Colour colour =
          is_soft && each > 0 ? look.scale->colour(sum / static_cast<double>(each)) : colour_of(skin.key(t).ink);
      colours.push_back(blend(look.palette.background, colour, fill));
      (is_soft && each == 3 ? smooth : patches[colours.back()]).push_back(t);
      if (each == 3 && fill < 1) fills[fill].push_back(t);
    }

    const auto tile = [&](const std::vector<int>& patch, Colour colour) {
      pen.tile(polylines(picture::outline_of(body, patch), places), colour);
    };
    if (!smooth.empty()) {
      // Each shade is laid over all the lower ones, so that no seam can open between them.
      const Scale& scale = *look.scale;
      const double step = (scale.high - scale.low) / (shades - 1);
      Contours contours(body, smooth, values, places);
      tile(smooth, scale.colour(contours.least()));
      for (int shade = 1; shade < shades; ++shade) {
        const double value = scale.low + shade * step;
        if (value - step / 2 <= contours.least()) continue;
        std::vector<Path> paths = contours.above(value - step / 2);
        if (paths.empty()) break;
        pen.tile(std::move(paths), scale.colour(value));
      }
    }
    for (const auto& [fill, patch] : fills) {
      tile(patch, look.palette.background);
      pen.shapes.back().opacity = 1 - fill;
    }
    for (const auto& [colour, patch] : patches) tile(patch, colour);
    if (!look.mesh) return;

    std::vector<Path> wires;
    for (const int wire : skin.wires) {
      const auto& corners = body.triangles[wire / 3];
      wires.push_back({places[corners[wire % 3]], places[corners[(wire + 1) % 3]]});
    }
    // A middle grey shows on the light and the dark end of a scale.
    const Colour grey = look.scale && look.scale->map->name != "coolwarm" ? 0xb0b0b0 : 0x202020;
    pen.lines(wires, {grey, std::min(body.element_size * camera.zoom / 10, 0.7)});
    pen.shapes.back().opacity = 0.5;
  }
};

}  // namespace

Layer draw_scene(const Look& look, const RecordedRun& run, const FigureFrame& frame, const Camera& camera,
                 const Vec2& origin, double weight) {
  // It is drawn larger, with lines of the usual size, and then shrunk.
  Canvas canvas{look, run, frame, {camera.size / weight, camera.centre, camera.zoom / weight}};
  canvas.paint(picture::Layer::backdrop);
  const auto for_each_half = [&](const auto& visit) {
    for (int b = 0; b < std::ssize(run.skins); ++b) {
      visit(b, 1);
      if (run.layout.axisymmetric) visit(b, -1);
    }
  };
  if (look.rest_shape) for_each_half([&](int b, double side) { canvas.paint_rest_shape(run.layout.bodies[b], side); });
  canvas.paint(picture::Layer::under);
  for_each_half([&](int b, double side) { canvas.paint_skin(b, side); });
  canvas.paint(picture::Layer::regions);
  canvas.paint(picture::Layer::over);
  if (look.largest_force > 0) canvas.paint(picture::Layer::forces, force_arrow / weight / look.largest_force);

  for (Shape& shape : canvas.pen.shapes) {
    shape.width *= weight;
    for (Path& path : shape.paths) {
      for (Vec2& point : path) point = origin + weight * point;
    }
  }
  canvas.pen.clip = Bounds{origin, origin + camera.size};
  return std::move(canvas.pen);
}

}  // namespace pliant::render
