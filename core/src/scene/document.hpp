#pragma once

// The JSON inside a Scene. Only this folder includes it; the rest of the core reads a scene through Value.

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "pliant/scene.hpp"

namespace pliant {
namespace core {

using Json = nlohmann::ordered_json;

/// Reads JSON in any usual encoding, with comments and trailing commas. Throws InputError.
Json read_json(std::string_view bytes);
/// Indented, with whatever fits on one line kept there.
std::string write_json(const Json& json);

/// Throws InputError if a scene of this many bytes is too large to read.
void check_file_size(double bytes);
/// Throws InputError unless JSON can hold the value.
Json checked_json(double value, const std::string& path);
Json checked_json(std::string_view text, const std::string& path);

}  // namespace core

struct Scene::Document {
  core::Json root;
};

}  // namespace pliant
