#pragma once

// Inlines the pictures and meshes that a scene refers to into its document.

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "files/file.hpp"
#include "files/mask.hpp"
#include "files/mesh_file.hpp"
#include "pliant/scene.hpp"

namespace pliant::core {

/// Scene::read_files, which a browser calls with pictures that it has decoded.
Scene with_files(const Scene& scene, const OpenFile& open);

/// As `rows`.
nlohmann::ordered_json json_of_mask(const Mask& mask);
/// As `vertices`, `triangles` and `groups`.
nlohmann::ordered_json json_of_mesh(const MeshFile& file);

/// A warning if a body of this length in metres was more likely meant in millimetres; otherwise empty.
std::string length_warning(double length);

}  // namespace pliant::core
