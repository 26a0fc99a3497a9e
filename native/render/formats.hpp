#pragma once

// Encoders of a drawing. `zoom` is raster pixels per drawing pixel. Each throws Error.

#include <functional>
#include <string>
#include <vector>

#include "render/drawing.hpp"

namespace pliant::render {

/// Its texts stay text, for an editor to change.
std::string to_svg(const Drawing& drawing);
std::string to_pdf(const Drawing& drawing);
std::string to_png(const Drawing& drawing, double zoom);

struct Animation {
  int frames = 1;
  double rate = 20;  ///< frames a second
  int colours = 255;
  std::function<Drawing(int frame)> draw;  ///< all of one size
};
std::string to_gif(const Animation& animation, double zoom);

struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;  ///< row after row
};
Raster rasterise(const Drawing& drawing, double zoom);

double text_width(const std::string& words, double size = 12, bool bold = false);

/// The width of the line with which a vector format covers the seams between tiles.
inline constexpr double seam_width = 0.25;

}  // namespace pliant::render
