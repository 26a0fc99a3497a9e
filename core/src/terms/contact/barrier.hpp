#pragma once

#include "terms/sink.hpp"

namespace pliant::core {

/// IPC's log barrier −(d − d̂)² ln(d / d̂), for 0 < d < d̂ (Li et al., 2020).
template <class T>
PLIANT_SHARED Potential<T> log_barrier(T distance, T reach) {
  const T depth = reach - distance;
  const T log_ratio = log_of_positive(reach / distance);
  const T ratio = depth / distance;
  return {depth * depth * log_ratio, -depth * (2 * log_ratio + ratio), 2 * log_ratio + ratio * (4 + ratio)};
}

/// (d̂ − d)³ / d sets in just as gently. But a load closes its gap only as 1 / √load, and an impact as 1 / energy, where
/// the logarithm's falls exponentially. So it can be soft under light loads, and still leave room to slide under heavy.
template <class T>
PLIANT_SHARED Potential<T> reciprocal_barrier(T distance, T reach) {
  const T depth = reach - distance;
  const T ratio = depth / distance;
  return {depth * depth * ratio, -depth * ratio * (3 + ratio), ratio * (6 + ratio * (6 + 2 * ratio))};
}

/// The energy of one pair's gap.
template <class T>
struct Barrier {
  T reach;
  T kappa;
  bool is_logarithmic;  ///< as it is where the scene states κ

  /// For a gap within reach.
  PLIANT_SHARED Potential<T> operator()(T gap) const {
    return (is_logarithmic ? log_barrier(gap, reach) : reciprocal_barrier(gap, reach)).times(kappa);
  }

  /// Roughly the gap at which it has this force.
  PLIANT_SHARED double gap_under(double force) const {
    const double load = force / (kappa * reach);
    if (is_logarithmic) return reach / (1 + sqrt(load / 3) + load);
    return reach / (1 + sqrt(load / (1 + 2 / (1 + sqrt(load / 2)))));
  }
};

}  // namespace pliant::core
