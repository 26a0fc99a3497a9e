#pragma once

// The places at which a scene selects parts of a shape, which its mesh must therefore honour.

#include "mesh/arrangement.hpp"
#include "model/meshed_body.hpp"

namespace pliant::core {

struct ShapeSelections {
  std::vector<Landmark> landmarks;  ///< in the scene's coordinates
  std::vector<Vec2> clamped_sides;  ///< the outward direction of each `side` that is held
  int boxes = 0;
  bool has_element_box = false;
  bool has_peak_probe = false;
};

/// Looks through the body's regions, and the actuators and probes on it. What is malformed is left to their readers.
ShapeSelections find_selections(const Value& scene, const MeshedBody& body);

}  // namespace pliant::core
