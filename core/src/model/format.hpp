#pragma once

// The parts of the scene format's description. Each is defined beside the code that reads it.

#include "scene/key.hpp"

namespace pliant::core {

Key contact_key();
Key solver_key();
Key view_key();
Key fluid_key();
Key materials_key();
Key bodies_key();
Key pixels_key();
Key mesh_key();
Key shape_key();
Key pose_key();
Key directional_friction_key();
Key colliders_key();
Key actuators_key();
Key probes_key();

/// The name of an entry of a list.
Key name_key();
Key body_key();
/// A list of numbers of nodes or of elements.
Key indices_key(const char* name, const char* label, int length = 0);
Key nodes_key();
Key elements_key();

}  // namespace pliant::core
