#pragma once

// The singular points of elasticity (Williams, 1952; Sinclair, 2004): there the exact stress is infinite, so a computed
// peak only measures the mesh.

#include "probes/sites.hpp"

namespace pliant::core {

/// Per node of the body.
std::vector<Singularity::Cause> find_singularities(const ModelBuilder& builder, int body, const Sites& sites);

/// `samples` has a list for each patch, which is empty unless the probe looks at it.
SingularZones find_zones(const Sites& sites, const std::vector<Singularity::Cause>& causes, const Lists<int>& samples,
                         int sample_count);

/// Such as "a re-entrant corner".
const char* describe(Singularity::Cause cause);

}  // namespace pliant::core
