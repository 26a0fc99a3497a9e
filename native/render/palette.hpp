#pragma once

// The playground's colours (web/src/view/palette.ts), on paper white.

#include <array>
#include <string_view>
#include <vector>

#include "render/drawing.hpp"

namespace pliant::render {

struct Palette {
  Colour background = 0xffffff;
  Colour outline = 0x1c2330;
  Colour rigid = 0x8792a3;
  Colour kinematic = 0xd3d8e0;
  Colour collider = 0xe7eaef;
  Colour collider_edge = 0x7c8798;
  Colour error = 0xc22f27;
  Colour contact = 0xf0561d;
  Colour pressure = 0x1597e5;
  Colour tendon = 0xe5392f;
  Colour active = 0xe0489f;
  Colour spring = 0x0c9466;
  Colour force = 0xe06c00;
  Colour magnet = 0x8a4fe0;
  /// The colour-blind-safe palette of Okabe and Ito (2008), less the yellow.
  std::array<Colour, 7> series = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x1c2330};

  static Palette dark();
  /// From the background, at 0, to the colour of lines and text.
  [[nodiscard]] Colour ink(double share) const;
  /// For one of `count` curves. With more curves than distinct colours, as in a sweep, they follow viridis.
  [[nodiscard]] Colour curve(int index, int count) const;
};

/// Paul Tol's "light" scheme.
Colour material_colour(int material);
Colour blend(Colour from, Colour to, double share);

struct ColourMap {
  /// All that has one shade is drawn as one shape.
  static constexpr int shades = 129;

  std::string_view name;
  std::array<Colour, 9> stops;

  /// From 0 to 1.
  [[nodiscard]] Colour at(double share) const;
};

const std::vector<ColourMap>& colour_maps();
/// Throws InputError.
const ColourMap& colour_map(std::string_view name);

}  // namespace pliant::render
