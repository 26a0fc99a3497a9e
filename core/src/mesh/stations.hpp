#pragma once

// The nodes on the pieces of an arrangement. They are spaced by a size field. Where two pieces are far closer than
// that, each node has a partner straight across, so a thin layer is one row of right-angled triangles.

#include <vector>

#include "mesh/size_field.hpp"

namespace pliant::core {

/// The point a share of the way along an arc that turns through an angle, or along a straight piece if that is 0.
RealVec2 point_on_arc(const RealVec2& from, const RealVec2& to, Real angle, double along);

class Stations {
 public:
  /// A node that is no vertex.
  struct Origin {
    int piece;
    double along;
    int partner;  ///< the node of which it is the foot, or -1
  };

  /// `angles` are per piece. Stops once it has more than `most` nodes.
  Stations(const Contour& graph, const std::vector<double>& angles, const SizeField& field, int most);

  std::vector<Vec2> nodes;      ///< the vertices, and then one for each origin
  std::vector<Origin> origins;  ///< each after its partner
  struct Stop {
    double along;
    int node;
  };
  std::vector<std::vector<Stop>> stops;  ///< per piece, in their order, with its ends

 private:
  [[nodiscard]] Vec2 point_at(int piece, double along) const;
  [[nodiscard]] std::vector<double> divide(int piece, double from, double to) const;
  void add(const Origin& origin);
  void add_partners(int node);

  Contour graph_;
  const std::vector<double>& angles_;
  const SizeField& field_;
  BoundsTree tree_;
};

}  // namespace pliant::core
