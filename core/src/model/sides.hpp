#pragma once

#include "scene/value.hpp"

namespace pliant::core {

/// The direction in which a selection's `side` faces.
inline Vec2 read_side(const Value& side) {
  constexpr Vec2 outwards[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
  return outwards[side.choice()];
}

}  // namespace pliant::core
