#include "mesh/pixels.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace pliant::core {
namespace {

/// A node's number before unused ones are dropped: (rows + 1) · ix + iy, after `refine`.
using Key = std::int64_t;

/// Ascending: the bottom left node of each solid refined pixel.
std::vector<Key> solid_pixels(const PixelGrid& grid, Key stride) {
  std::vector<Key> pixels;
  std::vector<Key> solid_rows;
  for (Key column = 0; column < grid.columns; ++column) {
    solid_rows.clear();
    for (Key row = 0; row < grid.rows; ++row) {
      if (!grid.solid[column * grid.rows + row]) continue;
      for (int k = 0; k < grid.refine; ++k) solid_rows.push_back(row * grid.refine + k);
    }
    if (solid_rows.empty()) continue;
    for (int k = 0; k < grid.refine; ++k) {
      for (const Key iy : solid_rows) pixels.push_back((column * grid.refine + k) * stride + iy);
    }
  }
  return pixels;
}

/// The keys, and each of them plus `shift`; ascending, and none twice.
std::vector<Key> with_shifted(const std::vector<Key>& keys, Key shift) {
  std::vector<Key> shifted = keys;
  for (Key& key : shifted) key += shift;
  std::vector<Key> both;
  std::set_union(keys.begin(), keys.end(), shifted.begin(), shifted.end(), std::back_inserter(both));
  return both;
}

/// Of grid line i out of 0 … count, from the middle. Mirrored lines differ in the numerator's sign alone.
double offset(Key i, Key count, double size) {
  return size * (static_cast<double>(2 * i - count) / static_cast<double>(2 * count));
}

}  // namespace

PixelMesh mesh_pixels(const PixelGrid& grid) {
  const Key columns = Key{grid.columns} * grid.refine;
  const Key rows = Key{grid.rows} * grid.refine;
  const Key stride = rows + 1;
  const std::vector<Key> pixels = solid_pixels(grid, stride);
  const std::vector<Key> nodes = with_shifted(with_shifted(pixels, 1), stride);

  PixelMesh result;
  Mesh& mesh = result.mesh;
  mesh.nodes.reserve(nodes.size());
  for (const Key node : nodes) {
    mesh.nodes.push_back(grid.center +
                         Vec2{offset(node / stride, columns, grid.size.x), offset(node % stride, rows, grid.size.y)});
  }

  mesh.triangles.reserve(2 * pixels.size());
  result.pixel_of_triangle.reserve(2 * pixels.size());
  int left = 0;  // the pixel's two bottom nodes; the one above each is the next in number
  int right = 0;
  for (const Key pixel : pixels) {
    while (nodes[left] < pixel) ++left;
    while (nodes[right] < pixel + stride) ++right;
    const Key ix = pixel / stride;
    const Key iy = pixel % stride;
    const bool rising = grid.diagonals == Diagonals::rising || (ix + iy) % 2 == 0;
    mesh.triangles.push_back({left, right, rising ? right + 1 : left + 1});
    mesh.triangles.push_back({rising ? left : right, right + 1, left + 1});
    const int drawn = static_cast<int>((ix / grid.refine) * grid.rows + iy / grid.refine);
    result.pixel_of_triangle.insert(result.pixel_of_triangle.end(), 2, drawn);
  }
  return result;
}

Vec2 pixel_centre(const Mesh& mesh, int triangle, bool is_subdivided) {
  const int lower = triangle - triangle % (is_subdivided ? 8 : 2);
  const int bottom_left = mesh.triangles[lower][0];
  const int top_right = mesh.triangles[lower + (is_subdivided ? 5 : 1)][1];
  return 0.5 * (mesh.nodes[bottom_left] + mesh.nodes[top_right]);
}

}  // namespace pliant::core
