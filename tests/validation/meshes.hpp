#pragma once

// Triangle meshes that are not grids of pixels.

#include <random>

#include "validation/closed_forms.hpp"

namespace pliant::validation {

/// The value of a body's "mesh".
inline std::string mesh_of(const std::vector<Layout::Point>& nodes, const std::vector<std::array<int, 3>>& triangles) {
  std::string vertices;
  std::string corners;
  for (const auto& [x, y] : nodes) vertices += fill_in("[$, $],", {x, y});
  for (const auto& [a, b, c] : triangles) corners += fill_in("[$, $, $],", {a, b, c});
  return fill_in(R"({"vertices": [$], "triangles": [$]})", {vertices, corners});
}

/// Cells cut along alternate diagonals, with their corners at `place(column, row)`. If it is closed, the last row of
/// cells joins the first.
inline std::string mapped_mesh(int columns, int rows, bool is_closed, const std::function<Vector(int, int)>& place) {
  const int height = is_closed ? rows : rows + 1;
  std::vector<Layout::Point> nodes;
  std::vector<std::array<int, 3>> triangles;
  for (int i = 0; i <= columns; ++i) {
    for (int j = 0; j < height; ++j) {
      const Vector point = place(i, j);
      nodes.push_back({point.x(), point.y()});
      if (i == columns || j == rows) continue;
      const int above = (j + 1) % height;
      const std::array cell{i * height + j, (i + 1) * height + j, (i + 1) * height + above, i * height + above};
      const int first = (i + j) % 2;
      triangles.push_back({cell[first], cell[first + 1], cell[first + 2]});
      triangles.push_back({cell[first], cell[first + 2], cell[(first + 3) % 4]});
    }
  }
  return mesh_of(nodes, triangles);
}

/// A ring in polar coordinates, whose k-th circle of nodes has `radius(k)`.
inline std::string ring_mesh(int across, int around, const std::function<double(int)>& radius) {
  return mapped_mesh(across, around, true,
                     [&](int i, int j) -> Vector { return radius(i) * direction(2 * pi * j / around); });
}

/// A rectangle whose nodes are moved at random by up to a quarter of a cell. Its sides stay straight.
inline std::string jittered_mesh(int columns, int rows, double cell, const Vector& corner) {
  std::minstd_rand random(1);
  const auto jitter = [&](int index, int last) {
    return index == 0 || index == last ? index : index + (static_cast<double>(random() % 1001) - 500) / 2000;
  };
  return mapped_mesh(columns, rows, false, [&](int i, int j) -> Vector {
    const double x = jitter(i, columns);
    return corner + cell * Vector(x, jitter(j, rows));
  });
}

}  // namespace pliant::validation
