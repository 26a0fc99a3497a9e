#pragma once

#include <cstdint>

namespace pliant::picture {

using Colour = std::uint32_t;  ///< 0xRRGGBB

/// A colour for each theme.
struct Ink {
  Colour light = 0;
  Colour dark = 0;

  [[nodiscard]] constexpr Colour in(bool is_dark) const { return is_dark ? dark : light; }
};

}  // namespace pliant::picture
