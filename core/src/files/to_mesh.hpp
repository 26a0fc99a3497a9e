#pragma once

#include <string_view>
#include <vector>

#include "pliant/scene.hpp"

namespace pliant::core {

/// With each body of pixels as a mesh, and its selections as indices, so that it runs to the same bits. Parameters
/// that shaped those bodies no longer do. The scene must be one that compiles.
Scene with_meshes(const Scene& scene);

/// A body's "fill" or "E_scale", for each of its elements; empty if it has none.
std::vector<double> element_map(const Scene& scene, int body, std::string_view key);

}  // namespace pliant::core
