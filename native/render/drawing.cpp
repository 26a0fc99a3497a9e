#include "render/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "output/text.hpp"

namespace pliant::render {

void Layer::fill(std::vector<Path> paths, Colour colour) { shapes.push_back({std::move(paths), colour}); }

void Layer::tile(std::vector<Path> paths, Colour colour) {
  shapes.push_back({.paths = std::move(paths), .colour = colour, .is_tile = true});
}

void Layer::lines(std::vector<Path> paths, const Stroke& stroke) {
  if (paths.empty()) return;
  if (stroke.halo) shapes.push_back({paths, *stroke.halo, stroke.width + 2});
  shapes.push_back({std::move(paths), stroke.colour, stroke.width});
}

void Layer::disc(const Vec2& centre, double radius, Colour colour) {
  constexpr int sides = 24;
  Path rim;
  for (int i = 0; i <= sides; ++i) {
    const double angle = 2 * std::numbers::pi * (i % sides) / sides;
    rim.push_back(centre + radius * Vec2{std::cos(angle), std::sin(angle)});
  }
  fill({rim}, colour);
}

void Layer::arrow(const Vec2& from, const Vec2& to, const Stroke& stroke, int heads) {
  const Vec2 along = std::min(2 + 2.5 * stroke.width, 0.4 * norm(to - from)) * unit(to - from);
  const Vec2 across = 0.6 * left_of(along);
  std::vector<Path> paths = {{from, to}};
  if (heads > 0) paths.push_back({to - along + across, to, to - along - across});
  if (heads > 1) paths.push_back({from + along + across, from, from + along - across});
  lines(std::move(paths), stroke);
}

void Layer::hatch(const std::vector<Path>& paths, double depth, Colour colour) {
  std::vector<Path> ticks;
  for (const auto& [at, tangent] : sample_along(paths, depth))
    ticks.push_back({at, at + depth * (left_of(tangent) + 0.7 * tangent)});
  lines(std::move(ticks), {colour, 1.1});
}

void Layer::write(Text text) {
  text.words = output::plain_text(text.words);
  if (!text.words.empty()) texts.push_back(std::move(text));
}

Path rectangle(const Bounds& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
}

std::vector<PathSample> sample_along(const std::vector<Path>& paths, double spacing) {
  constexpr std::size_t most = 20'000;  // A close view leaves most of a long edge outside.
  std::vector<PathSample> found;
  double ahead = spacing / 2;
  for (const Path& path : paths) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      const Vec2 span = path[i] - path[i - 1];
      for (; ahead < norm(span) && found.size() < most; ahead += spacing)
        found.push_back({path[i - 1] + ahead * unit(span), unit(span)});
      ahead -= norm(span);
    }
  }
  return found;
}

}  // namespace pliant::render
