#pragma once

#include <vector>

#include "math/array.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

/// The sides of a mesh's triangles, each in its triangle's direction, by the node where they start.
class HalfEdges {
 public:
  struct Side {
    int to = 0;
    int triangle = 0;
  };
  using Sides = Span<Side>;

  explicit HalfEdges(const Mesh& mesh);

  /// Ascending by their other end, and then by triangle.
  [[nodiscard]] Sides from(int node) const { return sides_[node]; }
  /// At most one, in a sound mesh.
  [[nodiscard]] Sides between(int from, int to) const;
  /// Ascending: those that have no twin running the other way.
  [[nodiscard]] std::vector<Segment> unpaired() const;

 private:
  Lists<Side> sides_;
};

}  // namespace pliant::core
