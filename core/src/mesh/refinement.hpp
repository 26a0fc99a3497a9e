#pragma once

// Frontal Delaunay refinement (Rebay, 1993) with off-centres (Üngör, 2004). Encroached boundary edges are split, after
// Ruppert (1995). It gives triangles of one size, graded down towards small features, or else those of a size field.

#include <vector>

#include "mesh/size_field.hpp"
#include "mesh/triangulation.hpp"

namespace pliant::core {

/// Where a site came from, so that it can follow when the outline changes.
struct SiteOrigin {
  int side = -1;     ///< of the outline, or -1 inside it
  double along = 0;  ///< from 0 to 1 on that side
  /// Inside: the triangle that it was inserted into, and its barycentric coordinates there.
  Triangle parents{};
  std::array<double, 3> weights{};
};

struct RefinementGoal {
  double size = 0;      ///< of an edge
  double shortest = 0;  ///< no edge below this is refined
  /// Per side: the next one if the corner between them is too sharp for good triangles, and otherwise -1.
  std::vector<int> sharp_with;
  int max_triangles = 0;
  /// In place of the first three. The boundary must fit it already, and is left as it is, so that edges which are far
  /// shorter than the field says, as across a thin layer, cause no refinement.
  const SizeField* field = nullptr;
};

/// Appends the origin of each site that it adds. Returns false if it takes too many triangles.
bool refine_triangles(Triangulation& triangulation, std::vector<SiteOrigin>& origins, const RefinementGoal& goal);

}  // namespace pliant::core
