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
  constexpr int sides = 24;
  std::vector<Path> discs;
  for (const Path& path : paths) {
    if (path.size() > 1) continue;
    Path& rim = discs.emplace_back();
    for (int i = 0; i <= sides; ++i) {
      const double angle = 2 * std::numbers::pi * (i % sides) / sides;
      rim.push_back(path[0] + stroke.width / 2 * Vec2{std::cos(angle), std::sin(angle)});
    }
  }
  std::erase_if(paths, [](const Path& path) { return path.size() == 1; });
  if (!discs.empty()) fill(std::move(discs), stroke.colour);
  if (!paths.empty()) shapes.push_back({std::move(paths), stroke.colour, stroke.width});
}

void Layer::write(Text text) {
  text.words = output::plain_text(text.words);
  if (!text.words.empty()) texts.push_back(std::move(text));
}

Path rectangle(const Bounds& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
}

std::vector<Path> with_heads(std::vector<Path> paths, double width, int heads) {
  for (std::size_t i = 0, count = paths.size(); i < count; ++i) {
    for (int head = 0; head < heads; ++head) {
      const Vec2 tip = head == 0 ? paths[i].back() : paths[i].front();
      const Vec2 shaft = (head == 0 ? paths[i].end()[-2] : paths[i][1]) - tip;
      const Vec2 back = std::min(2 + 2.5 * width, 0.4 * norm(shaft)) * unit(shaft);
      paths.push_back({tip + back + 0.6 * left_of(back), tip, tip + back - 0.6 * left_of(back)});
    }
  }
  return paths;
}

}  // namespace pliant::render
