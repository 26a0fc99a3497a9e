#include "files/inline.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "scene/document.hpp"
#include "scene/value.hpp"

namespace pliant {
namespace core {
namespace {

/// In metres. Few soft robots are longer, and few drawings in millimetres give a smaller number.
constexpr double max_plausible_length = 3;

/// Files are read once, before --set or a sweep applies, so a parameter here would silently have no effect.
Value without_parameters(const Value& value, const Value& parameters) {
  if (!value) return value;
  try {
    (void)value.number();
  } catch (const InputError& error) {
    for (const std::string_view name : parameters.keys()) {
      if (std::string_view(error.what()).find(in_quotes(name)) == name.npos) continue;
      value.fail(R"(is used once, when the file is read, so it cannot use a parameter. "refine" can.)");
    }
    throw;
  }
  return value;
}

MaskOptions::Paint read_paint(const Value& paints, std::string_view letter) {
  const Value colour = paints[letter];
  if (letter.size() != 1 || letter[0] <= ' ' || letter[0] > '~')
    colour.fail(R"(a paint is one character, such as "L".)");
  const std::string_view text = colour.text();
  int rgb = -1;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(&text[1], text.data() + 7, rgb, 16).ptr != text.data() + 7 || rgb < 0) {
    colour.fail(R"(must be a colour such as "#ff8800", but is )" + in_quotes(text) + ".");
  }
  return {letter[0], {rgb >> 16, rgb >> 8 & 255, rgb & 255}};
}

MaskOptions read_mask_options(const Value& pixels, const Value& parameters) {
  MaskOptions options{pixels["invert"].flag(), pixels["fill_outlines"].flag()};
  if (const Value threshold = without_parameters(pixels["threshold"], parameters)) {
    options.threshold = threshold.number();
  }
  for (const std::string_view letter : pixels["paints"].keys())
    options.paints.push_back(read_paint(pixels["paints"], letter));
  return options;
}

/// Whether `size` has the proportions of the picture as stored, before its Exif quarter turn.
bool ignores_exif_rotation(const Value& size, const Mask& mask) {
  if (!mask.is_transposed) return false;
  try {
    return (size[0].number() - size[1].number()) * (mask.columns - mask.pixel_aspect * mask.rows) < 0;
  } catch (const InputError&) {  // It uses parameters, or has a mistake for compile to find.
    return false;
  }
}

/// An object with `contents` in the place of one key, and without some others.
Json substituted(const Json& object, const std::string& key, Json contents, const Words& dropped = {}) {
  Json result = Json::object();
  result.get_ref<Json::object_t&>().reserve(object.size() + contents.size());  // Growing would copy the members.
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (name == key) {
      for (auto& [inner, content] : contents.get_ref<Json::object_t&>()) result[inner] = std::move(content);
    } else if (std::find(dropped.begin(), dropped.end(), name) == dropped.end()) {
      result[name] = value;
    }
  }
  return result;
}

class Inliner {
 public:
  Inliner(const Value& scene, const OpenFile& open, Notes& warnings)
      : parameters_(scene["parameters"]), open_(open), warnings_(warnings) {}

  void read_image(const Value& pixels, Json& json) {
    (void)pixels.alternative();
    const MaskOptions options = read_mask_options(pixels, parameters_);
    const Value columns = without_parameters(pixels["columns"], parameters_);
    const int width = columns ? columns.whole_number() : 0;
    const Mask mask = read(pixels["image"], [&](const File& file, Notes& notes) {
      Mask whole = read_mask(file, options, notes);
      if (width == 0 || width == whole.columns) return whole;
      Mask resampled = resample(whole, width);
      check_resampling(whole, Regions(whole), resampled, notes);
      return resampled;
    });
    count(pixels, 2.0 * mask.count_solid(), mask.paints.size(), R"(Resample the image with fewer "columns".)");
    if (const auto size = json.find("size");
        size != json.end() && size->is_array() && !size->empty() && (*size)[0].is_number()) {
      const std::string warning = length_warning((*size)[0].get<double>());
      if (!warning.empty())
        warnings_.push_back(pixels["size"].path() + ": " + warning + R"( Write the unit, as in "40 mm".)");
    }
    if (ignores_exif_rotation(pixels["size"], mask)) {
      warnings_.push_back(pixels["size"].path() +
                          ": the picture is turned by a quarter, as its Exif orientation says, " +
                          "and this size squashes it. Exchange the width and the height.");
    }
    json = substituted(json, "image", {{"rows", json_of_mask(mask)}},
                       {"columns", "invert", "threshold", "fill_outlines", "paints"});
  }

  void read_mesh(const Value& mesh, Json& json) {
    check_keys(mesh);
    const MeshFile file = read(mesh["file"], [&](const File& bytes, Notes& notes) {
      MeshFile result = read_mesh_file(bytes, open_, notes);
      const Bounds bounds = bounds_of(result.mesh.nodes);
      const std::string warning = length_warning(max(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y));
      if (!warning.empty() && !mesh["scale"])
        notes.push_back(warning + R"( Add "scale": "1 mm", or "scale": 1 to keep it.)");
      return result;
    });
    count(mesh, file.mesh.triangle_count(), 0, "Use a coarser mesh.");
    json = substituted(json, "file", json_of_mesh(file));
  }

 private:
  /// Errors and notes get the place in the scene, and the file's name.
  template <class Read>
  std::invoke_result_t<Read, const File&, Notes&> read(const Value& place, const Read& read_file) {
    const std::string name(place.text());
    if (name.empty() || name.find('\0') != name.npos) place.fail("must be the name of a file.");
    try {
      Notes notes;
      auto result = reading(name, [&] { return read_file(open_(name), notes); });
      for (const std::string& note : notes) warnings_.push_back(place.path() + ": " + in_quotes(name) + ": " + note);
      return result;
    } catch (const InputError& error) {
      place.fail(error.what());
    }
  }

  /// Enforces the limits on the scene's totals, since many bodies may name one large file.
  void count(const Value& place, double elements, std::size_t pixels, const std::string& cure) {
    elements_ += elements;
    pixels_ += static_cast<double>(pixels);
    if (elements_ <= limits::elements && pixels_ <= limits::pixels) return;
    place.fail("with this, the scene's files have more than the limit of " +
               (pixels_ > limits::pixels ? count_text(limits::pixels) + " pixels. "
                                         : count_text(limits::elements) + " elements. ") +
               cure);
  }

  Value parameters_;
  const OpenFile& open_;
  Notes& warnings_;
  double elements_ = 0;
  double pixels_ = 0;
};

bool names_file(const Json& body, const char* shape, const char* key) {
  return body.contains(shape) && body[shape].contains(key);
}

}  // namespace

Json json_of_mask(const Mask& mask) {
  Json rows;
  for (std::size_t at = 0; at < mask.paints.size(); at += mask.columns)
    rows.push_back(mask.paints.substr(at, mask.columns));
  return rows;
}

Json json_of_mesh(const MeshFile& file) {
  Json::array_t vertices;
  Json::array_t triangles;
  for (const Vec2& node : file.mesh.nodes) vertices.emplace_back(Json::array_t{node.x, node.y});
  for (const Triangle& triangle : file.mesh.triangles) triangles.emplace_back(triangle);
  // An object that grows copies its members, so they are all made before they are filled.
  Json mesh = {{"vertices", nullptr}, {"triangles", nullptr}};
  for (const auto& [name, group] : file.groups) {
    if (!group.nodes.empty()) mesh["groups"][name]["nodes"] = group.nodes;
    if (!group.elements.empty()) mesh["groups"][name]["elements"] = group.elements;
  }
  mesh["vertices"] = std::move(vertices);
  mesh["triangles"] = std::move(triangles);
  return mesh;
}

std::string length_warning(double length) {
  return length > max_plausible_length ? "the body is " + number_text(length) + " m long. Are these millimetres?" : "";
}

Scene with_files(const Scene& scene, const OpenFile& open) {
  const Json& root = scene.document().root;
  // Other mistakes in the document are for compile to find.
  if (!root.contains("bodies") || !root["bodies"].is_array()) return scene;
  Scene::Document result = scene.document();
  Scope scope;
  const Value document(scene, scope);
  Inliner inliner(document, open, result.file_warnings);
  for (int i = 0; i < std::ssize(root["bodies"]); ++i) {
    Json& body = result.root["bodies"][i];
    if (names_file(body, "pixels", "image")) inliner.read_image(document["bodies"][i]["pixels"], body["pixels"]);
    if (names_file(body, "mesh", "file")) inliner.read_mesh(document["bodies"][i]["mesh"], body["mesh"]);
  }
  return Scene(std::move(result));
}

}  // namespace core

void Scene::read_files(const FileReader& read) {
  *this = core::with_files(*this, [&](const std::string& name) { return core::File{name, read(name)}; });
}

void Scene::read_files(const std::filesystem::path& folder) {
  const core::Paths named = core::files_named_in(*this, folder);
  *this = core::with_files(*this, core::files_in(folder));
  core::Paths& known = edit().origin.named;
  known.insert(known.end(), named.begin(), named.end());
}

}  // namespace pliant
