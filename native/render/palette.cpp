#include "render/palette.hpp"

#include <algorithm>
#include <cmath>

#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant::render {

Colour Palette::curve(int index, int count) const {
  return count <= std::ssize(inks::series) ? inks::series[index].in(is_dark)
                                           : shade_of(colour_map("viridis"), 0.1 + 0.8 * index / (count - 1));
}

Colour shade_of(const ColourMap& map, double share) {
  const double shade = std::round((share > 0 ? std::min(share, 1.0) : 0) * (shades - 1));
  const double place = shade / (shades - 1) * static_cast<double>(map.stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), map.stops.size() - 2);
  return blend(map.stops[stop], map.stops[stop + 1], place - static_cast<double>(stop));
}

const ColourMap& colour_map(std::string_view name) {
  core::Words names;
  for (const ColourMap& map : picture::colour_maps) {
    if (map.name == (name == "gray" ? "grey" : name)) return map;
    names.push_back(map.name);
  }
  throw InputError("the colour maps are " + core::list_text(names, "and") + "." + core::suggestion(name, names));
}

}  // namespace pliant::render
