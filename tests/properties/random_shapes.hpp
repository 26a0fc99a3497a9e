#pragma once

// Small random outlines for bodies, in units of a pixel and about the origin.

#include <string>
#include <vector>

#include "pliant/definitions.hpp"
#include "properties/random.hpp"

namespace pliant::test {

/// A block, a box with chambers, a comb, or noise with hinges and islands. Some of it has the paint "L".
inline std::vector<std::string> random_picture(Random& random, int columns, int rows) {
  enum Style { block, chambered, comb, noise };
  const Style style = random.one_of({block, chambered, chambered, comb, noise});
  const int pitch = random.whole(2, 4);
  const int painted_from = random.whole(0, columns - 1);
  const int painted_to = random.whole(painted_from, columns - 1);
  std::vector<std::string> picture(rows, std::string(columns, '#'));
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const bool is_wall = x % pitch == 0 || x == columns - 1 || y == rows - 1;
      const bool is_empty = (style == chambered && !is_wall && y > 0) || (style == comb && !is_wall) ||
                            (style == noise && x != painted_from && random.chance(0.3));
      picture[y][x] = is_empty ? '.' : (x >= painted_from && x <= painted_to ? 'L' : '#');
    }
  }
  return picture;
}

/// Cuts the quadrilateral a, b, c, d, which runs counter-clockwise, along either diagonal.
inline void add_quadrilateral(Random& random, parts::Body::Mesh& mesh, int a, int b, int c, int d) {
  const bool through_a = random.chance(0.5);
  mesh.triangles.push_back({a, b, through_a ? c : d});
  mesh.triangles.push_back({through_a ? a : b, c, d});
}

/// A grid whose nodes are shaken by up to a fifth of a pixel.
inline parts::Body::Mesh random_slab(Random& random, int columns, int rows) {
  parts::Body::Mesh mesh;
  for (int x = 0; x <= columns; ++x) {
    for (int y = 0; y <= rows; ++y) {
      const int node = x * (rows + 1) + y;
      mesh.vertices.push_back({x - columns / 2.0 + random.within(0.2), y - rows / 2.0 + random.within(0.2)});
      if (x < columns && y < rows) add_quadrilateral(random, mesh, node, node + rows + 1, node + rows + 2, node + 1);
    }
  }
  return mesh;
}

/// A lumpy ring around one chamber, or a star with sharp points. It fits a circle of this radius.
inline parts::Body::Mesh random_round(Random& random, double radius) {
  const bool is_ring = radius > 2 && random.chance(0.6);
  const int sides = 2 * random.whole(3, 6);
  // The rational parametrisation of the circle needs no sine, whose last bit depends on the platform.
  const double t = 3.2 / sides;
  const double cosine = (1 - t * t) / (1 + t * t);
  const double sine = 2 * t / (1 + t * t);
  parts::Body::Mesh mesh;
  double x = 1;
  double y = 0;
  for (int i = 0; i < sides; ++i) {
    const int next = (i + 1) % sides;
    const double outer = radius * (is_ring || i % 2 == 0 ? random.between(0.9, 1) : random.between(0.5, 0.9));
    mesh.vertices.push_back({outer * x, outer * y});
    if (is_ring) {
      mesh.vertices.push_back({0.6 * outer * x, 0.6 * outer * y});
      add_quadrilateral(random, mesh, 2 * i, 2 * next, 2 * next + 1, 2 * i + 1);
    } else {
      mesh.triangles.push_back({i, next, sides});
    }
    const double turned_x = cosine * x - sine * y;
    y = sine * x + cosine * y;
    x = turned_x;
  }
  if (!is_ring) mesh.vertices.push_back({0, 0});
  return mesh;
}

}  // namespace pliant::test
