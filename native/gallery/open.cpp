#include <algorithm>
#include <filesystem>

#include "gallery/gallery.hpp"
#include "pliant/error.hpp"
#include "scene/wording.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

const Example* find_example(std::string_view name) {
  for (const Example& example : gallery()) {
    if (example.name == name) return &example;
  }
  return nullptr;
}

std::string example_hint(const fs::path& name) {
  core::Words names;
  for (const Example& example : gallery()) names.push_back(example.name);
  std::string hint = core::suggestion(fs::path(name).replace_extension().string(), names);
  if (hint.empty()) hint = core::suggestion(name.stem().string(), names);
  return hint + " \"pliant examples\" lists the examples.";
}

fs::file_type type_of(const std::string& name) {
  std::error_code ignored;
  return fs::status(name, ignored).type();
}

[[noreturn]] void fail_as_missing(const std::string& name) {
  if (type_of(name + ".json") == fs::file_type::regular) {
    throw InputError("no such file. Did you mean \"" + name + ".json\"?");
  }
  throw InputError("no such file or example." + example_hint(name));
}

std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (entry.path().extension() == ".json" && !is_hidden && !entry.is_directory(ignored))
      files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

const Example& example_named(std::string_view name) {
  if (const Example* example = find_example(name)) return *example;
  throw InputError("there is no example \"" + std::string(name) + "\"." + example_hint(name));
}

Scene open_scene(const std::string& name) {
  const fs::file_type type = type_of(name);
  const Example* example = find_example(name);
  if (example && (type == fs::file_type::not_found || type == fs::file_type::directory)) {
    return Scene::parse(example->text);
  }
  if (type == fs::file_type::not_found) fail_as_missing(name);
  return Scene::load(name);
}

std::vector<std::string> scenes_under(const std::string& name) {
  const fs::file_type type = type_of(name);
  if (type != fs::file_type::not_found && type != fs::file_type::directory) return {name};
  std::vector<std::string> scenes = files_in(name);
  if (!scenes.empty()) return scenes;
  for (const Example& example : gallery()) {
    if (example.name.starts_with(name.ends_with('/') ? name : name + '/')) scenes.emplace_back(example.name);
  }
  if (!scenes.empty()) return scenes;
  if (find_example(name)) return {name};
  if (type == fs::file_type::directory) throw InputError("this folder holds no .json file.");
  fail_as_missing(name);
}

}  // namespace pliant
