#pragma once

// A body while its scene is being compiled.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "mesh/boundary.hpp"
#include "mesh/mesh.hpp"
#include "mesh/node_finder.hpp"
#include "scene/value.hpp"

namespace pliant::core {

/// A body's `fill` and `E_scale`, per triangle, each a variable of its own.
struct StiffnessMaps {
  std::vector<Real> fills;
  std::vector<Real> scales;
};

enum class BodyKind { soft, rigid, kinematic };

enum class ElementKind {
  linear,         ///< three-node triangles
  quadrilateral,  ///< triangles 2k and 2k + 1 are the halves of a rectangular cell
  quadratic,      ///< triangles 4k to 4k + 3 are the quarters of a six-node triangle
};

/// The grid that a body is drawn on, before `refine`.
struct Drawing {
  int columns = 0;  ///< 0 for a body given as a mesh
  int rows = 0;
  std::vector<std::uint32_t> paints;   ///< per pixel, at ix · rows + iy: its character
  std::vector<int> pixel_of_triangle;  ///< for each that users see
};

/// Nodes, triangles and pieces are numbered within the body here.
struct MeshedBody {
  Value entry;
  std::string name;
  BodyKind kind = BodyKind::soft;
  ElementKind element = ElementKind::linear;
  /// Its users number only the corners and the whole triangles of a quadratic mesh, as they gave it.
  bool hides_midsides = false;
  Mesh mesh;                    ///< posed
  std::vector<RealVec2> nodes;  ///< the mesh's, with their derivatives
  NodeFinder node_finder;       ///< of the nodes that users see
  Boundary boundary;
  bool is_axisymmetric = false;
  Boundary closed_by_axis;  ///< if it is
  EdgeLengths edge_lengths;
  Drawing drawing;
  Real element_size;
  double box_slack = 0;  ///< how far outside a box of nodes the mesh may have put its edge
  /// In a quadratic mesh, the two ends of the side that each of the last nodes halves. Otherwise empty.
  std::vector<Segment> halved_sides;

  // Per triangle
  std::vector<int> materials;
  StiffnessMaps maps;
  std::vector<int> pieces;  ///< -1 unless it is rigid
  int piece_count = 0;

  std::vector<Real> masses;        ///< per node
  std::vector<Real> solid_masses;  ///< before `fill`
  RealVec2 centre_of_mass;
  int first_node = 0;  ///< among the Model's points

  /// The loops round its chambers and its outline.
  const Boundary& walls() const { return is_axisymmetric ? closed_by_axis : boundary; }
  bool is_drawn() const { return drawing.columns > 0; }
  bool is_quadratic() const { return element == ElementKind::quadratic; }
  int corner_count() const { return mesh.node_count() - count_of(halved_sides); }
  int visible_node_count() const { return hides_midsides ? corner_count() : mesh.node_count(); }
  /// How many of the mesh's triangles make one that users see.
  int parts() const { return hides_midsides ? 4 : 1; }
  Mesh visible_mesh() const;
  /// Of a triangle that users see: its corners, and the centre of it or of its pixel.
  Triangle corners_of(int visible) const;
  Vec2 centre_of(int visible) const;
  bool is_soft(int triangle) const { return kind == BodyKind::soft && pieces[triangle] < 0; }
  /// Whether a triangle's cell is one element. A cell whose halves differ in their material stays two triangles.
  bool is_in_quadrilateral(int triangle) const {
    const int other = triangle ^ 1;
    return element == ElementKind::quadrilateral && is_soft(triangle) && is_soft(other) &&
           materials[triangle] == materials[other];
  }
  /// Counter-clockwise, for either half of a cell.
  std::array<int, 4> cell_corners(int triangle) const {
    const Triangle& lower = mesh.triangles[triangle & ~1];
    const Triangle& upper = mesh.triangles[triangle | 1];
    return {lower[0], lower[1], upper[1], upper[2]};
  }
  std::vector<int> to_points(std::vector<int> own) const {
    for (int& node : own) node += first_node;
    return own;
  }
};

}  // namespace pliant::core
