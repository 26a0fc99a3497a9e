#pragma once

// Frontal Delaunay refinement: fills a triangulated outline with triangles of one size, and smaller ones at details.

#include <vector>

#include "mesh/triangulation.hpp"

namespace pliant::core {

/// Where a site came from, so that it can follow when the outline changes.
struct Pedigree {
  int side = -1;     ///< of the outline, or -1 inside it
  double along = 0;  ///< from 0 to 1 on that side
  /// Inside: the earlier sites that were around it, and their shares in it.
  Triangle parents{};
  std::array<double, 3> weights{};
};

struct RefinementGoal {
  double size = 0;      ///< of an edge
  double shortest = 0;  ///< no edge below this is refined
  /// Per side: the next one if the corner between them is too sharp for good triangles, and otherwise -1.
  std::vector<int> sharp_with;
  int most_triangles = 0;
};

/// Appends the pedigree of each site that it adds. Returns false if it takes too many triangles.
bool refine_triangles(Triangulation& triangulation, std::vector<Pedigree>& pedigrees, const RefinementGoal& goal);

}  // namespace pliant::core
