#include <cgif.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <unordered_map>

#include "pliant/error.hpp"
#include "render/formats.hpp"

namespace pliant::render {
namespace {

constexpr int sampled_frames = 6;
constexpr int closing_pause = 60;  ///< hundredths of a second

int distance_squared(Colour a, Colour b) {
  int sum = 0;
  for (const int shift : {0, 8, 16}) {
    const int difference = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
    sum += difference * difference;
  }
  return sum;
}

/// One palette for all frames, so that nothing flickers. Farthest-point selection (Gonzalez 1985), weighted by pixel
/// count: each next colour is the worst approximated so far, so flat areas keep theirs exactly.
std::vector<Colour> choose_palette(const Animation& animation, double zoom) {
  std::unordered_map<Colour, int> counts;
  const int samples = std::min(sampled_frames, animation.frames);
  for (int k = 0; k < samples; ++k) {
    for (const Colour pixel :
         rasterise(animation.draw(k * (animation.frames - 1) / std::max(samples - 1, 1)), zoom).pixels)
      ++counts[pixel];
  }
  struct Candidate {
    Colour colour;
    double weight;
    int error = 1 << 20;
  };
  std::vector<Candidate> candidates;
  for (const auto& [colour, count] : std::map(counts.begin(), counts.end()))
    candidates.push_back({colour, std::pow(count, 0.75)});

  std::vector<Colour> palette;
  while (std::ssize(palette) < std::min<std::ptrdiff_t>(animation.colours, std::ssize(candidates))) {
    const auto is_missed_less = [](const Candidate& a, const Candidate& b) {
      return a.weight * a.error < b.weight * b.error;
    };
    palette.push_back(std::max_element(candidates.begin(), candidates.end(), is_missed_less)->colour);
    for (Candidate& candidate : candidates)
      candidate.error = std::min(candidate.error, distance_squared(candidate.colour, palette.back()));
  }
  return palette;
}

int append_to(void* text, const std::uint8_t* bytes, std::size_t count) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return 0;
}

}  // namespace

std::string to_gif(const Animation& animation, double zoom) {
  const std::vector<Colour> palette = choose_palette(animation, zoom);
  std::vector<std::uint8_t> table;
  for (const Colour colour : palette) {
    for (const int shift : {16, 8, 0}) table.push_back(colour >> shift & 255);
  }
  std::unordered_map<Colour, std::uint8_t> indices;
  const auto index_of = [&](Colour colour) {
    const auto [known, is_new] = indices.try_emplace(colour);
    const auto is_nearer = [&](Colour a, Colour b) {
      return distance_squared(a, colour) < distance_squared(b, colour);
    };
    if (is_new) known->second = std::min_element(palette.begin(), palette.end(), is_nearer) - palette.begin();
    return known->second;
  };

  std::string bytes;
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif(nullptr, cgif_close);
  for (int frame = 0; frame < animation.frames; ++frame) {
    const Raster raster = rasterise(animation.draw(frame), zoom);
    if (frame == 0) {
      CGIF_Config config{.pGlobalPalette = table.data(),
                         .attrFlags = CGIF_ATTR_IS_ANIMATED,
                         .width = static_cast<std::uint16_t>(raster.width),
                         .height = static_cast<std::uint16_t>(raster.height),
                         .numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.size()),
                         .numLoops = CGIF_INFINITE_LOOP,
                         .pWriteFn = append_to,
                         .pContext = &bytes};
      gif.reset(cgif_newgif(&config));
    }
    std::vector<std::uint8_t> image(raster.pixels.size());
    std::transform(raster.pixels.begin(), raster.pixels.end(), image.begin(), index_of);
    // Delays are whole hundredths of a second, and their sum keeps to the rate.
    const long delay = std::lround(100 * (frame + 1) / animation.rate) - std::lround(100 * frame / animation.rate);
    CGIF_FrameConfig config{
        .pImageData = image.data(),
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = static_cast<std::uint16_t>(delay + (frame + 1 == animation.frames ? closing_pause : 0))};
    if (!gif || cgif_addframe(gif.get(), &config) != CGIF_OK) throw Error("the GIF could not be encoded.");
  }
  if (cgif_close(gif.release()) != CGIF_OK) throw Error("the GIF could not be encoded.");
  return bytes;
}

}  // namespace pliant::render
