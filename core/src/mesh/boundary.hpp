#pragma once

// The boundary of a mesh: its edges, their loops, and the chambers that those enclose.

#include <algorithm>
#include <vector>

#include "mesh/mesh.hpp"

namespace pliant::core {

/// It holds no positions, so it stays true when its mesh is moved, turned or scaled.
struct Boundary {
  /// Each loop borders one connected void. At a hinge it keeps to that void, so it may pass a node twice.
  struct Loop {
    Range edges;
    int chamber = -1;  ///< the one on its right, or -1 for the outside
    int hinge = -1;    ///< the lowest of its nodes that is a hinge, or -1
  };

  std::vector<Segment> edges;  ///< with the material on their left; loop after loop, each in order
  std::vector<Loop> loops;     ///< by their lowest node, where they start
  std::vector<int> outline;    ///< the loops that face the outside
  /// The loops of each enclosed void: its wall, which runs clockwise, and then its islands. On pixels these are the
  /// 4-connected voids that do not reach the grid's border.
  std::vector<std::vector<int>> chambers;
  /// Ascending: the nodes that the boundary passes more than once, where material meets only at a corner.
  std::vector<int> hinges;
};

Boundary find_boundary(const Mesh& mesh);

/// With the loops that reach the axis x = 0, to within `slack`, cut there and closed along it. So there are more
/// chambers. The loops that were cut stay, but belong to nothing.
Boundary closed_by_axis(const Mesh& mesh, Boundary boundary, double slack);

/// The area of the void, without its islands.
double chamber_area(const Mesh& mesh, const Boundary& boundary, int chamber);
/// The centroid of the void, by which messages identify the chamber.
Vec2 chamber_centre(const Mesh& mesh, const Boundary& boundary, int chamber);
/// The chamber that holds a point, or -1 if the point is in the material or outside.
int chamber_at(const Mesh& mesh, const Boundary& boundary, const Vec2& point);

/// How far a point is from the material; 0 within it.
double distance_to_mesh(const Mesh& mesh, const Boundary& boundary, const Vec2& point);

template <class T>
struct EdgeLengthsOf {
  T median = 0;  ///< of an even number, the mean of the middle two
  T longest = 0;
  T total = 0;
};
using EdgeLengths = EdgeLengthsOf<double>;

template <class T>
EdgeLengthsOf<T> boundary_edge_lengths(const std::vector<Vector2<T>>& nodes, const Boundary& boundary) {
  std::vector<T> lengths;
  lengths.reserve(boundary.edges.size());
  T total = 0;
  for (const auto& [a, b] : boundary.edges) {
    lengths.push_back(norm(nodes[b] - nodes[a]));
    total += lengths.back();
  }
  std::stable_sort(lengths.begin(), lengths.end());  // equal lengths may have different derivatives
  const T median = (lengths[(lengths.size() - 1) / 2] + lengths[lengths.size() / 2]) / 2;
  return {median, lengths.back(), total};
}

/// Per node, ascending: the boundary nodes within two mesh edges of it, or closer than `reach` along the mesh's edges;
/// itself among them, and empty off the boundary. A path as long as `reach` but for rounding is not closer, so moving
/// or scaling a scene changes nothing. The lists are symmetric.
/// The work grows with the reach, so pass 0 for a body that is rigid or kinematic as a whole.
/// Throws InputError if there are more pairs than memory can be expected to hold.
Lists<int> contact_exclusions(const Mesh& mesh, const Boundary& boundary, double reach);

}  // namespace pliant::core
