#pragma once

// Means over discs, as in the theory of critical distances (Taylor, 2007). A singular stress has a finite mean, so this
// converges where the peak does not. A disc's weight falls smoothly from 1 to 0 between ¾ and 1¼ of its radius, or the
// mean would jump as nodes cross the rim.

#include "probes/recovery.hpp"

namespace pliant::core {

/// Covers the chosen patches, which must be soft, and asks `recovery` for the samples. `causes` is per node.
Discs lay_discs(const Sites& sites, const std::vector<bool>& is_chosen, const std::vector<Singularity::Cause>& causes,
                const VectorsOf<Real>& rest, double diameter, RecoveryBuilder& recovery);

/// The weights of Discs::means again, with their derivatives by the shape and the diameter.
std::vector<Real> taped_weights(const Discs& discs, int disc, const VectorsOf<Real>& rest, Real diameter);

}  // namespace pliant::core
