#include "files/mask.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "files/raster.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

using Rgb = std::array<int, 3>;

int darkest(const Rgb& c) { return std::min({c[0], c[1], c[2]}); }
int lightest(const Rgb& c) { return std::max({c[0], c[1], c[2]}); }

/// How far a colour is from white, up to 255. Even a pale tint is far.
int ink_of(const Rgb& c) { return std::min(std::max(255 - darkest(c), 2 * (lightest(c) - darkest(c))), 255); }

/// The initial of the hue's name, such as 'R' for red, or '#' for black and grey.
char letter_of(const Rgb& c) {
  const int high = lightest(c);
  const int chroma = high - darkest(c);
  if (chroma < 48) return '#';
  const int hue = high == c[0]   ? (360 + 60 * (c[1] - c[2]) / chroma) % 360
                  : high == c[1] ? 120 + 60 * (c[2] - c[0]) / chroma
                                 : 240 + 60 * (c[0] - c[1]) / chroma;
  constexpr std::pair<int, char> hues[] = {{15, 'R'},  {45, 'O'},  {70, 'Y'}, {165, 'G'},
                                           {195, 'C'}, {260, 'B'}, {335, 'M'}};
  for (const auto& [end, letter] : hues) {
    if (hue < end) return letter;
  }
  return 'R';
}

char nearest_paint(const Rgb& c, const std::vector<MaskOptions::Paint>& paints) {
  const auto distance = [&](const MaskOptions::Paint& paint) {
    int sum = 0;
    for (int k = 0; k < 3; ++k) sum += (paint.colour[k] - c[k]) * (paint.colour[k] - c[k]);
    return sum;
  };
  return std::min_element(paints.begin(), paints.end(), [&](auto& a, auto& b) { return distance(a) < distance(b); })
      ->letter;
}

struct Pixel {
  Pixel(std::string_view rgba, std::size_t index)
      : colour{byte(rgba[4 * index]), byte(rgba[4 * index + 1]), byte(rgba[4 * index + 2])},
        alpha(byte(rgba[4 * index + 3])) {}
  static int byte(char c) { return static_cast<unsigned char>(c); }

  Rgb colour;
  int alpha;
};

/// Where the picture has both transparent and white pixels, the majority on its border decides.
bool has_transparent_background(std::string_view rgba, int columns, int rows) {
  bool has_clear = false;
  bool has_ink = false;
  int votes = 0;
  for (int i = 0; i < columns * rows; ++i) {
    const Pixel pixel(rgba, i);
    const bool clear = pixel.alpha < 128;
    const bool inked = !clear && ink_of(pixel.colour) >= 128;
    has_clear |= clear;
    has_ink |= inked;
    const bool on_border = i < columns || i >= columns * (rows - 1) || i % columns == 0 || (i + 1) % columns == 0;
    if (on_border && !inked) votes += clear ? 1 : -1;
  }
  return has_clear && (!has_ink || votes >= 0);
}

Mask mask_of_picture(std::string_view rgba, int columns, int rows, const MaskOptions& options, Notes& notes) {
  const bool on_clear = has_transparent_background(rgba, columns, rows);
  const double least = 255 * options.threshold.value_or(0.5);
  Mask mask{columns, rows, std::string(static_cast<std::size_t>(columns) * rows, Mask::empty)};
  for (std::size_t i = 0; i < mask.paints.size(); ++i) {
    const auto [colour, alpha] = Pixel(rgba, i);
    const Rgb negative{255 - colour[0], 255 - colour[1], 255 - colour[2]};
    const int strength =
        on_clear ? (options.invert ? 255 - alpha : alpha) : ink_of(options.invert ? negative : colour) * alpha / 255;
    if (strength < least) continue;
    mask.paints[i] = on_clear && options.invert        ? '#'
                     : !options.paints.empty()         ? nearest_paint(colour, options.paints)
                     : on_clear && ink_of(colour) < 64 ? 'W'
                                                       : letter_of(colour);
  }
  // White needs a paint of its own only beside another.
  if (mask.paints.find_first_not_of(".W") == mask.paints.npos && options.paints.empty()) {
    std::replace(mask.paints.begin(), mask.paints.end(), 'W', '#');
  } else if (options.paints.empty() && mask.paints.find('W') != mask.paints.npos) {
    notes.emplace_back(R"(its background is clear, so white is material, with the paint "W".)");
  }
  return mask;
}

Mask mask_of_cells(const Grid& cells, const MaskOptions& options, Notes& notes) {
  const auto [lowest, highest] = std::minmax_element(cells.values.begin(), cells.values.end());
  const bool are_labels =
      std::all_of(cells.values.begin(), cells.values.end(), [](double v) { return v == std::floor(v); });
  if (are_labels && *lowest < 0 && !options.threshold) {
    throw InputError("it holds " + number_text(*lowest) +
                     R"(. Write 0 for empty and 1 for material, or set "threshold".)");
  }
  const bool by_level = !are_labels || options.threshold;
  const double least = by_level ? options.threshold.value_or(0.5) * std::max(*highest, 1.0) : 1;
  if (by_level && !options.threshold) {
    notes.push_back("took values from " + number_text(least) + R"( up as material. Set "threshold" to choose.)");
  }
  Mask mask{cells.columns, cells.rows, std::string(cells.values.size(), Mask::empty)};
  for (std::size_t i = 0; i < cells.values.size(); ++i) {
    const double value = cells.values[i];
    const char letter = cells.letters.empty() ? '\0' : cells.letters[i];
    if ((letter != 0 || value >= least) == options.invert) continue;
    const bool is_digit = !by_level && value >= 2 && value <= 9;
    mask.paints[i] = letter != 0 ? letter : is_digit ? static_cast<char>('0' + static_cast<int>(value)) : '#';
  }
  return mask;
}

/// Several channels are grey or RGB, and then perhaps alpha.
Mask mask_of_array(const NumpyArray& array, const MaskOptions& options, Notes& notes) {
  if (array.channels == 1) return mask_of_cells(array, options, notes);
  const double highest = *std::max_element(array.values.begin(), array.values.end());
  const double white = highest > 255 ? 65535 : highest > 1.5 ? 255 : 1;
  const int colours = array.channels < 3 ? 1 : 3;
  std::string rgba;
  for (std::size_t i = 0; i < array.values.size(); i += array.channels) {
    const auto channel = [&](int k) {
      return static_cast<char>(std::lround(255 * std::clamp(array.values[i + k] / white, 0.0, 1.0)));
    };
    rgba +=
        {channel(0), channel(1 % colours), channel(2 % colours), array.channels > colours ? channel(colours) : '\xff'};
  }
  return mask_of_picture(rgba, array.columns, array.rows, options, notes);
}

/// Exif's orientations from 5 up exchange rows and columns.
Mask apply_framing(Mask stored, const Framing& framing) {
  const int orientation = framing.orientation;
  stored.pixel_aspect = framing.pixel_aspect;
  if (orientation == 1) return stored;
  const bool reverses_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool reverses_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Mask seen =
      orientation < 5 ? stored : Mask{stored.rows, stored.columns, stored.paints, 1 / stored.pixel_aspect, true};
  for (int row = 0; row < stored.rows; ++row) {
    for (int column = 0; column < stored.columns; ++column) {
      const int x = reverses_x ? stored.columns - 1 - column : column;
      const int y = reverses_y ? stored.rows - 1 - row : row;
      seen.paints[seen.is_transposed ? x * seen.columns + y : y * seen.columns + x] =
          stored.paints[row * stored.columns + column];
    }
  }
  return seen;
}

Mask decode_mask(const File& file, const MaskOptions& options, Notes& notes) {
  const Format format = format_of(file);
  if (is_mesh(format)) throw InputError(R"(this is a mesh, not a mask. Give it as "mesh": {"file": …}.)");
  if (format == Format::grid) return mask_of_cells(read_grid(file, true, notes), options, notes);
  if (format == Format::npy) {
    Mask stored = mask_of_array(read_npy(file), options, notes);
    return apply_framing(std::move(stored), {.orientation = 4});  // An array's row 0 is at the bottom.
  }
  if (format == Format::decoded) {
    const auto rows = static_cast<int>(file.bytes.size() / 4 / file.decoded_width);
    check_pixel_count(file.decoded_width, rows);
    return apply_framing(mask_of_picture(file.bytes, file.decoded_width, rows, options, notes), file.decoded_framing);
  }
  const Picture picture = read_png(file);
  return apply_framing(mask_of_picture(picture.rgba, picture.columns, picture.rows, options, notes),
                       framing_of_png(file.bytes));
}

/// Even-odd fill: what one outline encloses is material, what two enclose is a chamber, and so on.
void fill_outlines(Mask& mask) {
  const Regions regions(mask);
  for (std::size_t i = 0; i < mask.paints.size(); ++i) {
    if (regions.depths[regions.of_pixel[i]] % 4 == 2) mask.paints[i] = '#';
  }
}

}  // namespace

int Mask::count_solid() const {
  return static_cast<int>(std::ssize(paints) - std::count(paints.begin(), paints.end(), empty));
}

Mask read_mask(const File& file, const MaskOptions& options, Notes& notes) {
  return reading(file.name, [&] {
    Mask mask = decode_mask(file, options, notes);
    if (mask.count_solid() == 0) {
      throw InputError(
          R"(no pixel is material, which is dark, coloured, opaque on clear, or not 0. Try "invert", or a )"
          R"(lower "threshold".)");
    }
    if (options.fill_outlines) fill_outlines(mask);
    return mask;
  });
}

}  // namespace pliant::core
