#pragma once

// A picture's display metadata: its Exif orientation and its pixel aspect ratio.

#include <string>
#include <string_view>

namespace pliant::core {

struct Framing {
  int orientation = 1;      ///< Exif's, from 1 to 8
  double pixel_aspect = 1;  ///< a stored pixel's height over its width
};

/// From a PNG's chunks eXIf and pHYs. As in a viewer, one that is damaged or comes after the pixels has no effect.
Framing framing_of_png(std::string_view bytes);

/// Browsers disagree on whether to apply a PNG's eXIf chunk, so it is stripped. Other files stay as they are.
std::string without_exif(std::string_view bytes);

}  // namespace pliant::core
