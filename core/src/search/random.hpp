#pragma once

#include <cstdint>

#include "math/elementary.hpp"
#include "search/search.hpp"

namespace pliant::search {

/// SplitMix64 (Steele, Lea and Flood, 2014) and Box–Muller, since the distributions of <random> are not portable.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// In [0, 1).
  double uniform() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
  }

  int below(int count) { return static_cast<int>(uniform() * count); }

  double normal() {
    const double radius = core::sqrt(-2 * core::log(1 - uniform()));
    return radius * core::cos(2 * core::pi * uniform());
  }

  Vector point_in_cube(int dimension) {
    Vector point(dimension);
    for (double& coordinate : point) coordinate = uniform();
    return point;
  }

 private:
  std::uint64_t state_;
};

}  // namespace pliant::search
