#pragma once

// The provenance of a scene: its input files, so that no output overwrites them.

#include <filesystem>
#include <string>
#include <vector>

#include "pliant/scene.hpp"

namespace pliant::core {

using Paths = std::vector<std::filesystem::path>;

/// Its paths are absolute, so that they outlast a change of the working folder.
struct Origin {
  std::filesystem::path file;  ///< the scene's own; empty if it has none
  Paths named;                 ///< the pictures and meshes that were inlined

  [[nodiscard]] Paths all() const;
};

const Origin& origin_of(const Scene& scene);
/// Restores the origin and the warnings, which a scene's JSON does not hold.
Scene with_origin(const Scene& scene, Origin origin, std::vector<std::string> file_warnings);

/// The files that the name of a picture or a mesh refers to, readable or not. Triangle's meshes have two.
Paths files_for(const std::string& name, const std::filesystem::path& folder);
/// The same for every file reference that the scene has not inlined yet.
Paths files_named_in(const Scene& scene, const std::filesystem::path& folder);

/// Absolute, and at the end of every symbolic link, even one to a file that is yet to be written.
std::filesystem::path resolved(const std::filesystem::path& path);
/// Sees through links and spellings, even if the file does not exist. False for a device or a pipe: no data is at risk.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Throws InputError if writing `output` would overwrite one of `inputs`.
void check_not_overwriting(const std::filesystem::path& output, const Paths& inputs);

}  // namespace pliant::core
