#pragma once

// Which files a scene was made from, so that nothing made from it is written over them.

#include <filesystem>
#include <string>
#include <vector>

#include "pliant/scene.hpp"

namespace pliant::core {

using Paths = std::vector<std::filesystem::path>;

/// Its paths are absolute, so that they outlast a change of the working folder.
struct Origin {
  std::filesystem::path file;  ///< the scene's own; empty if it has none
  Paths named;                 ///< the pictures and meshes that it has taken in

  [[nodiscard]] Paths all() const;
};

const Origin& origin_of(const Scene& scene);
/// Gives a scene back what its text does not hold.
Scene with_origin(const Scene& scene, Origin origin, std::vector<std::string> file_warnings);

/// The files behind the name of a picture or a mesh, whether or not they can be read.
Paths files_behind(const std::string& name, const std::filesystem::path& folder);
/// The same for every name in a scene that has not taken them in yet.
Paths files_named_in(const Scene& scene, const std::filesystem::path& folder);

/// Absolute, and at the end of every symbolic link, even one to a file that is yet to be written.
std::filesystem::path resolved(const std::filesystem::path& path);
/// Under any spelling or link, and whether or not it exists. A device or a pipe holds nothing to lose, so it never is.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Throws InputError if the output is one of these files of a scene.
void check_spares(const std::filesystem::path& output, const Paths& inputs);

}  // namespace pliant::core
