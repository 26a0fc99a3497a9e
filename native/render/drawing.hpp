#pragma once

// A picture as a display list, from which every file format is made. Lengths are CSS pixels, 96 to the inch, and y
// runs down.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mesh/mesh.hpp"

namespace pliant::render {

using core::Bounds;
using core::Vec2;
using Colour = std::uint32_t;  ///< 0xRRGGBB
using Path = std::vector<Vec2>;

struct Stroke {
  Colour colour = 0;
  double width = 1;
  std::optional<Colour> halo;  ///< a rim that sets it off from what lies under it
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
  void lines(std::vector<Path> paths, const Stroke& stroke);
  void disc(const Vec2& centre, double radius, Colour colour);
  /// With a head at `to`, and at `from` too if there are two.
  void arrow(const Vec2& from, const Vec2& to, const Stroke& stroke, int heads = 1);
  /// Slanted ticks on the left of the paths, as engineers mark a fixed support.
  void hatch(const std::vector<Path>& paths, double depth, Colour colour);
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

struct PathSample {
  Vec2 at;
  Vec2 tangent;
};
/// Evenly spaced along the paths.
std::vector<PathSample> sample_along(const std::vector<Path>& paths, double spacing);

}  // namespace pliant::render
