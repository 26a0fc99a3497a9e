#pragma once

// Resolves the name that a user gives a scene to files and built-in examples.

#include <string>
#include <string_view>
#include <vector>

#include "gallery/gallery.hpp"
#include "pliant/scene.hpp"

namespace pliant {

/// Throws InputError, with the nearest name, if there is no such example.
const Example& example_named(std::string_view name);

/// A file wins over an example of the same name; a folder does not. Throws InputError.
Scene open_scene(const std::string& name);

/// The scenes of a folder or a gallery set, sorted by name, or else the one of that name. Throws InputError if none.
std::vector<std::string> scenes_under(const std::string& name);

}  // namespace pliant
