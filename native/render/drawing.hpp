#pragma once

// A figure as a list of shapes, from which every file format is made. Lengths are CSS pixels, 96 to the inch, and y
// runs down.

#include <optional>
#include <string>
#include <vector>

#include "mesh/mesh.hpp"
#include "picture/ink.hpp"

namespace pliant::render {

using core::Bounds;
using core::Vec2;
using picture::Colour;
using Path = std::vector<Vec2>;

struct Stroke {
  Colour colour = 0;
  double width = 1;
};

/// A path that ends where it starts is closed. Holes run the other way round.
struct Shape {
  std::vector<Path> paths;
  Colour colour = 0;
  double width = 0;  ///< of its line; with 0 it is filled
  double opacity = 1;
  bool is_tile = false;  ///< It abuts others, and no seam may show between them.
};

enum class Align { left, centre, right };

struct Text {
  std::string words;
  Vec2 at;  ///< on its baseline
  Colour colour = 0;
  Align align = Align::left;
  double size = 12;
  bool bold = false;
};

/// Shapes, and texts over them.
struct Layer {
  void fill(std::vector<Path> paths, Colour colour);
  void tile(std::vector<Path> paths, Colour colour);
  /// A path of one point is a dot.
  void lines(std::vector<Path> paths, const Stroke& stroke);
  void write(Text text);

  std::vector<Shape> shapes;
  std::vector<Text> texts;
  std::optional<Bounds> clip;
};

struct Drawing {
  Vec2 size;
  Colour background = 0xffffff;
  std::string title;
  std::vector<Layer> layers;
};

/// A quarter turn anticlockwise, as it is seen.
inline Vec2 left_of(const Vec2& v) { return {v.y, -v.x}; }
inline Vec2 unit(const Vec2& v) { return norm(v) > 0 ? v / norm(v) : v; }
Path rectangle(const Bounds& box);
inline bool is_closed(const Path& path) { return path.size() > 2 && path.front() == path.back(); }
/// As arrows for a line of this width: with a head at the end of each, or with two heads at either end.
std::vector<Path> with_heads(std::vector<Path> paths, double width, int heads);

}  // namespace pliant::render
