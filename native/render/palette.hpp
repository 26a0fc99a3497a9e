#pragma once

// The core's inks in one theme, and its colour maps in steps.

#include <string_view>

#include "picture/palette.hpp"
#include "render/drawing.hpp"

namespace pliant::render {

namespace inks = picture::inks;
using picture::blend;
using picture::ColourMap;

struct Palette {
  bool is_dark = false;
  Colour background = inks::paper.in(is_dark);
  Colour outline = inks::outline.in(is_dark);

  /// From the background, at 0, to the colour of lines and text.
  [[nodiscard]] Colour ink(double share) const { return blend(background, outline, share); }
  /// For one of `count` curves. With more curves than distinct colours, as in a sweep, they follow viridis.
  [[nodiscard]] Colour curve(int index, int count) const;
};

/// Of a colour map. All that has one shade is drawn as one shape.
inline constexpr int shades = 129;
/// From 0 to 1.
Colour shade_of(const ColourMap& map, double share);

/// Throws InputError.
const ColourMap& colour_map(std::string_view name);

}  // namespace pliant::render
