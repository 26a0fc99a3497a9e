#pragma once

// What a material law needs in single precision, with the same bits everywhere.

#include "math/elementary.hpp"

namespace pliant::core {

/// ln x for a positive, finite, normal x, by the same steps as in double precision.
PLIANT_SHARED inline float log_of_positive(float x) {
  constexpr std::uint32_t root_half = 0x3f3504f3;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &x, sizeof x);
  bits += 0x3f800000 - root_half;
  const auto k = static_cast<float>(static_cast<int>(bits >> 23) - 127);
  bits = (bits & 0x007fffff) + root_half;
  std::memcpy(&x, &bits, sizeof x);
  const float f = x - 1;
  const float s = f / (2 + f);
  const float z = s * s;
  const float tail = z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7 + z * (2.0F / 9))));
  return k * 0.693147182F + (f - s * (f - tail));
}

}  // namespace pliant::core
