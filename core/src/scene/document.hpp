#pragma once

// The JSON inside a Scene. Only this folder and files/ include it; the rest of the core reads a scene through Value.

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "files/origin.hpp"
#include "pliant/scene.hpp"

namespace pliant {
namespace core {

using Json = nlohmann::ordered_json;

/// Reads JSON in any usual encoding, with comments and trailing commas. Throws InputError.
Json read_json(std::string_view bytes);
/// Indented, with whatever fits on one line kept there.
std::string write_json(const Json& json);

/// Throws InputError for what JSON cannot hold (NaN, infinity, invalid UTF-8), and turns whole numbers into integers.
void make_writable(Json& json, const std::string& path);
void check_text(std::string_view text, const std::string& path);

/// Gives a parameter's bare "value", "min" or "max", which is SI, the parameter's unit if that is not.
void write_with_unit(Json& parameter, const std::string& key);
/// Rewrites the scene's own document as format 2, with the same meaning.
void migrate_from_format_1(const Scene& scene, Scene::Document& document);

}  // namespace core

struct Scene::Document {
  core::Json root;
  std::vector<std::string> file_warnings;
  core::Origin origin;
};

}  // namespace pliant
