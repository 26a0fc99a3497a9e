// A mask at another resolution, and what that does to its chambers.

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "files/mask.hpp"
#include "files/raster.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// Calls `visit(old, share)` for each old pixel under a new one along an axis. The shares add up to `old_count`.
void for_each_under(std::int64_t index, std::int64_t new_count, std::int64_t old_count, const auto& visit) {
  const std::int64_t start = index * old_count;
  const std::int64_t end = start + old_count;
  for (std::int64_t old = start / new_count; old * new_count < end; ++old) {
    visit(old, std::min(end, (old + 1) * new_count) - std::max(start, old * new_count));
  }
}

std::string counted(std::size_t count, const std::string& noun) {
  return count_text(static_cast<double>(count)) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

// Flood fill in order of nesting depth: each region is seeded from a pixel beside a finished one.
Regions::Regions(const Mask& mask) : of_pixel(mask.paints.size(), -1), depths{0} {
  const auto is_solid = [&](int pixel) { return mask.paints[pixel] != Mask::empty; };
  std::vector<int> stack;
  std::vector<int> next_seeds;
  const auto label = [&](int pixel, int region) {
    if (of_pixel[pixel] >= 0) return;
    if (is_solid(pixel) != (depths[region] % 2 == 1)) return next_seeds.push_back(pixel);
    of_pixel[pixel] = region;
    stack.push_back(pixel);
  };
  const auto flood = [&](int region) {
    while (!stack.empty()) {
      const int pixel = stack.back();
      stack.pop_back();
      if (pixel % mask.columns > 0) label(pixel - 1, region);
      if ((pixel + 1) % mask.columns > 0) label(pixel + 1, region);
      if (pixel >= mask.columns) label(pixel - mask.columns, region);
      if (pixel < mask.columns * (mask.rows - 1)) label(pixel + mask.columns, region);
    }
  };

  for (int column = 0; column < mask.columns; ++column) {
    for (const int row : {0, mask.rows - 1}) label(row * mask.columns + column, outside);
  }
  for (int row = 0; row < mask.rows; ++row) {
    for (const int column : {0, mask.columns - 1}) label(row * mask.columns + column, outside);
  }
  flood(outside);
  for (int depth = 1; !next_seeds.empty(); ++depth) {
    for (const int seed : std::exchange(next_seeds, {})) {
      if (of_pixel[seed] >= 0) continue;
      const auto region = static_cast<int>(depths.size());
      depths.push_back(depth);
      ++(is_solid(seed) ? pieces : chambers);
      label(seed, region);
      flood(region);
    }
  }
}

Mask resample(const Mask& mask, int columns) {
  const std::int64_t rows =
      std::max<std::int64_t>((std::int64_t{2} * mask.rows * columns + mask.columns) / (2 * mask.columns), 1);
  check_pixel_count(columns, static_cast<double>(rows));
  Mask result{columns, static_cast<int>(rows), "", mask.pixel_aspect, mask.is_transposed};
  std::array<std::int64_t, 128> areas{};
  std::string present;
  for (int row = 0; row < result.rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      for_each_under(row, rows, mask.rows, [&](std::int64_t old_row, std::int64_t height) {
        for_each_under(column, columns, mask.columns, [&](std::int64_t old_column, std::int64_t width) {
          const char paint = mask.paints[old_row * mask.columns + old_column];
          if (areas[paint] == 0) present += paint;
          areas[paint] += width * height;
        });
      });
      const bool is_solid = 2 * std::exchange(areas[Mask::empty], 0) <= std::ssize(mask.paints);
      const auto covers_less = [&](char a, char b) { return areas[a] < areas[b]; };
      result.paints += is_solid ? *std::max_element(present.begin(), present.end(), covers_less) : Mask::empty;
      for (const char paint : present) areas[paint] = 0;
      present.clear();
    }
  }
  return result;
}

std::string resampling_warning(const Mask& before, const Regions& regions, const Mask& after) {
  // A new chamber is the old one that lies under the middle of any of its pixels.
  const Regions now(after);
  std::vector<int> origins(now.depths.size(), -1);
  for (std::int64_t pixel = 0; pixel < std::ssize(after.paints); ++pixel) {
    const std::int64_t row = (2 * (pixel / after.columns) + 1) * before.rows / (2 * after.rows);
    const std::int64_t column = (2 * (pixel % after.columns) + 1) * before.columns / (2 * after.columns);
    const std::int64_t old = row * before.columns + column;
    if (after.paints[pixel] != Mask::empty || before.paints[old] != Mask::empty) continue;
    origins[now.of_pixel[pixel]] = std::max(origins[now.of_pixel[pixel]], regions.of_pixel[old]);
  }
  std::set<int> kept;
  for (std::size_t region = 1; region < origins.size(); ++region) {
    if (origins[region] > Regions::outside) kept.insert(origins[region]);
  }

  std::string changes;
  const auto add = [&](const std::string& change) { changes += (changes.empty() ? "" : ", and ") + change; };
  if (const std::size_t lost = regions.chambers - kept.size()) add("opens, joins or fills " + counted(lost, "chamber"));
  if (const std::size_t made = now.chambers - kept.size()) add("closes off " + counted(made, "new chamber"));
  if (now.pieces != regions.pieces) add("makes " + counted(now.pieces, "piece") + " of " + count_text(regions.pieces));
  if (changes.empty()) return "";
  return "resampling to " + counted(after.columns, "column") + " " + changes + ", which leaves " +
         counted(now.chambers, "chamber") + " of the file's " + count_text(regions.chambers) + ". Use more columns.";
}

void check_resampling(const Mask& before, const Regions& regions, const Mask& after, Notes& notes) {
  if (after.count_solid() == 0) throw InputError("no material is left at so few columns. Use more.");
  if (const std::string note = resampling_warning(before, regions, after); !note.empty()) notes.push_back(note);
}

}  // namespace pliant::core
