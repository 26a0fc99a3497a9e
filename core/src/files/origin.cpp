#include "files/origin.hpp"

#include <algorithm>
#include <utility>

#include "files/mesh_file.hpp"
#include "scene/document.hpp"
#include "scene/wording.hpp"

namespace pliant::core {

Paths Origin::all() const {
  Paths paths = named;
  if (!file.empty()) paths.push_back(file);
  return paths;
}

const Origin& origin_of(const Scene& scene) { return scene.document().origin; }

Scene with_origin(const Scene& scene, Origin origin, std::vector<std::string> file_warnings) {
  return Scene({scene.document().root, std::move(file_warnings), std::move(origin)});
}

Paths files_for(const std::string& name, const std::filesystem::path& folder) {
  Paths paths = {resolved(path_in(folder, name))};
  if (const std::string extension = extension_of(name); extension == ".node" || extension == ".ele") {
    paths.push_back(resolved(path_in(folder, other_triangle_file(name))));
  }
  return paths;
}

Paths files_named_in(const Scene& scene, const std::filesystem::path& folder) {
  const Json& root = scene.document().root;
  Paths paths;
  if (!root.contains("bodies")) return paths;
  for (const Json& body : root["bodies"]) {
    for (const auto& [shape, key] : {std::pair("pixels", "image"), {"mesh", "file"}}) {
      if (!body.contains(shape) || !body[shape].contains(key) || !body[shape][key].is_string()) continue;
      const Paths behind = files_for(body[shape][key].get<std::string>(), folder);
      paths.insert(paths.end(), behind.begin(), behind.end());
    }
  }
  return paths;
}

std::filesystem::path resolved(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  constexpr int max_links = 40;  // as in Linux, since links may form a cycle
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  for (int link = 0; link < max_links && fs::is_symlink(place, error); ++link) {
    place = place.parent_path() / fs::read_symlink(place, error);
  }
  const fs::path plain = fs::weakly_canonical(place, error);
  if (error) return place;
  return plain.has_filename() ? plain : plain.parent_path();
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  if (a.empty() || b.empty() || std::filesystem::is_other(a, ignored)) return false;
  return std::filesystem::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

void check_not_overwriting(const std::filesystem::path& output, const Paths& inputs) {
  if (std::none_of(inputs.begin(), inputs.end(), [&](const auto& input) { return is_same_file(output, input); }))
    return;
  throw InputError(printable(output.filename().string()) +
                   ": the scene was made from this file. Name another to write.");
}

}  // namespace pliant::core
