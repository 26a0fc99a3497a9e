#include "files/starter.hpp"

#include <algorithm>
#include <utility>

#include "files/cursor.hpp"
#include "files/inline.hpp"
#include "mesh/boundary.hpp"
#include "scene/document.hpp"
#include "scene/encoding.hpp"
#include "scene/expression.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// A body with up to this many solid pixels still simulates at interactive speed.
constexpr double interactive_pixels = 4000;
constexpr double default_side = 0.1;

constexpr auto starter_document = R"json({
  "pliant": 2,
  "title": "",
  "gravity": [0, -9.81],
  "damping": 20,
  "dt": "4 ms",
  "duration": 0.6,
  "parameters": {"P": {"value": "5 kPa", "min": 0, "max": "30 kPa", "unit": "kPa", "label": "Pressure"}},
  "materials": {"silicone": {"E": "1 MPa", "nu": 0.4, "density": 1100}},
  "bodies": [{"name": "body", "material": "silicone"}],
  "colliders": [{"name": "ground", "shape": "ground"}],
  "actuators": [{"name": "air", "type": "pressure", "body": "body", "pressure": "P * ease(t, 0, 0.5)"}],
  "probes": [
    {"name": "motion", "type": "displacement", "body": "body"},
    {"name": "stress", "type": "max_stress", "body": "body"}
  ]
})json";

/// What the starter scene needs to know of its body.
struct StarterBody {
  const char* key;
  Json json;
  double element_size = 0;
  bool inflates = false;
};

std::string length_text(double length) {
  return abs(length) < 1 ? number_text(1000 * length) + " mm" : number_text(length) + " m";
}

/// In widths of the mask. A slit that closes or a wall that vanishes shortens it.
double outline_length(const Mask& mask) {
  double edges = 0;
  for (int pixel = 0; pixel < std::ssize(mask.paints); ++pixel) {
    const auto is_open = [&](bool at_border, int step) {
      return at_border || mask.paints[pixel + step] == Mask::empty;
    };
    if (mask.paints[pixel] == Mask::empty) continue;
    edges += 2 * (is_open(pixel % mask.columns == 0, -1) + is_open(pixel < mask.columns, -mask.columns));
  }
  return edges / mask.columns;
}

/// Downsamples, but keeps enough columns to preserve the chambers if it can, and preferably the slits too.
Mask resample_to_run_quickly(const Mask& mask, const Regions& regions) {
  const double fewest = max(mask.columns * sqrt(interactive_pixels / mask.count_solid()), 1.0);
  if (1.25 * fewest >= mask.columns) return mask;
  const double outline = outline_length(mask);
  std::optional<Mask> fallback;
  for (const double factor : {1.0, 1.1, 1.25, 1.5, 1.75, 2.0}) {
    Mask trial = resample(mask, min(static_cast<int>(factor * fewest), mask.columns));
    if (!resampling_warning(mask, regions, trial).empty()) continue;
    if (outline_length(trial) > 0.985 * outline) return trial;
    if (!fallback) fallback = std::move(trial);
  }
  return fallback ? *fallback : resample(mask, static_cast<int>(fewest));
}

/// In pixels, from the mask's centre and with y up.
Bounds material_bounds(const Mask& mask) {
  Bounds bounds;
  for (int row = 0; row < mask.rows; ++row) {
    const std::string_view paints =
        std::string_view(mask.paints).substr(std::size_t{1} * row * mask.columns, mask.columns);
    const std::size_t first = paints.find_first_not_of(Mask::empty);
    if (first == paints.npos) continue;
    const std::size_t end = paints.find_last_not_of(Mask::empty) + 1;
    bounds.add({static_cast<double>(first) - mask.columns / 2.0, mask.rows / 2.0 - row});
    bounds.add({static_cast<double>(end) - mask.columns / 2.0, mask.rows / 2.0 - row - 1});
  }
  return bounds;
}

/// Dust in a scan's margin is material too, so the design itself comes out smaller than was asked for.
void warn_of_specks(Mask mask, const Regions& regions, Notes& notes) {
  if (regions.pieces < 2) return;
  std::vector<std::int64_t> areas(regions.depths.size());
  for (std::size_t pixel = 0; pixel < mask.paints.size(); ++pixel) {
    areas[regions.of_pixel[pixel]] += mask.paints[pixel] != Mask::empty;
  }
  const std::int64_t largest = *std::max_element(areas.begin(), areas.end());
  const Bounds with = material_bounds(mask);
  for (std::size_t pixel = 0; pixel < mask.paints.size(); ++pixel) {
    if (100 * areas[regions.of_pixel[pixel]] < largest) mask.paints[pixel] = Mask::empty;
  }
  const Bounds without = material_bounds(mask);
  const int percent = static_cast<int>(100 * (without.high.x - without.low.x) / (with.high.x - with.low.x));
  if (percent >= 98) return;
  notes.push_back("loose specks count in the body's width, and the rest has only " + std::to_string(percent) +
                  " % of it. Erase them, unless they are meant.");
}

StarterBody shape_of_mask(const File& file, const StarterOptions& options, Starter& starter) {
  const Mask whole = read_mask(file, options.mask, starter.notes);
  const Regions regions(whole);
  const auto outside = std::count(regions.of_pixel.begin(), regions.of_pixel.end(), Regions::outside);
  starter.seems_inverted = outside == 0;
  starter.seems_outlined = outside > 0 && 10 * std::int64_t{whole.count_solid()} < std::ssize(whole.paints) - outside;
  const Mask mask = options.columns ? resample(whole, *options.columns) : resample_to_run_quickly(whole, regions);
  if (2.0 * mask.count_solid() > limits::elements) {
    throw InputError("it would have more than the limit of " + count_text(limits::elements) +
                     " elements. Use fewer columns.");
  }
  check_resampling(whole, regions, mask, starter.notes);

  starter.file_columns = whole.columns;
  starter.elements = 2 * mask.count_solid();
  const Regions kept(mask);
  starter.chambers = kept.chambers;
  warn_of_specks(mask, kept, starter.notes);
  // The resampled mask is measured, so that the body that is made has the very width that was asked for.
  const auto [low, high] = material_bounds(mask);
  const double aspect = mask.pixel_aspect;
  const double pixel = options.width   ? *options.width / (high.x - low.x)
                       : options.scale ? *options.scale * whole.columns / mask.columns
                                       : default_side / max(high.x - low.x, aspect * (high.y - low.y));
  const double pixel_height = aspect * pixel;
  starter.bounds = {{pixel * low.x, pixel_height * low.y}, {pixel * high.x, pixel_height * high.y}};
  if (aspect != 1) {
    starter.notes.push_back("made its pixels " + number_text(aspect) + " times as high as wide, as the file says.");
  }

  Json pixels = {{"size", {length_text(pixel * mask.columns), length_text(pixel_height * mask.rows)}}};
  if (options.reference.empty()) {
    pixels["rows"] = json_of_mask(mask);
  } else {
    pixels["image"] = options.reference;
    if (mask.columns != whole.columns) pixels["columns"] = mask.columns;
    if (options.mask.invert) pixels["invert"] = true;
    if (options.mask.threshold) pixels["threshold"] = *options.mask.threshold;
    if (options.mask.fill_outlines) pixels["fill_outlines"] = true;
  }
  return {"pixels", std::move(pixels), pixel, starter.chambers > 0};
}

StarterBody shape_of_mesh(const File& file, const OpenFile& open, const StarterOptions& options, Starter& starter) {
  const MeshFile read = read_mesh_file(file, open, starter.notes);
  const Bounds bounds = bounds_of(read.mesh.nodes);
  const Vec2 size = bounds.high - bounds.low;
  const Boundary boundary = find_boundary(read.mesh);
  // As it is written in the scene.
  const double scale = *parse_number(number_text(options.width ? *options.width / size.x : options.scale.value_or(1)));
  starter.elements = read.mesh.triangle_count();
  starter.chambers = static_cast<int>(boundary.chambers.size());
  starter.bounds = {scale * bounds.low, scale * bounds.high};

  Json mesh = options.reference.empty() ? json_of_mesh(read) : Json{{"file", options.reference}};
  if (options.width || options.scale) mesh["scale"] = length_text(scale);
  return {"mesh", std::move(mesh), scale * boundary_edge_lengths(read.mesh.nodes, boundary).median,
          starter.chambers > 0 && boundary.hinges.empty()};
}

/// The name without its folder and its extension.
std::string title_of_file(std::string name) {
  name.erase(0, name.find_last_of("/\\") + 1);
  name.resize(name.size() - extension_of(name).size());
  return is_utf8(name) ? name : printable(name);
}

}  // namespace

double read_length(std::string_view text) {
  const double length = read_quantity(text, "m");
  if (length > limits::largest) throw InputError(in_quotes(text) + " is too long to be a length.");
  if (length < limits::smallest) throw InputError("a length must be greater than 0.");
  return length;
}

Starter make_starter(const File& file, const OpenFile& open, const StarterOptions& options) {
  return reading(file.name, [&] {
    check_text(options.reference, "");
    Starter starter;
    StarterBody shape =
        is_mesh(format_of(file)) ? shape_of_mesh(file, open, options, starter) : shape_of_mask(file, options, starter);
    Json root = read_json(starter_document);
    root["title"] = title_of_file(file.name);
    root["bodies"][0][shape.key] = std::move(shape.json);
    // Six digits may not place it well under a body that is far from the origin.
    const double ground = starter.bounds.low.y;
    root["colliders"][0]["height"] = abs(ground) < 1000 * shape.element_size ? Json(length_text(ground)) : Json(ground);
    if (!shape.inflates) {
      root.erase("parameters");
      root.erase("actuators");
    }
    starter.scene = Scene(Scene::Document{std::move(root)});
    return starter;
  });
}

}  // namespace pliant::core
