#pragma once

// How long a triangle's sides should be at each point of a figure: the least of what its walls, circles and corners
// ask for, each of which grows with the distance from it.

#include <vector>

#include "mesh/bounds_tree.hpp"
#include "mesh/figure.hpp"

namespace pliant::core {

struct Sizing {
  double largest = 0;
  double clearance = 0;  ///< the figure's smallest detail
  /// Whether to choose sizes for the accuracy of six-node triangles. Otherwise they only shrink to fit details.
  bool is_graded = false;
  bool resolves_stress = false;  ///< round holes get smaller triangles than stiffness alone would need
  double refine = 1;             ///< divides every size
};

class SizeField {
 public:
  /// The figure must be oriented. At the `abrupt` points a clamp, a load or a material ends.
  SizeField(const Figure& figure, const Sizing& sizing, const std::vector<Vec2>& abrupt);

  [[nodiscard]] double at(const Vec2& point) const { return unrefined_at(point) / sizing_.refine; }

 private:
  /// A segment, which may be a point, and the size on it.
  struct Source {
    Vec2 from;
    Vec2 to;
    double size;
  };

  [[nodiscard]] double unrefined_at(const Vec2& point) const;
  void add(const std::vector<Source>& sources);

  Sizing sizing_;
  double smallest_;
  std::vector<Source> sources_;
  BoundsTree tree_;
};

}  // namespace pliant::core
