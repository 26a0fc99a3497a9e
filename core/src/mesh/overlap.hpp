#pragma once

// Whether the material within a contour touches or covers itself. The contour may be that of several bodies.

#include <optional>

#include "mesh/contour.hpp"

namespace pliant::core {

struct Overlap {
  enum class Kind {
    touching,  ///< the node that `edge` starts at is on `other`
    crossing,  ///< the two edges cross, or the material beside them overlaps at a node that they share
    covering,  ///< an outline through `edge` lies within the material that `other` bounds
  };

  Kind kind = Kind::touching;
  int edge = 0;
  int other = 0;
  Vec2 place;
};

/// The first fault, in the order of the kinds. A node touches an edge if only rounding parts them, or if it faces the
/// edge across a void narrower than `crack` times the edges there. Loops may share nodes.
std::optional<Overlap> find_overlap(const Contour& contour, double crack = 0);

/// Where the segments ab and cd cross, if they do.
std::optional<Vec2> intersection(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d);

}  // namespace pliant::core
