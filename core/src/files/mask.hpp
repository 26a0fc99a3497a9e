#pragma once

// From a picture or a grid of numbers to the rows of a body.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "files/file.hpp"

namespace pliant::core {

struct Mask {
  static constexpr char empty = '.';

  int columns = 0;
  int rows = 0;
  std::string paints;          ///< row after row, from the top
  double pixel_aspect = 1;     ///< a pixel's height over its width, as the file has it
  bool is_transposed = false;  ///< the file stores its columns as rows

  [[nodiscard]] int count_solid() const;
};

/// The keys of `pixels` that say how to read an image, but for `columns`.
struct MaskOptions {
  struct Paint {
    char letter = '#';
    std::array<int, 3> colour{};
  };

  bool invert = false;
  bool fill_outlines = false;
  std::optional<double> threshold;
  std::vector<Paint> paints;  ///< if there are none, a colour's hue names it
};

/// At the file's resolution, with at least one pixel of material. Throws FileError.
Mask read_mask(const File& file, const MaskOptions& options, Notes& notes);

/// The 4-connected components of the material and of the empty space, with their nesting depths.
struct Regions {
  explicit Regions(const Mask& mask);

  static constexpr int outside = 0;
  std::vector<int> of_pixel;
  std::vector<int> depths;  ///< per region: the borders between it and the outside, so odd for material
  int chambers = 0;
  int pieces = 0;
};

/// A pixel is material if at least half of its area was, and takes the commonest paint there. Throws InputError.
Mask resample(const Mask& mask, int columns);

/// Says which chambers and pieces a resampling has changed; empty if none.
std::string resampling_warning(const Mask& before, const Regions& regions, const Mask& after);
/// Notes that, and throws InputError if no material is left.
void check_resampling(const Mask& before, const Regions& regions, const Mask& after, Notes& notes);

}  // namespace pliant::core
