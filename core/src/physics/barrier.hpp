#pragma once

// Energies of one number: contact's gap, or friction's slip.

#include "math/elementary.hpp"

namespace pliant::core {

template <class T>
struct Potential {
  T value{};
  T slope{};
  T curvature{};
};

/// IPC's barrier −(d − d̂)² ln(d / d̂), for 0 < d < d̂.
template <class T>
PLIANT_SHARED Potential<T> barrier(T distance, T reach) {
  const T depth = reach - distance;
  const T log_ratio = log_of_positive(reach / distance);
  const T ratio = depth / distance;
  return {depth * depth * log_ratio, -depth * (2 * log_ratio + ratio), 2 * log_ratio + ratio * (4 + ratio)};
}

/// "node" contact's ½ (r − d)², for d < r.
template <class T>
PLIANT_SHARED Potential<T> penalty(T distance, T reach) {
  return {0.5 * square(reach - distance), distance - reach, T(1)};
}

/// |u|, rounded off below the slip a: u² / 2a there, and |u| − a/2 above.
template <class T>
PLIANT_SHARED Potential<T> smoothed_slip(T slip, T sticking_slip) {
  if (abs(slip) < sticking_slip) return {0.5 * slip * slip / sticking_slip, slip / sticking_slip, 1 / sticking_slip};
  return {abs(slip) - 0.5 * sticking_slip, T(slip < 0 ? -1 : 1), T(0)};
}

}  // namespace pliant::core
