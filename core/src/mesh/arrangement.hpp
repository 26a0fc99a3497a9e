#pragma once

// A figure's rims, and the edges of the boxes that select parts of it, as a planar graph whose pieces meet only at
// their ends. A vertex is a differentiable function of whatever meets there.

#include <array>
#include <optional>
#include <vector>

#include "mesh/figure.hpp"
#include "mesh/mesh.hpp"

namespace pliant::core {

/// An edge of a box of nodes may move inwards by a hair, and outwards by this share of one.
inline constexpr double outward_share = 0.125;

/// A box or a point that a mesh must honour.
struct Landmark {
  enum class Kind {
    elements,  ///< a box, which is followed however thin it is
    nodes,     ///< a box, whose edges may move by a hair to what they were drawn round
    point,     ///< `low`, or the nearest point of the material
  };
  Kind kind;
  RealVec2 low;
  RealVec2 high;
  bool is_abrupt = false;  ///< a clamp, a load or a material ends here, which concentrates stress
};

struct Arrangement {
  std::vector<RealVec2> vertices;
  /// Those of a rim have the material on their left. An arc lies within one quadrant of its circle.
  std::vector<Segment> pieces;
  std::vector<int> rims;                      ///< per piece; -1 inside the material
  std::vector<int> abrupt;                    ///< vertices
  std::array<std::vector<double>, 2> levels;  ///< the x of each upright edge of a box, and the y of each level one
  double tolerance = 0;                       ///< what is nearer to such an edge is on it
};

/// The figure must be oriented, and have no flaw. `hair` is a length too small for a selection of nodes to mean it.
/// Gives nothing if it takes too many pieces.
std::optional<Arrangement> arrange(const Figure& figure, const std::vector<Landmark>& landmarks, double hair,
                                   int max_pieces);

Bounds bounds_of(const Figure& figure);

}  // namespace pliant::core
