// This does without libpng, which the browser's build lacks.

#include "files/framing.hpp"

#include <cmath>

#include "files/cursor.hpp"
#include "pliant/error.hpp"

namespace pliant::core {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

struct Chunk {
  std::string_view whole;  ///< its length, type, data and checksum

  [[nodiscard]] std::string_view type() const { return whole.substr(4, 4); }
  [[nodiscard]] std::string_view data() const { return whole.substr(8, whole.size() - 12); }
};

/// Calls `visit` for each chunk before the pixels, and returns the rest of the file.
std::string_view for_each_header_chunk(std::string_view png, const auto& visit) {
  for (png.remove_prefix(png_signature.size()); png.size() >= 12;) {
    Cursor in(png);
    in.begin_binary(true);
    const std::uint64_t size = in.read_uint(4, "a chunk's length") + 12;
    if (size > png.size() || png.substr(4, 4) == "IDAT") break;
    visit(Chunk{png.substr(0, size)});
    png.remove_prefix(size);
  }
  return png;
}

/// Exif is laid out as TIFF is: a byte order, and the offset of a list of tagged values.
int exif_orientation(std::string_view exif) {
  constexpr std::uint64_t orientation_tag = 0x0112;
  if (!exif.starts_with("MM") && !exif.starts_with("II")) return 1;
  try {
    Cursor in(exif);
    in.begin_binary(exif[0] == 'M');
    in.take(4, "the header");
    in.take(in.read_uint(4, "the list's offset") - 8, "the list");
    for (std::uint64_t left = in.read_uint(2, "the number of tags"); left > 0; --left) {
      const std::uint64_t tag = in.read_uint(2, "a tag");
      in.take(6, "a type and a count");
      const std::uint64_t value = in.read_uint(2, "a value");
      if (tag == orientation_tag && value >= 1 && value <= 8) return static_cast<int>(value);
      in.take(2, "the rest of a value");
    }
  } catch (const InputError&) {  // The pixels are still good.
  }
  return 1;
}

double pixel_aspect_of(std::string_view densities) {
  if (densities.size() != 9) return 1;
  Cursor in(densities);
  in.begin_binary(true);
  const auto across = static_cast<double>(in.read_uint(4, "the pixels in a unit of x"));
  const auto down = static_cast<double>(in.read_uint(4, "the pixels in a unit of y"));
  // Equal densities may differ a little once rounded to whole pixels per metre.
  return across == 0 || down == 0 || std::abs(across - down) < 0.002 * down ? 1 : across / down;
}

}  // namespace

Framing framing_of_png(std::string_view bytes) {
  Framing framing;
  if (!bytes.starts_with(png_signature)) return framing;
  for_each_header_chunk(bytes, [&](const Chunk& chunk) {
    if (chunk.type() == "eXIf") framing.orientation = exif_orientation(chunk.data());
    if (chunk.type() == "pHYs") framing.pixel_aspect = pixel_aspect_of(chunk.data());
  });
  return framing;
}

std::string without_exif(std::string_view bytes) {
  if (!bytes.starts_with(png_signature)) return std::string(bytes);
  std::string png(png_signature);
  const std::string_view rest = for_each_header_chunk(bytes, [&](const Chunk& chunk) {
    if (chunk.type() != "eXIf") png += chunk.whole;
  });
  return png.append(rest);
}

}  // namespace pliant::core
