#pragma once

// The built-in scenes, and which file or example a name that a user gives stands for.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pliant/scene.hpp"

namespace pliant {

struct Example {
  std::string_view name;  ///< the file's path in examples/, without ".json"; a folder there is a set of designs
  std::string_view text;  ///< the scene, as written
};

/// The built-in scenes, in order of name.
std::span<const Example> gallery();

/// Throws InputError, with the nearest name, if there is no such example.
const Example& example_named(std::string_view name);

/// A file wins over an example of the same name; a folder does not. Throws InputError.
Scene open_scene(const std::string& name);

/// The scenes of a folder or a gallery set, sorted by name, or else the one of that name. Throws InputError if none.
std::vector<std::string> scenes_under(const std::string& name);

}  // namespace pliant
