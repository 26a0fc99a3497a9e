#pragma once

#include <vector>

#include "picture/picture.hpp"

namespace pliant::picture {

/// The scene's fluid and its surface, round bodies with these nodes. There are none without a fluid.
std::vector<Item> water_items(const Simulation& simulation, const std::vector<std::vector<Vec2>>& nodes);

}  // namespace pliant::picture
