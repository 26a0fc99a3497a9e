#pragma once

// Meshes for tests, on pixels of unit size with the grid's bottom left corner at the origin.

#include <random>
#include <string>
#include <vector>

#include "mesh/pixels.hpp"

namespace pliant::core {

inline PixelGrid empty_grid(int columns, int rows) {
  const Vec2 size{1.0 * columns, 1.0 * rows};
  return {columns, rows, std::vector<bool>(static_cast<std::size_t>(columns) * rows), size, 0.5 * size};
}

/// The top row comes first, and '.' is empty.
inline PixelGrid grid_of(const std::vector<std::string>& rows) {
  PixelGrid grid = empty_grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int ix = 0; ix < grid.columns; ++ix) {
    for (int iy = 0; iy < grid.rows; ++iy) grid.solid[ix * grid.rows + iy] = rows[grid.rows - 1 - iy][ix] != '.';
  }
  return grid;
}

inline Mesh drawn(const std::vector<std::string>& rows) { return mesh_pixels(grid_of(rows)).mesh; }

inline Mesh block(int columns, int rows) { return drawn(std::vector<std::string>(rows, std::string(columns, '#'))); }

/// Noise of a seeded density. Every other one has a frame, so that it has islands.
inline PixelGrid random_grid(unsigned seed) {
  std::mt19937 random(seed);
  const int columns = 3 + static_cast<int>(random() % 12);
  const int rows = 3 + static_cast<int>(random() % 12);
  const unsigned percent = 15 + random() % 70;
  PixelGrid grid = empty_grid(columns, rows);
  for (int ix = 0; ix < columns; ++ix) {
    for (int iy = 0; iy < rows; ++iy) {
      const bool border = ix == 0 || iy == 0 || ix == columns - 1 || iy == rows - 1;
      grid.solid[ix * rows + iy] = random() % 100 < percent || (border && seed % 2 == 0);
    }
  }
  grid.solid[0] = true;
  return grid;
}

struct Placement {
  Vec2 shift;
  double angle = 0;
  double scale = 1;

  Vec2 operator()(const Vec2& point) const { return shift + scale * (rotation(angle) * point); }
  Mesh operator()(Mesh mesh) const {
    for (Vec2& node : mesh.nodes) node = (*this)(node);
    return mesh;
  }
};

/// None may change a discrete answer. Quarter and half turns leave rows of nodes level but for rounding.
inline const std::vector<Placement> placements{
    {}, {{}, pi / 2}, {{}, pi}, {{0.1, 0.2}, pi / 4}, {{10, -10}, 0, 1e-4}, {{-10, 10}, 2, 1e-3}, {{}, -pi / 2, 1e3}};

/// Two meshes in one, which share no node.
inline Mesh joined(Mesh first, const Mesh& second) {
  const int base = first.node_count();
  first.nodes.insert(first.nodes.end(), second.nodes.begin(), second.nodes.end());
  for (const auto& [a, b, c] : second.triangles) first.triangles.push_back({base + a, base + b, base + c});
  return first;
}

}  // namespace pliant::core
