#include "render/palette.hpp"

#include <algorithm>
#include <cmath>

#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::render {

Palette Palette::dark() {
  return {.background = 0x12161d,
          .outline = 0xdde3ec,
          .rigid = 0x778295,
          .kinematic = 0x3f4858,
          .collider = 0x222935,
          .error = 0xff7b72,
          .contact = 0xff8a50,
          .pressure = 0x4db8ff,
          .tendon = 0xff6157,
          .active = 0xff77c2,
          .spring = 0x3ad29f,
          .force = 0xffa040,
          .magnet = 0xb68cff,
          .series = {0x56b4e9, 0xe69f00, 0x1fb98c, 0xcc79a7, 0xf0e442, 0xd55e00, 0xdde3ec}};
}

Colour Palette::ink(double share) const { return blend(background, outline, share); }

Colour Palette::curve(int index, int count) const {
  return count <= std::ssize(series) ? series[index] : colour_map("viridis").at(0.1 + 0.8 * index / (count - 1));
}

Colour material_colour(int material) {
  constexpr std::array<Colour, 8> colours = {0xeedd88, 0x44bb99, 0xffaabb, 0xbbcc33,
                                             0xee8866, 0x77aadd, 0x99ddff, 0xaaaa00};
  return colours[material % colours.size()];
}

Colour blend(Colour from, Colour to, double share) {
  Colour mix = 0;
  for (const int shift : {0, 8, 16}) {
    mix |= static_cast<Colour>(std::lround((from >> shift & 255) * (1 - share) + (to >> shift & 255) * share)) << shift;
  }
  return mix;
}

Colour ColourMap::at(double share) const {
  const double shade = std::round((share > 0 ? std::min(share, 1.0) : 0) * (shades - 1));
  const double place = shade / (shades - 1) * static_cast<double>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blend(stops[stop], stops[stop + 1], place - static_cast<double>(stop));
}

const std::vector<ColourMap>& colour_maps() {
  // Samples of viridis and magma (van der Walt and Smith 2015), and of cool-to-warm (Moreland 2009).
  static const std::vector<ColourMap> maps = {
      {"viridis", {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}},
      {"coolwarm", {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb8d0f9, 0xdddddd, 0xf5c4ad, 0xf49a7b, 0xde604d, 0xb40426}},
      {"magma", {0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf}},
      {"grey", {0xf5f5f5, 0xd9d9d9, 0xbdbdbd, 0xa1a1a1, 0x858585, 0x696969, 0x4d4d4d, 0x313131, 0x151515}},
      {"jet", {0x000080, 0x0000ff, 0x0080ff, 0x00ffff, 0x80ff80, 0xffff00, 0xff8000, 0xff0000, 0x800000}},
  };
  return maps;
}

const ColourMap& colour_map(std::string_view name) {
  core::Words names;
  for (const ColourMap& map : colour_maps()) {
    if (map.name == (name == "gray" ? "grey" : name)) return map;
    names.push_back(map.name);
  }
  throw InputError("the colour maps are " + core::list_text(names, "and") + "." + core::suggestion(name, names));
}

}  // namespace pliant::render
